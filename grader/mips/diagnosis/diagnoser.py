"""Chooses which cases are worth a closer look, and adds what it shows to their findings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from grader.layout.image import Garbage
from grader.mips.diagnosis.effects import Roles
from grader.mips.diagnosis.history import Breach
from grader.mips.diagnosis.loops import watch_endless
from grader.mips.diagnosis.narrator import Narrator
from grader.mips.diagnosis.recursion import endless_recursion
from grader.mips.diagnosis.replay import replay
from grader.mips.diagnosis.tracer import Tracer
from grader.mips.job import Ending
from grader.mips.judge.case import CaseJudge
from grader.mips.judge.verdict import Verdict
from grader.mips.machine import PAGE_BYTES, SP
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call, prepare_call
from grader.results.model import CaseResult, Finding, Kind

# Reading a record is far slower than running. The first failure of each sort is read whole.
# For the others each part has a budget, spent on short cases first.
_STEPS_FOR_A_PARTS_OTHER_FAILURES = 6_000
_STEPS_INTO_AN_ENDLESS_LOOP = 3_000
_STEPS_FOR_A_PASSING_CASE = 1_500
_STEPS_OF_A_GAME = 300_000
_REPLAYS_FOR_A_PART = 3
_HINTS_FOR_A_CASE = 2
_HINTS_FOR_A_FILE = 5
_ZEROS_HINT = (
    "this case passes when registers and memory start as zeros, as they do in MARS or SPIM. "
    "When grading, they hold garbage, so set each register, field and terminator yourself"
)


class Diagnoser:
    """Reruns one program's cases. It never changes whether a case passed."""

    def __init__(self, machine: Machine, judge: CaseJudge, is_own_file: Callable[[str], bool]) -> None:
        self._is_own_file = is_own_file
        self._machine, self._roles = machine, Roles(machine.code.instructions)
        self._judge = judge
        self._hints: dict[tuple[object, ...], Finding] = {}

    @property
    def hints(self) -> list[Finding]:
        """Advice from every case that was traced, each piece once."""
        return list(self._hints.values())[:_HINTS_FOR_A_FILE]

    def explain(self, calls: Sequence[Call], verdicts: Sequence[Verdict]) -> list[CaseResult]:
        """For the cases of one part. A hidden case is never traced, so nothing here can give one away."""
        results = [verdict.result for verdict in verdicts]
        if self._machine.code.settings.delayed_branching:  # the tracer would lose track of calls
            return results
        explained = list(results)
        public = [index for index, call in enumerate(calls) if not call.case.hidden]
        public.sort(key=lambda index: results[index].instructions)
        budget = _STEPS_FOR_A_PARTS_OTHER_FAILURES
        kinds_seen = set()
        for index in public:
            call, result = calls[index], results[index]
            kinds = frozenset(finding.kind for finding in result.findings) - {Kind.OUTPUT}
            is_new = kinds not in kinds_seen  # the first failure of each sort is outside the budget
            kinds_seen.add(kinds)
            if kinds and (is_new or result.instructions <= budget):
                if not is_new:
                    budget -= result.instructions
                explained[index] = self._as_recursion(call, verdicts[index]) or self._explain_failure(
                    call, verdicts[index]
                )
            replays = sum(bool(one.replay) for one in explained)
            if is_new or (Kind.LIMIT not in kinds and replays < _REPLAYS_FOR_A_PART):
                explained[index] = self._with_replay(call, explained[index])
        self._note_hints_of_passes([(calls[index], results[index]) for index in public])
        return explained

    def _with_replay(self, call: Call, result: CaseResult) -> CaseResult:
        """Unchanged unless the case failed, and has a story."""
        if result.passed or not call.case.story:
            return result
        if not (story := call.case.story()):
            return result
        return replace(result, replay=replay(self._machine, call, story, self._judge.finding))

    def _note_hints_of_passes(self, cases: Sequence[tuple[Call, CaseResult]]) -> None:
        for call in _varied_passes(cases):
            tracer = self._trace(call, _STEPS_FOR_A_PASSING_CASE)
            self._note_hints(call, tracer, has_failed=False)

    def _trace(self, call: Call, steps: int) -> Tracer:
        preserved = self._judge.conditions.preserved_registers
        tracer = Tracer(self._machine, self._roles, call.job, call.case.signature, preserved)
        tracer.run(steps)
        return tracer

    def _narrator(self, call: Call) -> Narrator:
        return Narrator(self._machine.code, self._judge.finding, call)

    def _note_hints(self, call: Call, tracer: Tracer, has_failed: bool) -> list[Finding]:
        """Odd flow of control is worth a word only after a failure, since it may be meant."""
        narrator = self._narrator(call)
        hints = list(map(narrator.suspicion, tracer.suspicions.values()))
        if tracer.fell_into and (has_failed or tracer.fell_into[1] in self._machine.code.functions.values()):
            hints.insert(0, narrator.fall(*tracer.fell_into))
        if tracer.skipped and has_failed:
            hints.insert(0, narrator.skip(*tracer.skipped))
        hints = [hint for hint in hints if self._is_own_file(hint.file or "")]
        for hint in hints:
            self._hints.setdefault((hint.file, hint.line, hint.register), replace(hint, case=call.case.id))
        return hints

    def _explain_failure(self, call: Call, verdict: Verdict) -> CaseResult:
        """The case may have passed, and only broken a convention. Then it gets lines, but no hints."""
        result, fact = verdict.result, verdict.fact
        has_failed = not result.passed
        is_endless = has_failed and result.instructions == call.job.limits.instructions
        steps, loop = call.job.limits.instructions, None
        if is_endless:
            steps, loop = watch_endless(self._machine, call.job)
            steps += _STEPS_INTO_AN_ENDLESS_LOOP
        if call.job.script:
            steps = min(steps, _STEPS_OF_A_GAME)
        tracer = self._trace(call, steps)
        narrator = self._narrator(call)
        hints = self._note_hints(call, tracer, has_failed)[:_HINTS_FOR_A_CASE]
        findings = list(result.findings)

        # A whole program may well get over a return that goes astray, and then that is not why it fails.
        got_over_it = call.case.signature.is_program and self._judge.has_ended(call, verdict.dump)
        if has_failed and tracer.bad_return and not got_over_it:
            findings[0] = narrator.bad_return(findings[0], fact, tracer.bad_return, tracer.stack_breach)
            return self._explained(call, result, findings, hints=[])

        if loop:
            fact, findings[0] = narrator.loop(findings[0], fact, loop)
        elif tracer.has_seen_the_end and not is_endless:
            findings = list(_with_lines(findings, tracer, narrator))
        if result.passed:
            return replace(result, is_traced=True, findings=tuple(findings))

        has_crashed = result.findings[0].kind is Kind.CRASH and tracer.has_seen_the_end
        if has_crashed and not call.case.signature.is_program:
            hints = self._strays_before(findings[0], call) + hints
        relied_on = _breach_relied_on(tracer)
        if relied_on and self._was_promised(call, relied_on[1]):
            findings[0] = narrator.broken_promise(findings[0], fact, *relied_on)
            hints = [hint for hint in hints if hint.line != findings[0].line]
        return self._explained(call, result, findings, hints)

    def _as_recursion(self, call: Call, verdict: Verdict) -> CaseResult | None:
        dump, stack = verdict.dump, call.memory_map.stack
        is_deep = dump.registers[SP] < call.job.registers[SP] - PAGE_BYTES
        is_stack_full = dump.fault and dump.registers[SP] < stack.start + PAGE_BYTES
        if not is_deep or not (dump.ending is Ending.STEP_LIMIT or is_stack_full):
            return None
        if not (recursion := endless_recursion(self._machine, call.job, dump.instructions)):
            return None
        finding = self._narrator(call).recursion(verdict.result.findings[0], verdict.fact, recursion)
        return replace(verdict.result, is_traced=True, findings=(finding,))

    def _was_promised(self, call: Call, relied_at: int) -> bool:
        """A whole program's own functions may well share registers on purpose."""
        is_staffs = not self._is_own_file(self._machine.code.locations[relied_at].file)
        return is_staffs or not call.case.signature.is_program

    def _strays_before(self, crash: Finding, call: Call) -> list[Finding]:
        """Hints for the stray writes on other lines. The machine must still be where it crashed."""
        strays = list(self._judge.stray_writes(call, self._machine.dump()))
        return [
            replace(stray, kind=Kind.HINT, message=f"before the crash, this {stray.message}")
            for stray in reversed(strays)
            if stray.line != crash.line
        ]

    def _explained(
        self, call: Call, failure: CaseResult, findings: list[Finding], hints: list[Finding]
    ) -> CaseResult:
        """The failure with its new findings, then its hints, then a word on garbage if that is to blame."""
        if self._passes_with_zeros(call):
            hints = [*hints, Finding(Kind.HINT, _ZEROS_HINT)]
        return replace(failure, is_traced=True, findings=(*findings, *hints))

    def _passes_with_zeros(self, call: Call) -> bool:
        clean = prepare_call(
            call.case, replace(self._judge.conditions, garbage=Garbage.ZEROS), self._machine.code
        )
        # A function that sets nothing would match an expected zero, but that is not "it works in MARS".
        result = self._judge.judge(clean, self._machine.run(clean.job))
        return result.passed and result.instructions > 1


