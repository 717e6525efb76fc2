"""Gathers the leads for one part whose cases fail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.mips.suite.model import MipsCase, MipsPart
from grader.mips.suite.signature import Signature
from grader.mips.suspects.bench import LONGEST_RUN, Bench, Edit, Probe
from grader.mips.suspects.branches import Branches
from grader.mips.suspects.helpers import HelperCheck, WrongCall
from grader.mips.suspects.lead import Lead, failing_cases
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.oddities import strange_constants
from grader.mips.suspects.omissions import missing_check, parting
from grader.mips.suspects.search import Repair, Search
from grader.support.text import sentences

_MOST_TARGETS, _GUARDS_FOR_ONE_CASE = 3, 5
_FEWEST_STEPS, _STEPS_OF_A_SURVEY = 15_000, 200_000
_WORK_FOR_CALLS = 15_000
_TRUSTED = 0.55
"""A repair of that strength is kept, so that the next fault can be looked for behind it."""


class Mend(NamedTuple):
    """An edit that is kept, and the part whose function it is in."""

    edit: Edit
    part: str


class Scene(NamedTuple):
    """What the inquiries into one program share."""

    bench: Bench
    listing: Listing
    parts: Mapping[int, MipsPart]
    """The graded functions, by their addresses."""
    probes: Mapping[str, list[Probe]]
    """By part, its public cases as they stand in the program that was handed in."""
    call_for: Callable[[MipsCase], object]
    mends: list[Mend]
    leads: dict[str, list[Lead]]
    """By part, from the inquiries so far."""


class Inquiry:
    """It ends soon after the bench's work has reached `most_work`."""

    def __init__(self, scene: Scene, part: MipsPart, failing: Sequence[Probe], most_work: int) -> None:
        self._scene, self._bench, self._listing = scene, scene.bench, scene.listing
        self._part, self._most_work, self._out_of = part, most_work, len(failing)
        self._failing = sorted(failing, key=lambda probe: probe.steps)
        self._passing = sorted(
            (probe for probe in scene.probes[part.id] if probe.passes and probe.is_short_enough),
            key=lambda probe: probe.steps,
        )
        code = scene.listing.code
        self._entry = code.functions[part.label] if part.label else code.start
        self._helpers = {entry: other for entry, other in scene.parts.items() if entry != self._entry}
        self._scope = scene.listing.scope(self._entry, self._helpers.keys())

    def _share(self, fraction: float) -> int:
        """The work at which that much of what is left will have been done."""
        return self._bench.work + int(fraction * (self._most_work - self._bench.work))

    def leads(self) -> Iterator[Lead]:
        """In no order."""
        self._failing = self._surveyed(self._failing, self._share(0.5))
        yield from self._through_helpers()
        if self._failing:
            self._passing = [
                probe for probe in self._surveyed(self._passing, self._share(0.3)) if probe.passes
            ]
            reached = {address for probe in self._failing for address in probe.times_run}
            yield from strange_constants(
                self._listing, self._listing.among(self._scope & reached), self._scene.probes[self._part.id]
            )
        tried: set[object] = set()
        for number in range(_MOST_TARGETS):
            targets = [probe for probe in self._failing if _symptom(probe) not in tried]
            if not targets or (number and self._bench.work >= self._most_work):
                break
            tried.add(_symptom(targets[0]))
            has_more = any(_symptom(probe) not in tried for probe in targets)
            for lead in self._leads_for(targets[0], self._share(0.7 if has_more else 1)):
                yield lead._replace(example=targets[0].id)

    def _surveyed(self, probes: Sequence[Probe], most_work: int) -> list[Probe]:
        """As many as there is time for, and at least one."""
        known = (
            probe.steps
            for probe in self._scene.probes[self._part.id]
            if probe.steps < probe.call.job.limits.instructions
        )
        most_steps = min(max(_STEPS_OF_A_SURVEY, 3 * max(known, default=0)), 2 * LONGEST_RUN)
        surveyed: list[Probe] = []
        for probe in probes:
            if surveyed and self._bench.work >= most_work:
                break
            surveyed.append(self._bench.surveyed(probe, most_steps))
        longest = max((probe.steps for probe in (*surveyed, *self._passing) if probe.has_finished), default=0)
        for probe in surveyed:
            own = probe.steps if probe.steps < min(most_steps, probe.call.job.limits.instructions) else 0
            probe.most_steps = max(_FEWEST_STEPS, 4 * own, 0 if probe.passes else 2 * longest)
        return surveyed

    def _through_helpers(self) -> Iterator[Lead]:
        """The cases that pass now that other parts' functions are mended."""
        mended = [probe for probe in self._failing if probe.passes]
        self._failing = [probe for probe in self._failing if not probe.passes]
        needs: dict[Line, tuple[str, list[str]]] = {}
        for probe in mended:
            met = [mend for mend in self._scene.mends if mend.edit.start in probe.times_run]
            for edit, part in met:
                with self._bench.without(edit):
                    if len(met) == 1 or not self._bench.passes(probe):
                        needs.setdefault(edit.line, (part, []))[1].append(probe.id)
        for line, (part, cases) in needs.items():
            why = f"this is in {part}, and once that is right, {self._pass(len(cases))}"
            if len(needs) > 1:
                held_up = failing_cases(len(cases), self._out_of)
                why = f"this is in {part}, and {held_up} cannot pass until that is right"
            yield Lead(
                line.location, why, 0.4 + 0.15 * len(cases) / self._out_of, cases[0], tuple(cases), part
            )

    def _pass(self, cases: int) -> str:
        return f"{failing_cases(cases, self._out_of)} {'passes' if cases == 1 else 'pass'}"

    def _leads_for(self, target: Probe, most_work: int) -> Iterator[Lead]:
        bench, listing = self._bench, self._listing
        check = HelperCheck(bench, listing, self._helpers, self._scene.call_for)
        met = (part for entry, part in self._helpers.items() if entry in target.times_run)
        has_faulty_helper = any(map(self._is_unmended, met))
        wrong_call = (
            check.first_wrong_call(target, self._scope, self._share(0.3)) if has_faulty_helper else None
        )
        if wrong_call and wrong_call.failure:
            yield from self._blaming(wrong_call, target, most_work)
            return

        lines = listing.among(self._scope.intersection(target.times_run))
        branches = Branches(bench, self._failing)
        aside = list(branches.leads(target, lines, self._out_of, self._share(0.25)))
        aside += missing_check(listing, self._entry, target, self._failing, self._out_of)
        search = Search(bench, listing, self._scope, [*self._failing, *self._passing], self._required(target))
        repairs = self._credible(search.repairs(target, most_work), target)
        best = repairs[0] if repairs and self._strength(repairs[0], target) >= _TRUSTED else None
        if not has_faulty_helper and not (best and best.guards):
            wrong_call = check.first_wrong_call(target, self._scope, bench.work + _WORK_FOR_CALLS)

        if wrong_call and (wrong_call.failure or not best):
            yield from self._blaming(wrong_call, target, bench.work + _WORK_FOR_CALLS)
            if wrong_call.failure:  # then a repair here would only make up for the helper
                return
        yield from self._at_repairs(repairs, target, branches)
        yield from (lead._replace(strength=lead.strength * (0.8 if best else 1)) for lead in aside)
        if best:
            self._keep(best)
        else:
            yield from parting(listing, lines, target, self._passing)

    def _credible(self, repairs: Sequence[Repair], target: Probe) -> list[Repair]:
        """The strongest first. Of thousands of edits, some mend a case or two by chance."""
        has_likes = len(self._alike(target)) > 1
        credible: list[Repair] = []
        for repair in sorted(repairs, key=lambda repair: -self._strength(repair, target)):
            is_lucky = has_likes and len(repair.mended) == 1 and repair.guards < _GUARDS_FOR_ONE_CASE
            if not is_lucky and not any(set(repair.mended) < set(one.mended) for one in credible):
                credible.append(repair)
        return credible

    def _alike(self, target: Probe) -> list[Probe]:
        return [probe for probe in self._failing if _symptom(probe) == _symptom(target)]

    def _at_repairs(self, repairs: Sequence[Repair], target: Probe, branches: Branches) -> Iterator[Lead]:
        for rank, repair in enumerate(repairs):
            edit, cases = repair.edit, tuple(probe.id for probe in repair.mended)
            why = sentences(self._about(repair), "" if edit.side else branches.last_seen(target, edit.line))
            yield Lead(
                edit.line.location, why, self._strength(repair, target) * (0.8 if rank else 1), cases=cases
            )

    def _is_unmended(self, part: MipsPart) -> bool:
        mended = {case for lead in self._scene.leads.get(part.id, ()) for case in lead.cases}
        return any(not probe.passes and probe.id not in mended for probe in self._scene.probes[part.id])

    def _required(self, target: Probe) -> dict[int, Signature]:
        """The functions that the part must call, and that this run does not."""
        return {
            entry: part.cases[0].signature
            for entry, part in self._helpers.items()
            if part.label in self._part.calls and entry not in target.times_run
        }

    def _strength(self, repair: Repair, target: Probe) -> float:
        """One that leaves cases failing which look just the same has probably worked by chance."""
        alike = self._alike(target)
        share_of_alike = sum(probe in repair.mended for probe in alike) / len(alike)
        share = len(repair.mended) / len(self._failing)
        return repair.edit.likelihood * (0.3 + 0.4 * share_of_alike + 0.3 * share)

    def _about(self, repair: Repair) -> str:
        side, outcome = repair.edit.side, f"{self._pass(len(repair.mended))}, and no other breaks"
        if side:
            return f"something is missing just {side} this line. With it, {outcome}"
        return f"with a small change to this line, {outcome}"

    def _keep(self, repair: Repair) -> None:
        self._bench.keep(repair.edit)
        self._scene.mends.append(Mend(repair.edit, self._part.id))
        again = self._surveyed(
            [probe for probe in self._failing if probe not in repair.mended], self._share(0.5)
        )
        self._passing += repair.mended
        self._failing = [probe for probe in again if not probe.passes]

    def _blaming(self, call: WrongCall, target: Probe, most_work: int) -> Iterator[Lead]:
        helper = call.helper
        if not call.failure:
            wrongly = f"in {target.id}, {helper.id} is called wrongly on line {call.line.location.line}"
            yield Lead(call.line.location, f"{wrongly}: {call.complaint}", 0.55)
            if call.argument and call.argument.origin:
                yield Lead(call.argument.origin, f"{wrongly}: {call.complaint}. This line sets that", 0.5)
            return
        why = (
            f"in {target.id}, {helper.id} is called rightly on line {call.line.location.line}, "
            f"but answers wrongly: {call.failure.result.findings[0].message}"
        )
        leads = self._scene.leads.get(helper.id)
        if leads is None:  # it passes its own cases, so the call is the one case to go by
            leads = list(Inquiry(self._scene, helper, [call.failure], most_work).leads())
        if best := max(leads, key=lambda lead: lead.strength, default=None):
            yield Lead(best.location, why, 0.5)
        elif start := self._listing.at(call.line.last.target):
            yield Lead(start.location, f"the fault is somewhere in this function: {why}", 0.45)


def _symptom(probe: Probe) -> object:
    """Cases with the same one are likely to have the same cause."""
    finding = probe.result.findings[0]
    is_about_code = finding.register or not probe.has_finished
    codes = tuple(value for value in probe.verdicts.results.values() if value < 0) if is_about_code else ()
    return finding.kind, codes, None if codes else finding.line
