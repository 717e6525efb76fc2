"""The work of `grader check`."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from rich.text import Text

from grader.app.examine import grade_submission
from grader.app.summary import collect_results, describe_case
from grader.assignment.model import Assignment, Case
from grader.cli import common
from grader.intake.entries import NotGradableError, is_source
from grader.intake.folder import own_submission
from grader.language import CaseListener
from grader.mips.attempt import Attempt
from grader.mips.engines.worker import BaseWorker, EngineInfo, Worker
from grader.mips.practice.own_cases import with_own_cases
from grader.mips.suite.call import prepare_call
from grader.report.feedback import Feedback, print_feedback
from grader.report.student_view import hidden_aliases, student_view
from grader.results.model import CaseResult, Kind, Results, Status, SubmissionResult
from grader.support.document import Document
from grader.support.errors import GraderError, UsageError

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Request:
    path: Path
    parts: list[str]
    cases: list[str]
    own_cases: Path | None
    explores: bool
    export_folder: Path | None
    html: Path | None
    junit: Path | None
    json: Path | None
    gradescope: Path | None


class Checker:
    def __init__(
        self, assignment: Assignment, request: Request, engine: EngineInfo, worker: BaseWorker
    ) -> None:
        self._assignment, self._request, self._engine, self._worker = assignment, request, engine, worker
        self._submission = own_submission(request.path)
        self._console = common.make_console()

    def check(self) -> int:
        """Gives the exit code."""
        request, assignment = self._request, self._assignment
        if request.own_cases:
            assignment = with_own_cases(assignment, Document(request.own_cases))
        assignment = assignment.select(request.parts, _real_ids(assignment, request.cases))
        if request.export_folder and not request.explores and assignment.parts[0].cases[0].hidden:
            raise UsageError("a hidden case cannot be exported")
        if request.export_folder and assignment.parts[0].cases[0].signature.is_program:
            raise UsageError("a whole program needs no export. Run it in MARS with the case's input")
        if request.explores:
            if (failing := self._explore(assignment)) is None:
                return 0
            assignment = failing

        total = sum(len(part.cases) for part in assignment.parts)
        with common.progress_bar(self._console, "Checking", total) as advance:
            result = grade_submission(assignment, self._submission, self._worker, self._listener(advance))
        results = student_view(collect_results(assignment, self._engine, [result]))
        self._write_files(results)
        if result.reason:
            return self._refuse(result)
        for note in result.notes:
            common.tell(f"Note: {note}")
        self._console.print()
        print_feedback(self._console, results, in_full=bool(request.parts or request.cases))
        if request.export_folder:
            self._export(assignment, result, request.export_folder)
        return 0 if result.score == result.max_score else 1

    def watch(self) -> NoReturn:
        while True:
            seen = self._saved_state()
            self._console.clear()
            try:
                self.check()
            except (
                UsageError
            ) as error:  # such as a mistake in the student's cases, which the next save may mend
                common.say(f"Error: {error}")
            common.tell("\nWatching for changes. Press Ctrl-C to stop.")
            while self._saved_state() == seen:
                time.sleep(_POLL_SECONDS)
            time.sleep(_POLL_SECONDS)  # an editor may save in several steps

    def _saved_state(self) -> dict[Path, tuple[int, int]]:
        path = self._request.path
        neighbours = path.rglob("*") if path.is_dir() else path.parent.glob("*")
        export = self._request.export_folder
        exported = {(export / name).resolve() for name in ("main.asm", "case_data.asm")} if export else set()
        state = {}
        for file in filter(None, [path, self._request.own_cases, *filter(is_source, neighbours)]):
            with suppress(OSError):
                if file.is_file() and file.resolve() not in exported:
                    state[file] = file.stat().st_mtime_ns, file.stat().st_size
        return state

    def _explore(self, assignment: Assignment) -> Assignment | None:
        """What is left to show: the case that was found, or code that cannot run. None if all is well."""
        from grader.mips.practice.explore import INPUTS_FOR_A_PART, as_document, smallest_failure

        assert assignment.reference and isinstance(self._worker, Worker)
        strategies = assignment.reference.strategies()
        try:
            attempt = Attempt(assignment, self._submission, self._worker)
        except NotGradableError:
            return assignment
        for part in assignment.parts:
            if attempt.assembly.errors or (part.label and part.label not in attempt.assembly.functions):
                return assignment.select([part.id], ())
            if part.id not in strategies:
                common.tell(f"{part.id}: the reference has no way to make its inputs")
            elif text := smallest_failure(
                assignment, part.id, strategies[part.id], self._worker, attempt.judge
            ):
                common.tell(
                    f"{part.id}: this is the smallest failing input found. Save it in a file for --cases.\n"
                )
                common.tell(text.rstrip())
                return with_own_cases(assignment, as_document(text))
            else:
                common.tell(f"{part.id}: no failure in up to {INPUTS_FOR_A_PART} inputs")
        return None

    def _export(self, assignment: Assignment, result: SubmissionResult, folder: Path) -> None:
        from grader.mips.practice.export import export_case

        assert isinstance(self._worker, Worker)
        attempt = Attempt(assignment, self._submission, self._worker)
        if attempt.program is None or not result.parts[0].cases[0].was_run:
            common.say("Nothing was exported, because the case cannot run yet.")
            return
        common.require_writable(folder)
        call = prepare_call(assignment.parts[0].cases[0], assignment.conditions)
        preserved, findings = assignment.conditions.preserved_registers, result.parts[0].cases[0].findings
        main = export_case(call, attempt.program, attempt.sources.main, preserved, findings, folder)
        self._console.print(Text(f"Open {main} in MARS."), soft_wrap=True)

    def _write_files(self, results: Results) -> None:
        if self._request.json:
            from grader.results.json_file import write_json

            write_json(results, self._request.json)
        if self._request.junit:
            from grader.report.junit import write_junit

            write_junit(results, self._request.junit)
        if self._request.gradescope:
            from grader.report.gradescope import write_gradescope

            write_gradescope(results, self._request.gradescope)
        if self._request.html:
            from grader.report.html import write_student_page

            write_student_page(results, results.submissions[0], self._request.html)

    def _refuse(self, result: SubmissionResult) -> int:
        path = self._request.path
        if result.status is Status.ERROR:
            raise GraderError(f"{result.reason}. This is the grader's failure, not yours.")
        if path.is_dir() and result.status is Status.MISSING:
            raise UsageError(f"there is nothing to check in {path}: {result.reason}")
        common.say(f"Not graded: {result.reason}")
        return 1

    def _listener(self, advance: Callable[[], None]) -> CaseListener:
        """An endless loop makes a long run slow, so the first failure is shown as soon as one is met."""
        failures: list[tuple[Case, CaseResult]] = []
        has_shown = bool(self._request.cases or self._request.explores)

        def on_case(case: Case, result: CaseResult) -> None:
            nonlocal has_shown
            advance()
            if not result.passed and not case.hidden:
                failures.append((case, result))
            if failures and not has_shown and any(finding.kind is Kind.LIMIT for finding in result.findings):
                has_shown = True
                first, outcome = failures[0]
                so_far = SubmissionResult("", "", Status.GRADED, None, 0)
                self._console.print()
                feedback = Feedback(self._console, so_far, {first.id: describe_case(first)})
                feedback.print_case(outcome, outcome.findings[0], with_values=False)
                self._console.print(
                    "Cases that reach a limit are slow. Wait for the full account, or press Ctrl-C."
                )

        return on_case


def _real_ids(assignment: Assignment, names: list[str]) -> list[str]:
    """A student knows a hidden case only by its alias."""
    ids = {
        alias: case_id
        for part in assignment.parts
        for case_id, alias in hidden_aliases(part.id, [case.id for case in part.cases if case.hidden]).items()
    }
    return [ids.get(name, name) for name in names]
