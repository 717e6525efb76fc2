"""A check in the terminal, once or at every save."""

import time
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from grader.app.check import Checked, Checker, places_of, start_checker
from grader.app.events import CaseJudged, Event, StageStarted
from grader.app.options import CheckOptions
from grader.cli.output import say, tell
from grader.cli.printer import Printer
from grader.report.changes import what_changed
from grader.report.feedback import print_feedback
from grader.report.first_screen import print_first_screen
from grader.report.for_editors import editor_lines
from grader.results.model import Kind, Status, SubmissionResult
from grader.support.errors import GraderError, UsageError
from grader.support.filenames import is_source
from grader.support.text import shorten

_POLL_SECONDS = 0.2
_ROWS_ON_A_SCREEN = 23
"""Of 24, the last is for the prompt."""
_ROWS_FOR_WATCHING = 1


class View(Enum):
    """How much of a check is printed."""

    FIRST_SCREEN = auto()
    ALL = auto()
    EDITOR = auto()


class _CheckPrinter(Printer):
    """It counts its rows. An endless loop is slow, so the first failure is then told at once."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self._view, self._is_waiting = view, False
        self._first_failure: CaseJudged | None = None
        self.rows = 0

    def __call__(self, event: Event) -> None:
        super().__call__(event)
        if isinstance(event, StageStarted):
            self._is_waiting, self._first_failure = True, None
        elif isinstance(event, CaseJudged) and self._is_waiting:
            if not self._first_failure and not event.result.passed and not event.case.hidden:
                self._first_failure = event
            if self._first_failure and any(found.kind is Kind.LIMIT for found in event.result.findings):
                self._is_waiting, first = False, self._first_failure
                self.line(
                    shorten(
                        f"FAILED {first.case.id}. Some cases reach a limit, so this takes longer.",
                        self.console.width,
                    )
                )

    def line(self, text: str) -> None:
        if self._view is not View.EDITOR:
            self.rows += sum(len(row) // self.console.width + 1 for row in text.split("\n"))
            super().line(text)


def check_in_terminal(path: Path, options: CheckOptions, view: View, watch: bool) -> int:
    """Gives the exit code. With `watch`, only Ctrl-C ends it."""
    printer = _CheckPrinter(view)
    with closing(start_checker(path, options, printer)) as checker:
        if not watch:
            return _show(checker, checker.check(options), path, options, printer, view)
        last: SubmissionResult | None = None
        while True:
            seen = _saved_state(checker, path, options)
            printer.console.clear()
            printer.rows = _ROWS_FOR_WATCHING
            try:
                checked = checker.check(options)
                if last and checked.submission.parts:
                    printer.line(what_changed(last, checked.submission))
                last = checked.submission if checked.submission.parts else last
                _show(checker, checked, path, options, printer, view)
            except UsageError as error:  # such as a mistake in the student's cases, which a save may mend
                say(f"Error: {error}")
            printer.line("Watching for changes. Press Ctrl-C to stop.")
            while _saved_state(checker, path, options) == seen:
                time.sleep(_POLL_SECONDS)
            time.sleep(_POLL_SECONDS)  # an editor may save in several steps


def _show(
    checker: Checker, checked: Checked, path: Path, options: CheckOptions, printer: _CheckPrinter, view: View
) -> int:
    result = checked.submission
    if result.reason:
        return _refuse(path, result)
    if not result.parts:  # the search found nothing
        return 0
    for note in result.notes:
        printer.line(f"Note: {note}")
    printer.line("")
    if view is View.EDITOR:
        for line in editor_lines(result, places_of(result, path)):
            tell(line)
    elif view is View.ALL or options.part_ids or options.case_ids or options.explore or options.own_cases:
        print_feedback(printer.console, checked.results, shows_passes=bool(options.case_ids))
    else:
        print_first_screen(printer.console, checked.results, _ROWS_ON_A_SCREEN - printer.rows)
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
