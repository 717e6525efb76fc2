"""Grades a class: from a download to its reports."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.app.assignments import open_assignment, substitution_for
from grader.app.events import (
    Caution,
    DownloadRead,
    EngineChosen,
    GradingStopped,
    Notify,
    ResultsReused,
    cautions,
    stage,
)
from grader.app.grade.backlog import Backlog, not_run
from grader.app.grade.cache import Cache
from grader.app.grade.inputs import Inputs, remember
from grader.app.grade.lock import locked
from grader.app.grade.publication import Publication, publish
from grader.app.languages import language_of
from grader.app.options import GradeOptions
from grader.app.summary import describe_run
from grader.assignment.locate import is_bundled
from grader.assignment.model import Assignment
from grader.intake.download import require_apart
from grader.intake.folder import find_submissions
from grader.intake.reception import Choice
from grader.intake.submission import Submission
from grader.policy.decisions import find_decisions
from grader.policy.roll import Roll
from grader.policy.settle import settle
from grader.results.findings import CrossCheck, Examined
from grader.results.ledger import read_ledger
from grader.results.model import Results
from grader.sandbox.engine import Engine, EngineInfo, EngineRequest, Worker
from grader.support.errors import GraderError
from grader.support.filenames import is_source
from grader.support.files import files_at, require_path, require_writable
from grader.support.processes import default_jobs
from grader.support.text import count, decode_text, one_line


class Preview(NamedTuple):
    """Who is matched with what, before anything runs."""

    results: Results
    """A submission that is ready to be graded is `pending`."""
    named_in_policy: Mapping[str, Iterable[str]]
    """By id, the sections that name that student."""


class EnginesDisagreeError(GraderError):
    """A cross-check found a difference. The reports are written all the same, with real MARS's scores."""

    def __init__(self, results: Results, ids: Sequence[str]) -> None:
        super().__init__(
            f"the engines disagree on {count(len(ids), 'submission')}. The scores are real MARS's."
        )
        self.results, self.ids = results, ids

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can be raised in one process and caught in another."""
        return type(self), (self.results, self.ids)


def grade_class(path: Path, options: GradeOptions, notify: Notify) -> Publication:
    """Every mistake in the inputs shows before any grading. What is finished is stored at once."""
    assignment, out = _assignment_for(path, options, notify), options.out
    require_apart(path, out)
    require_writable(out)
    with locked(out, cautions(notify)):
        run = _ClassRun(assignment, path, options, notify)
        private = [assignment.folder, path, out]
        if assignment.reference:
            private.insert(1, assignment.reference.folder)
        request = EngineRequest(
            options.engine.value,
            cross_check=options.cross_check,
            no_sandbox=options.no_sandbox,
            private=tuple(private),
        )
        engine = language_of(assignment).engine(assignment, request, cautions(notify))
        notify(EngineChosen(engine.info.name, engine.info.compiler))
        return run.grade(engine, options.jobs or default_jobs())


def preview_class(path: Path, options: GradeOptions, notify: Notify) -> Preview:
    """Run and write nothing."""
    return _ClassRun(_assignment_for(path, options, notify), path, options, notify).preview


def require_agreement(publication: Publication) -> None:
    """Raise EnginesDisagreeError if a cross-check found a difference."""
    if ids := publication.ids_with(CrossCheck.DIFFERENCE):
        raise EnginesDisagreeError(publication.results, ids)


def _assignment_for(path: Path, options: GradeOptions, notify: Notify) -> Assignment:
    require_path(path)
    assignment = open_assignment(options.assignment, notify, path, is_class=True)
    return assignment.without_suspects() if options.no_suspects else assignment


class _ClassRun:
    def __init__(self, assignment: Assignment, path: Path, options: GradeOptions, notify: Notify) -> None:
        self._notify, out = notify, options.out
        ledger = read_ledger(out, assignment.name)
        ledger.inputs.pop("assignment", None)
        if not is_bundled(assignment.folder):
            remember(ledger, "assignment", assignment.folder, out)
        self._inputs = inputs = Inputs(
            out, ledger, options.course, (assignment.name, assignment.title), notify
        )
        if inputs.policy.says.model_helpers:
            assignment = inputs.use_model(partial(substitution_for(assignment).with_helpers, assignment))
        self._assignment = assignment

        wanted = language_of(assignment).wanted(assignment)
        self._intake = find_submissions(
            path, wanted, out, options.layout, self._replacements, ledger.ids, inputs.encoding
        )
        ledger.ids |= self._intake.ids
        notify(DownloadRead(self._intake.layout.value, len(self._intake.submissions)))
        if self._intake.notice:
            notify(Caution(self._intake.notice))

        waiting = [not_run(assignment, submission) for submission in self._intake.submissions]
        results = self._describe(EngineInfo(""), waiting)
        settlement = settle(results, waiting, inputs.course, ledger, out)
        self.preview = Preview(settlement.results, inputs.policy.reached)

    def grade(self, engine: Engine[Worker], jobs: int) -> Publication:
        out, submissions = self._inputs.out, self._intake.submissions
        backlog = Backlog(self._assignment, submissions, Cache(out, self._assignment, engine))
        if backlog.reused:
            self._notify(ResultsReused(backlog.reused, backlog.size))
        try:
            with stage(self._notify, "Grading", backlog.size) as advance:
                backlog.work_off(engine, jobs, advance)
        except KeyboardInterrupt:
            self._notify(GradingStopped(len(backlog.done), len(submissions), out))
            raise
        examined = [backlog.done[submission.id] for submission in submissions]
        return publish(self._describe(engine.info, examined), examined, self._inputs)

    def _replacements(self, submissions: Sequence[Submission]) -> dict[str, Choice]:
        course = self._inputs.course
        if not course.policy.says.replacements:
            return {}
        roll = Roll(
            [not_run(self._assignment, one).record for one in submissions], course.roster, course.groups
        )
        decisions = find_decisions(course.policy, roll.directory, [])
        return {one.work_id: choice for one in roll.present if (choice := decisions[one.id].choice)}

    def _describe(self, engine: EngineInfo, examined: Sequence[Examined]) -> Results:
        return replace(
            describe_run(self._assignment, engine, examined),
            ignored=tuple(self._intake.ignored),
            layout=self._intake.layout.value,
            files=tuple(self._intake.files),
            starter=_starter_of(self._assignment),
        )


def _starter_of(assignment: Assignment) -> dict[str, str]:
    """It is stored, since a marker may have only the output folder."""
    files = files_at(assignment.starter, assignment.submission)
    return {one_line(name): decode_text(data) for name, data in files.items() if is_source(Path(name))}
