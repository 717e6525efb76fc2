"""What an audit finds out about a suite. A line of source is given as `file:number: code`."""

from collections.abc import Mapping
from typing import NamedTuple


class Gap(NamedTuple):
    """A line of the model solution that the cases do not try in full."""

    line: str
    never: str
    """What never happens to it, such as `reached` or `taken`."""


class Coverage(NamedTuple):
    """How much of the model solution the cases run."""

    lines: int
    lines_reached: int
    ways: int
    """Out of branches: two for each."""
    ways_taken: int
    gaps: list[Gap]


class Tally(NamedTuple):
    """Of some mutants, how many the cases catch."""

    killed: int
    total: int


class Kills(NamedTuple):
    """How the cases do against small slips in the model solution."""

    by_kind: dict[str, Tally]

    @property
    def overall(self) -> Tally:
        """Of every kind together."""
        tallies = self.by_kind.values()
        return Tally(sum(tally.killed for tally in tallies), sum(tally.total for tally in tallies))


class FreshCase(NamedTuple):
    """A case that the suite lacks."""

    id: str
    part: str
    given: Mapping[str, object]
    """As a case file would have it."""


class Dispute(NamedTuple):
    """The model solution fails on fresh inputs, so either it or the reference is wrong."""

    inputs: int
    example: FreshCase
    fault: str


class Survivor(NamedTuple):
    """A mutant that passes every case."""

    line: str
    code: str
    """What that line became."""
    kind: str
    killer: FreshCase | None
    """A fresh input that it fails."""
    is_unsearched: bool
    """A part for which no inputs can be made runs its line."""


class Search(NamedTuple):
    """What came of trying fresh inputs on the model solution and on the survivors."""

    parts_left_out: list[str]
    """Those for which no inputs can be made."""
    inputs: int | None
    """How many were tried, or None if there was no search."""
    dispute: Dispute | None
    survivors: list[Survivor]

    @property
    def killers(self) -> list[FreshCase]:
        """One for each survivor that is shown to be wrong."""
        return [survivor.killer for survivor in self.survivors if survivor.killer]
