"""Searches for one small edit that mends failing cases, and breaks no passing one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.mips.suite.signature import Signature
from grader.mips.suspects.bench import Bench, Edit, Probe
from grader.mips.suspects.gaps import Gaps
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.slips import likely_slips, wrong_registers

_MOST_REPAIRS = 8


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
        for edits in self._rounds(target):
            for edit in filter(bench.can_try, edits):
                if bench.work >= most_work or len(found) >= _MOST_REPAIRS:
                    return list(found.values())
                known = found.get(place := (edit.line, bool(edit.side)))
                if known and self._is_whole(known) and known.edit.likelihood >= edit.likelihood:
                    continue
                repair = self.tried(edit, target)
                if repair and (not known or _worth(repair) > _worth(known)):
                    found[place] = repair
            if any(self._is_whole(repair) and repair.edit.likelihood >= 0.8 for repair in found.values()):
                break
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

    def _rounds(self, target: Probe) -> Iterator[Iterable[Edit]]:
        lines = self._listing.among(self._scope.intersection(target.times_run))
        if not lines:
            return
        gaps = Gaps(self._bench, self._listing, target, lines)
        ranked = sorted(lines, key=self._innocence)
        yield self._first_round(target, ranked, gaps)
        yield (edit for line in ranked for edit in wrong_registers(line, [0, *gaps.registers]))
        yield (
            edit
            for edits in (gaps.copies(), gaps.calls(self._helpers), gaps.steps_after_use())
            for edit in edits
        )

    def _first_round(self, target: Probe, lines: Sequence[Line], gaps: Gaps) -> Iterator[Edit]:
        yield from gaps.steps()
        yield from gaps.results()
        labels = sorted(self._listing.code.labels)
        for line in lines:
            own = self._listing.span_of(line) if line.target is not None else range(0)
            yield from likely_slips(
                line, [label for label in labels if label in own], target.results.values()
            )
        yield from gaps.stores()

    def _innocence(self, line: Line) -> float:
        """A line that failing cases run, and passing ones do not, is tried first (Ochiai's measure)."""
        failing = sum(line.address in probe.times_run for probe in self._failing)
        passing = sum(line.address in probe.times_run for probe in self._guards)
        return -(failing**2) / (failing + passing)


def _worth(repair: Repair) -> tuple[int, float]:
    return len(repair.mended), repair.edit.likelihood
