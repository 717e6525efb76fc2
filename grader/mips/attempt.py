"""Takes one MIPS submission through every part."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources
from grader.language import CaseListener, failed_on_hidden_case
from grader.mips.built import Built
from grader.mips.engines.worker import MipsWorker, Remark
from grader.mips.job import Dump
from grader.mips.judge.part import missing_calls, withhold_idle_passes
from grader.mips.judge.source_rules import check_syscalls
from grader.mips.judge.verdict import Verdict
from grader.mips.linking import Build
from grader.mips.model_helpers import with_model_helpers
from grader.mips.sources import encoding_hints
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsAssignment, MipsCase, MipsPart
from grader.results.finder import Finder
from grader.results.findings import CrossCheck, Findings, PartFindings
from grader.results.model import CaseResult, Finding, Kind, Status
from grader.support.errors import AssignmentError
from grader.support.location import Location

_STEP_LIMITS_BEFORE_STOPPING_EARLY = 10


class Attempt:
    """One submission on a worker, which holds one of its programs at a time."""

    def __init__(self, assignment: MipsAssignment, sources: Sources, worker: MipsWorker) -> None:
        if not any((sources.text(name) or "").strip() for name in sources.originals):
            raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
        self._assignment, self._sources, self._worker = assignment, sources, worker
        self._finding = Finder(sources.line)
        self._syscalls: dict[int, Location] = {}
        self._hidden_syscalls: dict[int, str] = {}
        self._remarks: list[Remark] = []
        self._built: list[Built] = []
        self._verdicts: dict[str, CaseResult] = {}
        """By case, as the judge gave them."""

    def load(self, build: Build) -> Built:
        """Make that program the one that the worker runs."""
        if not self._built or self._built[-1].build != build:
            if self._built:
                self._remarks += self._worker.take_remarks()
            self._built.append(Built(self._assignment.setting, build, self._sources, self._worker.assemble))
        return self._built[-1]

    def examine(self, on_case: CaseListener, may_stop_early: bool) -> Findings:
        """Run each part in turn, and check the source."""
        budget = _STEP_LIMITS_BEFORE_STOPPING_EARLY * self._assignment.conditions.limits.instructions
        errors = self._errors_of_the_whole()
        parts: list[PartFindings] = []
        for part in self._assignment.parts:
            if may_stop_early and sum(case.instructions for done in parts for case in done.cases) > budget:
                break
            built = self.load(part.build)
            if why := built.why_not_run(part.label):
                of_part = [found for found in built.errors or [why] if found not in errors]
                parts.append(
                    PartFindings(part.id, tuple(_not_run(case, why) for case in part.cases), tuple(of_part))
                )
            else:
                parts.append(self._run_part(part, built, on_case))

        of_source = (
            *errors,
            *self._broken_rules(),
            *(hint for built in self._built for hint in built.hints()),
            *(self._finding(Kind.HINT, hint) for hint in encoding_hints(self._sources)),
        )
        remarks = [*self._remarks, *self._worker.take_remarks()]
        return Findings(
            tuple(self._looked_into(parts)),
            _each_once(of_source),
            notes=tuple(remark.text for remark in remarks),
            cross_check=max((remark.cross_check for remark in remarks), default=CrossCheck.NO_DIFFERENCE),
        )

    def _looked_into(self, found: list[PartFindings]) -> list[PartFindings]:
        """With suspects and traces. A right submission need not wait for their imports."""
        if not any(case.findings for part in found for case in part.cases):
            return found
        from grader.mips.stepping.parts import with_trace
        from grader.mips.suspects.naming import with_suspects

        assignment, programs = self._assignment, {built.build: built for built in self._built}
        if assignment.suspects != "off":
            found = with_suspects(assignment, programs, found, self._verdicts)
        pairs = zip(assignment.parts, found, strict=False)
        return [with_trace(part, findings, programs[part.build]) for part, findings in pairs]

    def _errors_of_the_whole(self) -> list[Finding]:
        """An error is the whole submission's only if none of its programs assembles, selected or not."""
        if not self._assignment.parts:
            return []
        first = self.load(self._assignment.parts[0].build)
        errors = _in_assembling(first)
        if not errors:
            return []
        for build in (build for build in self._assignment.builds if build != first.build):
            more = _in_assembling(Built(self._assignment.setting, build, self._sources))
            if not more:
                return []
            errors += more
        return list(dict.fromkeys(errors))

    def _run_part(self, part: MipsPart, built: Built, on_case: CaseListener) -> PartFindings:
        prepared = {case: built.call(case) for case in part.cases}
        calls = [call for call in prepared.values() if isinstance(call, Call)]
        ran = iter(self._run_calls(calls, built, on_case) if calls else ())
        results = [
            next(ran) if isinstance(call, Call) else _not_run(case, call) for case, call in prepared.items()
        ]
        results = withhold_idle_passes(part, results)
        weighted = (
            replace(result, weight=case.weight) for case, result in zip(part.cases, results, strict=True)
        )
        unset = dict.fromkeys(call for call in prepared.values() if isinstance(call, Finding))
        return PartFindings(part.id, tuple(weighted), (*unset, *missing_calls(part, results, built.code)))

    def _run_calls(self, calls: Sequence[Call], built: Built, on_case: CaseListener) -> list[CaseResult]:
        verdicts: list[Verdict] = []
        with _discreetly(lambda: calls[len(verdicts)].case.hidden):
            for call, dump in zip(calls, self._worker.run([call.job for call in calls]), strict=True):
                verdict = built.judge.verdict(call, dump)
                self._note_syscalls(call.case, dump, built)
                on_case(call.case, verdict.result)
                verdicts.append(verdict)
                self._verdicts[call.case.id] = verdict.result

        results = self._with_recordings(calls, built.explain(calls, verdicts), built)
        # The model's functions would work on the model's own variables, and know no driver.
        is_plain = not built.build.driver and not any(call.code for call in calls)
        if (model := self._assignment.model_unit) and built.program and is_plain:
            self._remarks += self._worker.take_remarks()
            with _discreetly(lambda: any(call.case.hidden for call in calls)):
                results = with_model_helpers(
                    model, built.program, self._worker, built.judge, calls, results, self._remarks
                )
        return results

    def _with_recordings(
        self, calls: Sequence[Call], results: list[CaseResult], built: Built
    ) -> list[CaseResult]:
        """Of the rubric's evidence, and of the shortest failure that has a script. Pages must stay small."""
        public = [index for index, call in enumerate(calls) if not call.case.hidden]
        failures = [index for index in public if calls[index].case.script and not results[index].passed]
        shortest = min(failures, key=lambda index: results[index].instructions, default=None)
        for index in public:
            criteria = tuple(self._assignment.evidence.get(calls[index].case.id, ()))
            if (criteria or index == shortest) and (recording := built.recording(calls[index])):
                results[index] = replace(results[index], recording=replace(recording, criteria=criteria))
        return results

    def _note_syscalls(self, case: MipsCase, dump: Dump, built: Built) -> None:
        own = {service: location for service, location in dump.syscalls.items() if built.is_own(location)}
        if case.hidden:
            self._hidden_syscalls = dict.fromkeys(own, case.id) | self._hidden_syscalls
        else:
            self._syscalls = own | self._syscalls

    def _broken_rules(self) -> Iterator[Finding]:
        setting = self._assignment.setting
        rules, used = setting.rules, {name for built in self._built for name in built.build.files}
        for built in self._built:
            yield from built.broken_rules()
        for name in self._assignment.files:
            if rules and name not in used:
                yield from Built(setting, Build((name,)), self._sources).broken_rules()
        yield from check_syscalls(self._syscalls, self._hidden_syscalls, rules, self._finding)


def _in_assembling(built: Built) -> list[Finding]:
    return [error for error in built.errors if error.kind is Kind.ASSEMBLY]


def _not_run(case: MipsCase, why: Finding) -> CaseResult:
    return CaseResult(case.id, passed=False, findings=(why,), weight=case.weight)


def _each_once(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Several programs may have the same lines in them."""
    distinct: dict[Finding, Finding] = {}
    for finding in findings:
        distinct.setdefault(replace(finding, case=None), finding)
    return tuple(distinct.values())


@contextmanager
def _discreetly(is_hidden: Callable[[], bool]) -> Iterator[None]:
    """The student is told why there is no grade. Even a line would say too much of a hidden case."""
    try:
        yield
    except AssignmentError as error:
        if not is_hidden():
            raise
        raise failed_on_hidden_case("the checker") from error
