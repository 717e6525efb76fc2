"""A check in the terminal, once or at every save."""

import time
from contextlib import closing, suppress
from pathlib import Path

from grader.app.check import Checker, start_checker
from grader.app.events import CaseJudged, Event, StageStarted
from grader.app.options import CheckOptions
from grader.cli.output import say, tell
from grader.cli.printer import Printer
from grader.report.feedback import Feedback, print_feedback
from grader.results.model import Kind, Status, SubmissionResult
from grader.support.errors import GraderError, UsageError
from grader.support.filenames import is_source

_POLL_SECONDS = 0.2


class _CheckPrinter(Printer):
    """An endless loop makes a long run slow, so the first failure is shown as soon as one is met."""

    def __init__(self, shows_early: bool) -> None:
        super().__init__()
        self._shows_early = self._is_waiting = shows_early
        self._first_failure: CaseJudged | None = None

    def __call__(self, event: Event) -> None:
        super().__call__(event)
        if isinstance(event, StageStarted):
            self._is_waiting, self._first_failure = self._shows_early, None
        elif isinstance(event, CaseJudged) and self._is_waiting:
            if not self._first_failure and not event.result.passed and not event.case.hidden:
                self._first_failure = event
            if self._first_failure and any(found.kind is Kind.LIMIT for found in event.result.findings):
                self._is_waiting = False
                self._show_early(self._first_failure)

    def _show_early(self, failure: CaseJudged) -> None:
        so_far = SubmissionResult("", "", Status.GRADED, None, 0)
        self.console.print()
        feedback = Feedback(self.console, so_far, {failure.case.id: failure.case.describe()})
        feedback.print_case(failure.result, failure.result.findings[0], with_values=False)
        self.console.print("Cases that reach a limit are slow. Wait for the full account, or press Ctrl-C.")


def check_in_terminal(path: Path, options: CheckOptions, watch: bool) -> int:
    """Gives the exit code. With `watch`, only Ctrl-C ends it."""
    printer = _CheckPrinter(shows_early=not options.case_ids and not options.explore)
    with closing(start_checker(path, options, printer)) as checker:
        if not watch:
            return _check_once(checker, path, options, printer)
        while True:
            seen = _saved_state(checker, path, options)
            printer.console.clear()
            try:
                _check_once(checker, path, options, printer)
            except UsageError as error:
                say(
                    f"Error: {error}"
                )  # such as a mistake in the student's cases, which the next save may mend
            tell("\nWatching for changes. Press Ctrl-C to stop.")
            while _saved_state(checker, path, options) == seen:
                time.sleep(_POLL_SECONDS)
            time.sleep(_POLL_SECONDS)  # an editor may save in several steps


def _check_once(checker: Checker, path: Path, options: CheckOptions, printer: Printer) -> int:
    checked = checker.check(options)
    result = checked.submission
    if result.reason:
        return _refuse(path, result)
    if not result.parts:  # the search found nothing
        return 0
    for note in result.notes:
        tell(f"Note: {note}")
    printer.console.print()
    print_feedback(printer.console, checked.results, in_full=bool(options.part_ids or options.case_ids))
    if options.export:
        checker.export(checked, options.export)
    return 0 if result.score == result.max_score else 1


def _refuse(path: Path, result: SubmissionResult) -> int:
    if result.status is Status.ERROR:
        raise GraderError(f"{result.reason}. This is the grader's failure, not yours.")
    if path.is_dir() and result.status is Status.MISSING:
        raise UsageError(f"there is nothing to check in {path}: {result.reason}")
    say(f"Not graded: {result.reason}")
    return 1


def _saved_state(checker: Checker, path: Path, options: CheckOptions) -> dict[Path, tuple[int, int]]:
    """When each file that the check may read was last saved, and its size."""
    neighbours = path.rglob("*") if path.is_dir() else path.parent.glob("*")
    state = {}
    exported = (
        {(options.export / name).resolve() for name in checker.exported_names()} if options.export else set()
    )
    for file in filter(None, [path, options.own_cases, *filter(is_source, neighbours)]):
        with suppress(OSError):
            if file.is_file() and file.resolve() not in exported:
                state[file] = file.stat().st_mtime_ns, file.stat().st_size
    return state
