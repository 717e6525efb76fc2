"""Assembles one MIPS submission, and runs its cases."""

from collections.abc import Sequence

from grader.assignment.model import Assignment, Part
from grader.intake.choice import Wanted
from grader.intake.entries import NotGradableError
from grader.intake.folder import find_sources
from grader.intake.submission import Submission
from grader.language import CaseListener
from grader.mips.assembler.assemble import Code, assemble
from grader.mips.diagnosis.diagnoser import Diagnoser
from grader.mips.engines.cross_check import assembly_difference
from grader.mips.engines.worker import Worker
from grader.mips.includes import IncludeError
from grader.mips.job import Assembly, AssemblyProblem, Location, Program
from grader.mips.judge.case import CaseJudge
from grader.mips.judge.part import missing_function, part_findings, withhold_idle_passes
from grader.mips.judge.source_rules import check_source_rules, check_syscalls
from grader.mips.model_helpers import with_model_helpers
from grader.mips.suite.call import Call, prepare_call
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding, Kind, PartResult, Status, SubmissionResult
from grader.results.scoring import score_part, score_submission
from grader.support.errors import is_debugging
from grader.support.text import decode_text, name_odd_characters, one_line

_ASSEMBLY_PROBLEMS_SHOWN = 10


class Attempt:
    """One submission, read and assembled on a worker."""

    def __init__(self, assignment: Assignment, submission: Submission, worker: Worker) -> None:
        self._assignment, self._submission, self._worker = assignment, submission, worker
        self.sources = find_sources(submission, Wanted(assignment.submission, assignment.functions))
        self._finding = Finder(self.sources.line)
        self._syscalls: dict[int, Location] = {}
        self._hidden_syscalls: dict[int, str] = {}
        self._remarks: list[str] = []
        self.program: Program | None = None
        try:
            self.program = Program((self.sources.unit(),), assignment.functions)
        except IncludeError as error:
            self.assembly = Assembly(errors=(error.problem,))
        else:
            if not any(line.strip() for line in self.program.units[0].lines):
                raise NotGradableError(Status.MISSING, f"{self.sources.name} is empty")
            self.assembly = worker.assemble(self.program)
        self.judge = CaseJudge(assignment.conditions, self.assembly.static_data, self._finding)

    def grade(self, on_case: CaseListener | None, budget: float) -> SubmissionResult:
        assignment, sources, program = self._assignment, self.sources, self.program
        # Whichever engine gives the verdict, the builtin one explains it, if it assembles the same way.
        own, code = assemble(program) if program else (self.assembly, Code())
        agrees = assembly_difference(own, self.assembly) is None
        diagnoser = Diagnoser(code, self.judge) if agrees else None
        errors = self._problems(Kind.ASSEMBLY, (own if agrees else self.assembly).errors)

        parts: list[PartResult] = []
        for part in assignment.parts:
            if sum(case.instructions for done in parts for case in done.cases) > budget:
                break
            if errors or not program:
                parts.append(self._not_run(part, errors[0], ()))
            elif part.label and part.label not in self.assembly.functions:
                absent = missing_function(part.label, program.units[0], assignment.functions)
                parts.append(self._not_run(part, absent, [absent]))
            else:
                parts.append(self._run_part(part, diagnoser, on_case))

        findings = (
            *errors,
            *(
                check_source_rules(program.units[0], code.statements, assignment.rules, self._finding)
                if program
                else ()
            ),
            *check_syscalls(self._syscalls, self._hidden_syscalls, assignment.rules, self._finding),
            *(diagnoser.hints if diagnoser else ()),
            *self._problems(Kind.HINT, (own if agrees else self.assembly).warnings),
            *(self._finding(Kind.HINT, hint) for hint in sources.encoding_hints()),
        )
        score, maximum, deductions = score_submission(parts, findings, assignment.policy)
        return SubmissionResult(
            id=self._submission.id,
            student=self._submission.student,
            status=Status.GRADED,
            score=score,
            max_score=maximum,
            file=one_line(sources.name),
            sha256=sources.sha256,
            notes=tuple(map(one_line, (*sources.notes, *self._remarks, *self._worker.take_remarks()))),
            findings=findings,
            deductions=deductions,
            parts=tuple(parts),
            sources={one_line(name): decode_text(data) for name, data in sources.originals.items()},
        )

    def _run_part(self, part: Part, diagnoser: Diagnoser | None, on_case: CaseListener | None) -> PartResult:
        calls = [prepare_call(case, self._assignment.conditions) for case in part.cases]
        results: list[CaseResult] = []
        for call, dump in zip(calls, self._worker.run([call.job for call in calls]), strict=True):
            results.append(self.judge.judge(call, dump))
            if call.case.hidden:
                self._hidden_syscalls = dict.fromkeys(dump.syscalls, call.case.id) | self._hidden_syscalls
            else:
                self._syscalls = {**dump.syscalls, **self._syscalls}
            if on_case:
                on_case(call.case, results[-1])
        if diagnoser:
            results = _explained(diagnoser, calls, results)
        if (model := self._assignment.model_helpers) and self.program:
            self._remarks += self._worker.take_remarks()
            results = with_model_helpers(
                model, self.program, self._worker, self.judge, calls, results, self._remarks
            )
        results = withhold_idle_passes(part, results)
        return score_part(
            part.id, part.points, results, part_findings(part, results), self._assignment.policy
        )

    def _not_run(self, part: Part, why: Finding, findings: Sequence[Finding]) -> PartResult:
        cases = [CaseResult(case.id, passed=False, findings=(why,)) for case in part.cases]
        return score_part(part.id, part.points, cases, findings, self._assignment.policy)

    def _problems(self, kind: Kind, problems: Sequence[AssemblyProblem]) -> list[Finding]:
        return [
            self._finding(kind, name_odd_characters(problem.message), problem.location, problem.column)
            for problem in problems[:_ASSEMBLY_PROBLEMS_SHOWN]
        ]


def _explained(diagnoser: Diagnoser, calls: Sequence[Call], results: list[CaseResult]) -> list[CaseResult]:
    """The verdicts stand without their explanation, so a fault in explaining must not cost anyone a grade."""
    try:
        return diagnoser.explain(calls, results)
    except Exception:
        if is_debugging():
            raise
        return results