def _with_lines(findings: Sequence[Finding], tracer: Tracer, narrator: Narrator) -> Iterator[Finding]:
    has_told_breaches = False
    for finding in findings:
        if finding.kind is Kind.PRESERVED_REGISTER and tracer.breaches:
            if not has_told_breaches:
                # An unbalanced stack comes first, because it spoils every restore after it.
                breaches = sorted(tracer.breaches, key=lambda breach: breach.how != "unbalanced")
                yield from map(narrator.breach, breaches[:3])
            has_told_breaches = True
        elif finding.kind is Kind.CRASH:
            yield narrator.crash(finding, tracer)
        elif finding.kind is Kind.RETURN_VALUE:
            yield narrator.result(finding, tracer)
        else:
            yield narrator.store(finding, tracer)


def _varied_passes(shortest_first: Sequence[tuple[Call, CaseResult]]) -> list[Call]:
    """For each set of functions reached, the longest pass that fits the budget, or else the shortest."""
    chosen: dict[tuple[str, ...], Call] = {}
    for call, result in shortest_first:
        if not result.passed:
            continue
        if result.calls not in chosen or result.instructions <= _STEPS_FOR_A_PASSING_CASE:
            chosen[result.calls] = call
    return list(chosen.values())


def _breach_relied_on(tracer: Tracer) -> tuple[Breach, int] | None:
    """The first breach whose register a caller went on to use, and where it read that register."""
    for doubt, _ in tracer.suspicions.values():
        if isinstance(doubt.why, Breach) and doubt.read_at:
            return doubt.why, doubt.read_at
    return None
