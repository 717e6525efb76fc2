"""Which lines of two submissions match."""

from collections import Counter
from collections.abc import Collection, Sequence

from grader.similarity.corpus import Match
from grader.similarity.traits import Trait
from grader.support.location import Location

_MOST_MATCHES, _WEAKEST_SHARE, _LEAST_EVIDENCE = 30, 0.1, 1


def matching_lines(
    own: Sequence[Trait], other: Sequence[Trait], matches: Sequence[Match], common: Collection[int]
) -> tuple[dict[Location, int], dict[Location, int]]:
    """For each side, the lines that have a trait of the matching function's, with that match's number."""
    worthwhile = [one for one in matches if one.share >= _WEAKEST_SHARE and one.evidence >= _LEAST_EVIDENCE]
    found: tuple[dict[Location, int], dict[Location, int]] = {}, {}
    number = 0
    for match in worthwhile[:_MOST_MATCHES]:
        sides = [
            [trait for trait in traits if trait.function == function and trait.key not in common]
            for traits, function in ((own, match.own), (other, match.other))
        ]
        shared = {trait.key for trait in sides[0]} & {trait.key for trait in sides[1]}
        fresh = [_lines(side, shared) - lines.keys() for side, lines in zip(sides, found, strict=True)]
        if all(fresh):
            number += 1
            for lines, new in zip(found, fresh, strict=True):
                lines.update(dict.fromkeys(sorted(new), number))
    return found


def _lines(traits: Sequence[Trait], shared: Collection[int]) -> set[Location]:
    """One trait among a line's many is chance."""
    totals, hits = (
        Counter(trait.at for trait in traits),
        Counter(trait.at for trait in traits if trait.key in shared),
    )
    return {line for line, count in hits.items() if 3 * count >= totals[line]}
