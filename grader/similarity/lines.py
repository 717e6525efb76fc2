"""Which lines of two submissions match."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.similarity.corpus import Match
from grader.similarity.traits import VIEWS, Trait
from grader.support.location import Location

_MOST_MATCHES, _LEAST_EVIDENCE = 30, 3


class Seen(NamedTuple):
    """Two submissions in one view."""

    traits: tuple[Sequence[Trait], Sequence[Trait]]
    matches: Sequence[Match]
    common: Collection[int]


def matching_lines(by_view: Sequence[Seen]) -> tuple[dict[Location, int], dict[Location, int]]:
    """For each side, the lines that have a trait of the matching function's, with that match's number."""
    evidence: dict[tuple[int, int], float] = defaultdict(float)
    for view, seen in zip(VIEWS, by_view, strict=True):
        for match in seen.matches:
            evidence[match.own, match.other] += view.evidence(match.weight, match.share)
    strongest = sorted(evidence, key=lambda functions: -evidence[functions])[:_MOST_MATCHES]

    found: tuple[dict[Location, int], dict[Location, int]] = {}, {}
    number = 0
    for functions in strongest:
        if evidence[functions] < _LEAST_EVIDENCE:
            break
        fresh = [new - old.keys() for new, old in zip(_lines_of(functions, by_view), found, strict=True)]
        if all(fresh):
            number += 1
            for lines, new in zip(found, fresh, strict=True):
                lines.update(dict.fromkeys(sorted(new), number))
    return found


def _lines_of(functions: tuple[int, int], by_view: Sequence[Seen]) -> list[set[Location]]:
    """For each side, those that match in any view."""
    lines: list[set[Location]] = [set(), set()]
    for seen in by_view:
        sides = [
            [trait for trait in traits if trait.function == function and trait.key not in seen.common]
            for traits, function in zip(seen.traits, functions, strict=True)
        ]
        shared = {trait.key for trait in sides[0]} & {trait.key for trait in sides[1]}
        for own, traits in zip(lines, sides, strict=True):
            own |= _mostly_shared(traits, shared)
    return lines


def _mostly_shared(traits: Sequence[Trait], shared: Collection[int]) -> set[Location]:
    """One trait among a line's many is chance."""
    totals = Counter(trait.at for trait in traits)
    hits = Counter(trait.at for trait in traits if trait.key in shared)
    return {line for line, count in hits.items() if 2 * count >= totals[line]}
