"""Finds the suspects of one program's parts, helpers first, within a fixed amount of work."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from grader.mips.built import Built
from grader.mips.flow import reachable
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsPart
from grader.mips.suspects.bench import Bench, Probe
from grader.mips.suspects.inquiry import Inquiry, Scene
from grader.mips.suspects.lead import Lead
from grader.mips.suspects.lines import Listing
from grader.results.model import CaseResult

_WORK_FOR_A_PROGRAM, _LEAST_FOR_A_PART, _MOST_FOR_A_PART = 330_000, 25_000, 200_000


def leads_by_part(
    built: Built, suite: Sequence[MipsPart], chosen: Sequence[MipsPart], known: Mapping[str, CaseResult]
) -> dict[str, list[Lead]]:
    """For the `chosen` parts, whose cases' verdicts are `known`.

    The rest of the `suite` is looked into too, so that a part has the same suspects however it is run.
    """
    if built.code.settings.delayed_branching:  # an edit would part a branch from its delay slot
        return {}
    return _Investigation(built, suite, chosen, known).leads()


class _Investigation:
    def __init__(
        self,
        built: Built,
        suite: Sequence[MipsPart],
        chosen: Sequence[MipsPart],
        known: Mapping[str, CaseResult],
    ) -> None:
        self._built, self._known, code = built, known, built.code
        self._chosen = {part.id: part for part in chosen}
        parts = [part for part in suite if part.build == built.build and not built.why_not_run(part.label)]
        self._suite = {part.id: part for part in parts}
        functions = {
            code.functions[part.label]: part
            for part in reversed(parts)
            if part.label and not part.cases[0].signature.is_program
        }
        assert built.program
        self._bench = Bench(code, built.judge)
        self._probes = cache(self._probes_of)
        self._scene = Scene(
            self._bench,
            Listing(code, built.program.listing, built.is_own),
            functions,
            lambda part: self._probes(part.id),
            built.call,
            [],
            {},
        )

        def functions_used(part: MipsPart) -> int:
            return len(
                functions.keys() & reachable(code, [code.functions[part.label] if part.label else code.start])
            )

        self._order = sorted(parts, key=functions_used)

    def _probes_of(self, part: str) -> list[Probe]:
        """A student's own cases join the suite's."""
        own = self._chosen[part].cases if part in self._chosen else ()
        probes = []
        for case in {case.id: case for case in (*self._suite[part].cases, *own) if not case.hidden}.values():
            if isinstance(call := self._built.call(case), Call):
                is_known = case in own and case.id in self._known
                result = self._known[case.id] if is_known else self._verdict(call)
                probes.append(Probe(call, result, self._built.judge))
        return probes

    def _verdict(self, call: Call) -> CaseResult:
        return self._built.judge.judge(call, self._bench.machine.run(call.job))

    def _failing(self, part: MipsPart) -> list[Probe]:
        """None for a function that has not been begun."""
        probes = self._probes(part.id)
        if all(probe.steps == 1 for probe in probes):
            return []
        failing = [probe for probe in probes if not probe.passes and probe.is_short_enough]
        if part.id not in self._chosen:
            return failing
        return [probe for probe in failing if probe.call.case in self._chosen[part.id].cases]

    def leads(self) -> dict[str, list[Lead]]:
        waiting = [(part, failing) for part in self._order if (failing := self._failing(part))]
        while _has_any((part for part, _ in waiting), self._chosen):
            # The early ones get more, since their callers often need little once they are mended.
            share = (_WORK_FOR_A_PROGRAM - self._bench.work) * 2 // (len(waiting) + 1)
            most_work = self._bench.work + min(max(share, _LEAST_FOR_A_PART), _MOST_FOR_A_PART)
            part, failing = waiting.pop(0)
            self._scene.leads[part.id] = list(Inquiry(self._scene, part, failing, most_work).leads())
        return self._scene.leads


def _has_any(parts: Iterable[MipsPart], chosen: Mapping[str, MipsPart]) -> bool:
    return any(part.id in chosen for part in parts)
