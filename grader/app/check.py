"""Checks one person's own work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from grader.app.assignments import open_assignment
from grader.app.events import CaseJudged, Caution, EngineChosen, Notify, PartExplored, Remark, cautions, stage
from grader.app.examine import check_one
from grader.app.languages import LANGUAGES, language_of, other_language, require_capability
from grader.app.options import CheckOptions, EngineName
from grader.assignment.model import Assignment, Case
from grader.intake.entries import NotGradableError
from grader.intake.folder import find_sources, own_submission
from grader.intake.submission import Sources
from grader.language import Practice
from grader.report.student_view import hidden_aliases, student_view
from grader.results.model import CaseResult, Results, SubmissionResult
from grader.sandbox.engine import EngineRequest
from grader.support.document import Document
from grader.support.errors import UsageError
from grader.support.filenames import SOURCE_SUFFIXES
from grader.support.files import require_path, require_writable


class Checked(NamedTuple):
    """What a check ran, and what came of it."""

    assignment: Assignment
    """With only the cases that ran. It has no parts if a search found nothing to show."""
    results: Results
    """As a student may see them."""

    @property
    def submission(self) -> SubmissionResult:
        """The only one."""
        return self.results.submissions[0]


def start_checker(path: Path, options: CheckOptions, notify: Notify) -> "Checker":
    """Refuse options that cannot work, then open the assignment and start its engine."""
    _require_sound(path, options)
    require_path(path)
    assignment = open_assignment(options.assignment, notify, path)
    _require_fit(path, options, assignment)
    return Checker(path, assignment.released() if options.show_hidden else assignment, options.engine, notify)


def _require_sound(path: Path, options: CheckOptions) -> None:
    if options.explore and (options.case_ids or options.own_cases):
        raise UsageError(
            "--explore makes its own cases. Leave out --case and --cases, or narrow it with --part"
        )
    if options.explore and options.reports:
        raise UsageError("--explore writes no reports. Save the case that it finds, and run it with --cases")
    if options.export and not options.explore and len(options.case_ids) != 1:
        raise UsageError("--export writes one case. Name it with --case ID")
    inputs = {file.resolve() for file in (path, options.own_cases) if file}
    for report in options.reports:
        if report.suffix.lower() in SOURCE_SUFFIXES or report.resolve() in inputs:
            raise UsageError(f"a report would replace the source file {report}. Give the report another name")
        if report.is_dir():
            raise UsageError(f"{report} is a folder. Give the report a file's name")
        require_writable(report.parent)


def _require_fit(path: Path, options: CheckOptions, assignment: Assignment) -> None:
    suffixes = {file.suffix.lower() for file in (path.iterdir() if path.is_dir() else [path])}
    if other := other_language(suffixes, assignment.language):
        title = LANGUAGES[other].title
        raise UsageError(
            f"{path} is {title}, and {assignment.name} is not. Name its assignment with --assignment"
        )
    new_cases = {"--explore": options.explore, "--cases": options.own_cases}
    for option, is_given in (new_cases | {"--export": options.export}).items():
        if not is_given:
            continue
        _practice(assignment, option)
        if option in new_cases and assignment.bundle and not assignment.reference:
            raise UsageError(
                f"{option} needs the reference to work out what new cases expect, "
                "and the instructor has left it out of this bundle"
            )


def _practice(assignment: Assignment, option: str) -> Practice[Any, Any]:
    return require_capability(assignment, option, lambda language: language.practice())


class Checker:
    """Keeps an engine running, so that the same work can be checked again and again. Close it afterwards."""

    def __init__(self, path: Path, assignment: Assignment, engine: EngineName, notify: Notify) -> None:
        self.assignment, self._path, self._notify = assignment, path, notify
        self._submission = own_submission(path)
        ready = language_of(assignment).engine(
            assignment, EngineRequest(engine.value, is_own_work=True), cautions(notify)
        )
        notify(EngineChosen(ready.info.name, ready.info.compiler))
        self._engine, self._worker = ready.info, ready.start()

    def close(self) -> None:
        """Stop the engine."""
        self._worker.close()

    def check(self, options: CheckOptions) -> Checked:
        """Read the work as it is now, run the cases that the options choose, and write their reports."""
        assignment = self._select(options)
        if options.explore:
            assignment = self._explore(assignment)

        with stage(self._notify, "Checking", len(assignment.cases)) as advance:

            def on_case(case: Case, result: CaseResult) -> None:
                advance()
                self._notify(CaseJudged(case, result))

            results = check_one(assignment, self._submission, self._engine, self._worker, on_case)
        if options.case_ids:  # even one that passes is to be shown
            results = replace(results, cases={case.id: case.describe() for case in assignment.cases})
        results = student_view(results)
        _write_reports(results, self._path, options)
        return Checked(assignment, results)

    def export(self, checked: Checked, folder: Path) -> None:
        """Write the case that was checked as a program to step through, if it could run."""
        outcome = checked.submission.parts[0].cases[0]
        if not outcome.was_run:
            self._notify(Caution("Nothing was exported, because the case cannot run yet."))
            return
        require_writable(folder)
        practice = _practice(checked.assignment, "--export")
        self._notify(Remark(practice.export(checked.assignment, self._sources(), outcome, folder)))

    def exported_names(self) -> Sequence[str]:
        """The sources that `export` writes in its folder."""
        return _practice(self.assignment, "--export").exported_names

    def _select(self, options: CheckOptions) -> Assignment:
        assignment = self.assignment
        if options.own_cases:
            assignment = _practice(assignment, "--cases").with_own_cases(
                assignment, Document(options.own_cases)
            )
        assignment = assignment.select(_part_ids(assignment, options.part_ids), ())
        assignment = assignment.select((), _case_ids(assignment, options.case_ids))
        if options.no_suspects:
            assignment = assignment.without_suspects()
        if options.export:
            if not options.explore and len(assignment.cases) > 1:
                names = ", ".join(case.id for case in assignment.cases[:5])
                raise UsageError(f"--export writes one case, and that could be any of several: {names}")
            if not options.explore and assignment.cases[0].hidden:
                raise UsageError("a hidden case cannot be exported")
            _practice(assignment, "--export").require_exportable(assignment)
        return assignment

    def _explore(self, assignment: Assignment) -> Assignment:
        """What is left to show: the case that was found, code that cannot run, or no part at all."""
        practice = _practice(assignment, "--explore")
        try:
            for exploration in practice.explore(assignment, self._sources(), self._worker):
                if not exploration.can_run:
                    return assignment.select([exploration.part], ())
                self._notify(PartExplored(exploration))
                if exploration.failure:
                    found = Document(Path("the generated case"), exploration.failure)
                    with_it: Assignment = practice.with_own_cases(assignment, found)
                    return with_it
        except NotGradableError:
            return assignment  # checking it says why
        return replace(assignment, parts=())

    def _sources(self) -> Sources:
        return find_sources(self._submission, language_of(self.assignment).wanted(self.assignment))


def _part_ids(assignment: Assignment, names: Sequence[str]) -> list[str]:
    """A part can also be named by its number, from 1."""
    ids = [part.id for part in assignment.parts]
    by_number = {str(number): part_id for number, part_id in enumerate(ids, start=1)}
    return _meant(names, by_number | {part_id: part_id for part_id in ids}, ids)


def _case_ids(assignment: Assignment, names: Sequence[str]) -> list[str]:
    """A student knows a hidden case only by its alias."""
    ids = {case.id: case.id for case in assignment.cases}
    for part in assignment.parts:
        aliases = hidden_aliases(part.id, [case.id for case in part.cases if case.hidden])
        ids |= {alias: case_id for case_id, alias in aliases.items()}
    return _meant(names, ids, [case.id for case in assignment.cases if not case.hidden])


def _meant(names: Sequence[str], exact: Mapping[str, str], searchable: Sequence[str]) -> list[str]:
    """Any other name stands for all the ids that have it in them. One that fits none stays as it is."""
    meant = []
    for name in names:
        pieces = [id_ for id_ in searchable if name and name.casefold() in id_.casefold()]
        meant += [exact[name]] if name in exact else pieces or [name]
    return meant


def places_of(submission: SubmissionResult, work: Path) -> dict[str, str]:
    """From the current folder, which in CI is the top of the repository. Work outside it keeps its names."""
    folder, here = (work if work.is_dir() else work.parent).resolve(), Path.cwd().resolve()
    start = folder.relative_to(here) if folder.is_relative_to(here) else Path()
    return {name: (start / name).as_posix() for name in submission.sources}


def _write_reports(results: Results, work: Path, options: CheckOptions) -> None:
    """Each writer is imported only if it is wanted."""
    if options.json:
        from grader.results.json_file import write_json

        write_json(results, options.json)
    if options.junit:
        from grader.report.junit import write_junit

        write_junit(results, options.junit, {one.id: places_of(one, work) for one in results.submissions})
    if options.gradescope:
        from grader.report.gradescope import write_gradescope

        write_gradescope(results, options.gradescope)
    if options.html:
        from grader.report.html import write_student_page

        write_student_page(results, results.submissions[0], options.html)
