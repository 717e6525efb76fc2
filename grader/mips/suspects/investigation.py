"""Finds the suspects of one program's parts, helpers first, within a fixed amount of work."""

from collections.abc import Mapping, Sequence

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
    code, selected = built.code, {part.id: part for part in chosen}
    if code.settings.delayed_branching:  # an edit would part a branch from its delay slot
        return {}
    assert built.program
    parts = [part for part in suite if part.build == built.build and not built.why_not_run(part.label)]
    starts = {part.id: code.functions[part.label] if part.label else code.start for part in parts}
    functions = {starts[part.id]: part for part in reversed(parts) if not part.cases[0].signature.is_program}
    probes = {part.id: _probes(built, part, selected.get(part.id), known) for part in parts}
    listing = Listing(code, built.program.listing, built.is_own)
    scene = Scene(Bench(code, built.judge), listing, functions, probes, built.call, [], {})

    waiting = [
        (part, failing) for part in parts if (failing := _failing(probes[part.id], selected.get(part.id)))
    ]
    waiting.sort(key=lambda entry: len(functions.keys() & reachable(code, [starts[entry[0].id]])))
    while any(part.id in selected for part, _ in waiting):
        # The early ones get more, since their callers often need little once they are mended.
        share = (_WORK_FOR_A_PROGRAM - scene.bench.work) * 2 // (len(waiting) + 1)
        most_work = scene.bench.work + min(max(share, _LEAST_FOR_A_PART), _MOST_FOR_A_PART)
        part, failing = waiting.pop(0)
        scene.leads[part.id] = list(Inquiry(scene, part, failing, most_work).leads())
    return scene.leads


def _probes(
    built: Built, part: MipsPart, chosen: MipsPart | None, known: Mapping[str, CaseResult]
) -> list[Probe]:
    """One for each public case. A student's own cases join the suite's."""
    own, probes = chosen.cases if chosen else (), []
    for case in {case.id: case for case in (*part.cases, *own) if not case.hidden}.values():
        if isinstance(call := built.call(case), Call):
            result = known[case.id] if case in own else built.judge.judge(call, built.machine.run(call.job))
            probes.append(Probe(call, result, built.judge))
    return probes


def _failing(probes: Sequence[Probe], chosen: MipsPart | None) -> list[Probe]:
    """Those that are to be explained. There are none for a function that has not been begun."""
    if all(probe.result.is_blank for probe in probes):
        return []
    failing = [probe for probe in probes if not probe.passes and probe.is_short_enough]
    return [probe for probe in failing if probe.call.case in chosen.cases] if chosen else failing
