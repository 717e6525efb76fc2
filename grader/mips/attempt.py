"""Assembles one MIPS submission, and runs its cases."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources
from grader.language import CaseListener, failed_on_hidden_case
from grader.mips.assembler.assemble import Code, assemble
from grader.mips.diagnosis.diagnoser import Diagnoser
from grader.mips.engines.cross_check import assembly_difference
from grader.mips.engines.worker import MipsWorker, Remark, UnsupportedError
from grader.mips.includes import IncludeError
from grader.mips.job import Assembly, AssemblyProblem, Dump, Program
from grader.mips.judge.case import CaseJudge
from grader.mips.judge.part import missing_calls, missing_function, withhold_idle_passes
from grader.mips.judge.source_rules import check_source_rules, check_syscalls
from grader.mips.judge.verdict import Verdict
from grader.mips.model_helpers import with_model_helpers
from grader.mips.sources import encoding_hints, unit_of
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.model import MipsAssignment, MipsCase, MipsPart
from grader.results.finder import Finder
from grader.results.findings import CrossCheck, Findings, PartFindings
from grader.results.model import CaseResult, Finding, Kind, Status
from grader.support.errors import AssignmentError, is_debugging, log_failure
from grader.support.location import Location
from grader.support.text import name_odd_characters

_ASSEMBLY_PROBLEMS_SHOWN = 10
_STEP_LIMITS_BEFORE_STOPPING_EARLY = 10
_log = logging.getLogger(__name__)


class Attempt:
    """One submission, read and assembled on a worker."""

    def __init__(self, assignment: MipsAssignment, sources: Sources, worker: MipsWorker) -> None:
        self._assignment, self._sources, self._worker = assignment, sources, worker
        self._finding = Finder(sources.line)
        self._syscalls: dict[int, Location] = {}
        self._hidden_syscalls: dict[int, str] = {}
        self._remarks: list[Remark] = []
        self._program: Program | None = None
        try:
            self._program = Program((unit_of(sources),), assignment.functions)
        except IncludeError as error:
            self._assembly = Assembly(errors=(error.problem,))
        else:
            if not any(line.strip() for line in self._program.units[0].lines):
                raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
            self._assembly = worker.assemble(self._program)
        self.judge = CaseJudge(assignment.conditions, self._assembly.static_data, self._finding)

    def can_run(self, part: MipsPart) -> bool:
        """Whether it assembles, and has the label at which the part starts."""
        return not self._assembly.errors and (not part.label or part.label in self._assembly.functions)

    def examine(self, on_case: CaseListener, may_stop_early: bool) -> Findings:
        """Run each part in turn, and check the source."""
        # Whichever engine gives the verdict, the builtin one explains it, if it assembles the same way.
        assembly, code = assemble(self._program) if self._program else (self._assembly, Code())
        diagnoser = None
        if assembly_difference(assembly, self._assembly):
            assembly = self._assembly
        else:
            diagnoser = Diagnoser(code, self.judge)
        errors = self._problems(Kind.ASSEMBLY, assembly.errors)

        budget = _STEP_LIMITS_BEFORE_STOPPING_EARLY * self._assignment.conditions.limits.instructions
        parts: list[PartFindings] = []
        for part in self._assignment.parts:
            if may_stop_early and sum(case.instructions for done in parts for case in done.cases) > budget:
                break
            if self.can_run(part):
                parts.append(self._run_part(part, diagnoser, on_case))
            else:
                parts.append(self._not_run(part, errors))

        of_source = (
            *errors,
            *self._broken_rules(code),
            *(diagnoser.hints if diagnoser else ()),
            *self._problems(Kind.HINT, assembly.warnings),
            *(self._finding(Kind.HINT, hint) for hint in encoding_hints(self._sources)),
        )
        remarks = [*self._remarks, *self._worker.take_remarks()]
        return Findings(
            tuple(parts),
            of_source,
            notes=tuple(remark.text for remark in remarks),
            cross_check=max((remark.cross_check for remark in remarks), default=CrossCheck.NO_DIFFERENCE),
        )

    def _run_part(self, part: MipsPart, diagnoser: Diagnoser | None, on_case: CaseListener) -> PartFindings:
        calls = [prepare_call(case, self._assignment.conditions) for case in part.cases]
        verdicts: list[Verdict] = []
        with _discreetly(lambda: calls[len(verdicts)].case.hidden):
            for call, dump in zip(calls, self._worker.run([call.job for call in calls]), strict=True):
                verdict = self.judge.verdict(call, dump)
                self._note_syscalls(call.case, dump)
                on_case(call.case, verdict.result)
                verdicts.append(verdict)

        results = _explained(diagnoser, calls, verdicts)
        if (model := self._assignment.model_unit) and self._program:
            self._remarks += self._worker.take_remarks()
            with _discreetly(lambda: any(case.hidden for case in part.cases)):
                results = with_model_helpers(
                    model, self._program, self._worker, self.judge, calls, results, self._remarks
                )
        results = withhold_idle_passes(part, results)
        weighted = (
            replace(result, weight=case.weight) for case, result in zip(part.cases, results, strict=True)
        )
        return PartFindings(part.id, tuple(weighted), tuple(missing_calls(part, results)))

    def _note_syscalls(self, case: MipsCase, dump: Dump) -> None:
        if case.hidden:
            self._hidden_syscalls = dict.fromkeys(dump.syscalls, case.id) | self._hidden_syscalls
        else:
            self._syscalls = {**dump.syscalls, **self._syscalls}

    def _not_run(self, part: MipsPart, errors: Sequence[Finding]) -> PartFindings:
        """Every case fails for one reason: the first error, or else the missing label."""
        of_part: tuple[Finding, ...] = ()
        if errors:
            why = errors[0]
        else:
            assert part.label and self._program
            why = missing_function(part.label, self._program.units[0], self._assignment.functions)
            of_part = (why,)
        cases = tuple(
            CaseResult(case.id, passed=False, findings=(why,), weight=case.weight) for case in part.cases
        )
        return PartFindings(part.id, cases, of_part)

    def _broken_rules(self, code: Code) -> Iterator[Finding]:
        rules = self._assignment.rules
        if self._program:
            yield from check_source_rules(self._program.units[0], code.statements, rules, self._finding)
        yield from check_syscalls(self._syscalls, self._hidden_syscalls, rules, self._finding)

    def _problems(self, kind: Kind, problems: Sequence[AssemblyProblem]) -> list[Finding]:
        return [
            self._finding(kind, name_odd_characters(problem.message), problem.location, problem.column)
            for problem in problems[:_ASSEMBLY_PROBLEMS_SHOWN]
        ]


@contextmanager
def _discreetly(is_hidden: Callable[[], bool]) -> Iterator[None]:
    """The student is told why there is no grade. Even a line would say too much of a hidden case."""
    try:
        yield
    except (UnsupportedError, AssignmentError) as error:
        if not is_hidden():
            raise
        if isinstance(error, UnsupportedError):
            raise UnsupportedError("something in a hidden case") from None
        raise failed_on_hidden_case("the checker") from error


def _explained(
    diagnoser: Diagnoser | None, calls: Sequence[Call], verdicts: Sequence[Verdict]
) -> list[CaseResult]:
    """The verdicts stand without their explanation, so a fault in explaining must not cost anyone a grade."""
    try:
        if diagnoser:
            return diagnoser.explain(calls, verdicts)
    except Exception:
        if is_debugging():
            raise
        log_failure(_log, "the failures could not be explained")
    return [verdict.result for verdict in verdicts]
