"""Searches for one small edit that mends failing cases, and breaks no passing one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from grader.mips.suite.signature import Signature
from grader.mips.suspects.bench import Bench, Edit, Probe
from grader.mips.suspects.gaps import Gaps
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.slips import likely_slips, wrong_labels, wrong_registers
from grader.results.model import CONVENTIONS, Kind

_MOST_REPAIRS = 8
_NEAREST_LABELS = 3
_LIKELY = 0.8
_WORK_FOR_OTHER_PLACES = 12_000


class Repair(NamedTuple):
    """An edit that works. Only its place is ever shown, since the edit is the answer."""

    edit: Edit
    mended: tuple[Probe, ...]
    guards: int
    """How many passing cases run the edit, and so vouch for it."""


class Search:
    """Among the student's lines in `scope`, for the surveyed cases of one part."""

    def __init__(
        self,
        bench: Bench,
        listing: Listing,
        scope: set[int],
        probes: Sequence[Probe],
        helpers: Mapping[int, Signature],
    ) -> None:
        self._bench, self._listing, self._scope, self._helpers = bench, listing, scope, helpers
        self._failing = [probe for probe in probes if not probe.passes]
        self._guards = sorted((probe for probe in probes if probe.passes), key=lambda probe: probe.steps)

    def repairs(self, target: Probe, most_work: int) -> list[Repair]:
        """One for each line at which the `target` can be mended. Likelier edits are tried first."""
        bench, found = self._bench, dict[tuple[Line, bool], Repair]()
        for edit in filter(bench.can_try, self._edits(target)):
            if bench.work >= most_work or len(found) >= _MOST_REPAIRS:
                break
            known = found.get(place := (edit.line, bool(edit.side)))
            if known and self._is_whole(known) and known.edit.likelihood >= edit.likelihood:
                continue
            repair = self.tried(edit, target)
            if repair and (not known or _worth(repair) > _worth(known)):
                found[place] = repair
                if self._is_whole(repair) and edit.likelihood >= _LIKELY:  # look only a little further
                    most_work = min(most_work, bench.work + _WORK_FOR_OTHER_PLACES)
        return list(found.values())

    def _is_whole(self, repair: Repair) -> bool:
        return len(repair.mended) == len(self._failing)

    def tried(self, edit: Edit, target: Probe) -> Repair | None:
        """None unless it mends the target, and breaks nothing."""
        bench = self._bench
        with bench.trying(edit):
            if not bench.passes(target):
                return None
            guards = [guard for guard in self._guards if edit.start in guard.times_run]
            for guard in guards:
                if not bench.passes(guard):  # it is likely to catch the next one too
                    self._guards.insert(0, self._guards.pop(self._guards.index(guard)))
                    return None
            reaching = (probe for probe in self._failing if edit.start in probe.times_run)
            mended = tuple(probe for probe in reaching if probe is target or bench.passes(probe))
        return Repair(edit, mended, len(guards))

    def _edits(self, target: Probe) -> Iterator[Edit]:
        lines = self._listing.among(self._scope.intersection(target.times_run))
        if not lines:
            return
        gaps = Gaps(self._bench, self._listing, target, lines)
        ranked = sorted(lines, key=self._innocence)
        results = target.verdicts.results.values()
        slips = [edit for line in ranked for edit in likely_slips(line, results)]
        slips = sorted([*slips, *gaps.steps()], key=lambda edit: -edit.likelihood)

        yield from self._at_breaches(target, lines, gaps)
        yield from (edit for edit in slips if edit.likelihood > 1)
        yield from gaps.results()
        yield from gaps.tests()
        if any(found.kind is Kind.WRONG_OUTPUT for found in target.result.findings):
            yield from gaps.stores_nearby()
        yield from (edit for edit in slips if _LIKELY < edit.likelihood <= 1)
        labels = [wrong_labels(line, self._listing) for line in ranked]
        yield from (edit for edits in labels for edit in islice(edits, _NEAREST_LABELS))
        yield from gaps.stores()
        yield from gaps.resets()
        yield from gaps.jumps()
        yield from gaps.copies_of_results()
        yield from chain.from_iterable(labels)
        yield from gaps.calls(self._helpers)
        yield from gaps.steps_on_one_path()
        for line in ranked:
            if line.name == "move" or self._listing.is_unused(line):
                yield from wrong_registers(line, [0, *gaps.registers])
        yield from (edit for edit in slips if edit.likelihood <= _LIKELY)
        for line in ranked:
            if line.name != "move" and not self._listing.is_unused(line):
                yield from wrong_registers(line, [0, *gaps.registers])
        yield from gaps.reloads()
        yield from gaps.arguments()

    def _at_breaches(self, target: Probe, lines: Sequence[Line], gaps: Gaps) -> Iterator[Edit]:
        """A line that changes what it must not has often been meant to change something else."""
        breaches = {(found.file, found.line) for found in target.result.findings if found.kind in CONVENTIONS}
        registers = [*target.verdicts.results, *gaps.registers]
        for line in lines:
            if line.location in breaches:
                for edit in chain(likely_slips(line, ()), wrong_registers(line, registers)):
                    yield edit._replace(likelihood=edit.likelihood + 0.4)

    def _innocence(self, line: Line) -> float:
        """A line that failing cases run, and passing ones do not, is tried first (Ochiai's measure)."""
        failing = sum(line.address in probe.times_run for probe in self._failing)
        passing = sum(line.address in probe.times_run for probe in self._guards)
        return -(failing**2) / (failing + passing)


def _worth(repair: Repair) -> tuple[int, float]:
    return len(repair.mended), repair.edit.likelihood
