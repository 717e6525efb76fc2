"""The work of `grader grade`."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from grader.app.grade.backlog import Backlog, not_run
from grader.app.grade.cache import Cache
from grader.app.grade.inputs import Inputs, remember
from grader.app.grade.publish import publish
from grader.app.summary import collect_results
from grader.assignment.locate import bundled_course
from grader.assignment.model import Assignment
from grader.cli import common
from grader.intake.folder import find_submissions
from grader.intake.layouts import LayoutName
from grader.intake.reception import Choice
from grader.intake.submission import Submission
from grader.language import language_of
from grader.mips.engines.cross_check import DISAGREEMENT, NOT_CHECKED
from grader.mips.engines.worker import BaseEngine, EngineInfo
from grader.policy.decisions import find_decisions
from grader.policy.gradebook.matching import absent_from, match_roster
from grader.policy.people import Directory
from grader.policy.settle import settle
from grader.results.ledger import read_ledger
from grader.results.model import InputFile, Results, Status, SubmissionResult
from grader.support.errors import GraderError
from grader.support.text import count, one_line


class ClassRun:
    """Every mistake in the inputs shows when this is made, before any grading."""

    def __init__(
        self, assignment: Assignment, path: Path, layout: LayoutName, out: Path, options: common.CourseOptions
    ) -> None:
        ledger = read_ledger(out, assignment.name)
        ledger.inputs.pop("assignment", None)
        if assignment.folder.parent.parent != bundled_course():
            remember(ledger, "assignment", assignment.folder, out)
        self._inputs = inputs = Inputs(out, ledger, options, (assignment.name, assignment.title))
        if inputs.policy.says.model_helpers:
            common.require_mips(assignment, "model_helpers")
        self._assignment = assignment = replace(
            assignment, model_helpers=inputs.model_helpers(assignment.functions)
        )
        wanted = language_of(assignment).wanted(assignment)
        self._intake = find_submissions(path, wanted, out, layout, self._replacements, ledger.ids)
        ledger.ids |= self._intake.ids
        submissions = self._intake.submissions
        common.tell(f"Download: {self._intake.layout.value} layout, {count(len(submissions), 'student')}")
        skeleton = self._collect(
            EngineInfo(""), [not_run(assignment, submission) for submission in submissions]
        )
        self._preview = settle(skeleton, inputs.policy, inputs.roster, ledger, out).results

    def _replacements(self, submissions: Sequence[Submission]) -> dict[str, Choice]:
        people, _ = match_roster([not_run(self._assignment, one) for one in submissions], self._inputs.roster)
        decisions = find_decisions(
            self._inputs.policy, Directory(people, absent_from(self._inputs.roster, people)), []
        )
        return {id_: own.choice for id_, own in decisions.items() if own.choice}

    def _collect(self, engine: EngineInfo, submissions: Sequence[SubmissionResult]) -> Results:
        results = collect_results(self._assignment, engine, submissions, self._intake.ignored)
        return replace(results, layout=self._intake.layout.value, files=tuple(self._intake.files))

    def show_matches(self) -> None:
        files: dict[str | None, list[InputFile]] = defaultdict(list)
        for file in self._preview.files:
            files[file.submission].append(file)
        for submission in self._preview.submissions:
            common.tell(f"\n{submission.id}: {', '.join(_facts(submission))}")
            problem = (
                [f"{(submission.run_status or submission.status).value}: {submission.reason}"]
                if submission.reason
                else []
            )
            for line in (
                *problem,
                *submission.notes,
                *(
                    f"in the policy's {one_line(entry)}"
                    for entry in self._inputs.policy.reached.get(submission.id, ())
                ),
                *(f"{file.use}: {file.path}" for file in files[submission.id]),
            ):
                common.tell(f"  {line}")
        common.tell("")
        for line in (*(f"{file.use}: {file.path}" for file in files[None]), *self._preview.notices):
            common.tell(line)
        common.tell("This was a dry run. Nothing was graded or written.")

    def grade(self, engine: BaseEngine, jobs: int | None) -> Results:
        out, submissions = self._inputs.out, self._intake.submissions
        backlog = Backlog(self._assignment, submissions, Cache(out, self._assignment, engine))
        if backlog.reused:
            common.tell(f"Stored results: {backlog.reused} reused, {backlog.size} to grade")
        try:
            with (
                common.progress_bar(common.make_console(), "Grading", backlog.size) as advance,
                closing(backlog.work_off(engine, jobs or common.default_jobs())) as finished,
            ):
                for _ in finished:
                    advance()
        except KeyboardInterrupt:
            common.say(
                f"Stopped after {len(backlog.results)} of {len(submissions)}. "
                f"The same command goes on from there. Any reports in {out} are an earlier run's."
            )
            raise
        graded = [backlog.results[submission.id] for submission in submissions]
        return publish(self._collect(engine.info, graded), self._inputs)


def _facts(submission: SubmissionResult) -> list[str]:
    facts, receipt = [submission.student], submission.receipt
    if submission.listing:
        facts.append(f"on the roster as {submission.listing.name}")
    if receipt and receipt.submitted:
        facts.append(f"submitted {receipt.submitted}")
    if receipt and receipt.is_marked_late:
        facts.append("marked LATE")
    if submission.replacement and submission.replacement.repair:
        facts.append("to be graded on a repaired file")
    return facts


def check_outcome(results: Results, was_cross_checked: bool) -> None:
    submissions = results.submissions
    if failed := sum(result.status is Status.ERROR for result in submissions):
        raise GraderError(
            f"the grader failed on {count(failed, 'submission')}. See the reasons above, then run it again."
        )
    if was_cross_checked:
        if differing := sum(any(DISAGREEMENT in note for note in result.notes) for result in submissions):
            raise GraderError(
                f"{DISAGREEMENT} on {count(differing, 'submission')}. The scores are real MARS's."
            )
        checked = sum(
            bool(result.parts) and NOT_CHECKED not in " ".join(result.notes) for result in submissions
        )
        common.tell(f"Cross-check: no disagreement on {checked} of {len(submissions)} submissions.")
