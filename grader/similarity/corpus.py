"""All the work that is compared, with each trait weighed by how few have it."""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.similarity.traits import Trait

_SLICES = 32
_HOLDERS_ASKED = 6
_SMALL_FUNCTION = 5
"""One of about this weight can be matched by chance."""
_MUCH, _TIMES_THE_REST = 100, 6


class Profile(NamedTuple):
    """One submission's distinct traits, in order, and the function that each was first seen in."""

    keys: "array[int]"
    functions: "array[int]"


def profile_of(traits: Iterable[Trait]) -> Profile:
    """It takes little memory."""
    functions: dict[int, int] = {}
    for trait in traits:
        functions.setdefault(trait.key, trait.function)
    keys = sorted(functions)
    return Profile(array("q", keys), array("i", map(functions.__getitem__, keys)))


class Match(NamedTuple):
    """A function of one submission, and the one in another that is most like it."""

    own: int
    other: int
    share: float
    """Of the two functions' weight, how much they have in common."""
    weight: float
    """Of all that they have in common."""

    @property
    def evidence(self) -> float:
        """Scattered likenesses count for little."""
        return self.weight * self.share


class Corpus:
    """In one view. Submissions are known by their indexes. The class's come before any from archives."""

    def __init__(self, profiles: Sequence[Profile], class_size: int, given: Collection[int]) -> None:
        self.size = len(profiles)
        self._holders: list[list[int]] = []
        """Of each trait that several have, and that counts. Those are numbered in this order."""
        self._traits = [array("i") for _ in profiles]
        self._functions = [array("i") for _ in profiles]
        self._unique = [Counter[int]() for _ in profiles]
        self.common = set(given)
        self._widespread = Counter[int]()
        """By member of the class, how many of its traits most have, though they were not given."""
        for key, holders in _holders_by_key(profiles):
            if key in self.common:
                continue
            in_class = bisect_left(holders, (class_size,))
            if in_class > max(2, class_size / 2) or len(holders) > max(3, self.size / 2):
                self.common.add(key)
                self._widespread.update(holder for holder, _ in holders[:in_class])
            elif len(holders) == 1:
                self._unique[holders[0][0]][holders[0][1]] += 1
            else:
                for holder, function in holders:
                    self._traits[holder].append(len(self._holders))
                    self._functions[holder].append(function)
                self._holders.append([holder for holder, _ in holders])
        self._use([1] * len(self._holders))

    def weigh(self, families: Sequence[int]) -> None:
        """By rarity. Near-identical work has one family, and counts once, so a much-copied source is rare."""
        total = max(len(set(families)), 1)

        def weight(holders: int) -> float:
            """1 for a trait that only two have, and near 0 for one that all have."""
            return (math.log((total + 1) / max(holders - 1, 1)) / math.log(total + 1)) ** 2

        by_holders = [weight(holders) for holders in range(total + 1)]
        self._use([by_holders[len({families[one] for one in holders})] for holders in self._holders])

    def _use(self, weights: Sequence[float]) -> None:
        self._weights, self._totals = weights, []
        for traits, functions, unique in zip(self._traits, self._functions, self._unique, strict=True):
            totals: dict[int, float] = defaultdict(float, unique)
            for trait, function in zip(traits, functions, strict=True):
                totals[function] += self._weights[trait]
            self._totals.append(totals)

    def weight_of(self, submission: int) -> float:
        """Of all its traits that count."""
        return sum(self._totals[submission].values())

    def mostly_common(self) -> list[int]:
        """Those that have much of what is widespread, and little else."""
        return [
            member
            for member, widespread in sorted(self._widespread.items())
            if widespread >= _MUCH
            and widespread > _TIMES_THE_REST * (len(self._traits[member]) + self._unique[member].total())
        ]

    def neighbours(self, submission: int, how_many: int) -> list[int]:
        """Those likeliest to resemble it. Each trait names only a few, so the cost is linear in the class."""
        votes: list[int] = []
        for trait in self._traits[submission]:
            holders = self._holders[trait]
            if len(holders) <= _HOLDERS_ASKED:
                votes += holders * (_HOLDERS_ASKED // (len(holders) - 1))
            else:
                place = bisect_left(holders, submission)
                votes += holders[max(0, place - _HOLDERS_ASKED // 2) : place + _HOLDERS_ASKED // 2]
        return [other for other, _ in Counter(votes).most_common(how_many + 1) if other != submission]

    def matches(self, own: int, others: Iterable[int]) -> Iterator[tuple[int, list[Match]]]:
        """With each of the others, the strongest first."""
        functions, weights = dict(zip(self._traits[own], self._functions[own], strict=True)), self._weights
        for other in others:
            shared: dict[tuple[int, int], float] = defaultdict(float)
            for trait, theirs in zip(self._traits[other], self._functions[other], strict=True):
                if trait in functions:
                    shared[functions[trait], theirs] += weights[trait]
            found = []
            for (mine, theirs), weight in shared.items():
                sizes = self._totals[own][mine], self._totals[other][theirs]
                share = weight / (math.sqrt(sizes[0] * sizes[1]) + _SMALL_FUNCTION)
                found.append(Match(mine, theirs, share, weight))
            yield other, sorted(found, key=lambda match: -match.evidence)


def _holders_by_key(profiles: Sequence[Profile]) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """A slice of the keys at a time, since most are one submission's alone, and would fill the memory."""
    bounds = [-(1 << 63) + (index << 64) // _SLICES for index in range(_SLICES + 1)]
    for low, high in pairwise(bounds):
        holders = defaultdict(list)
        for number, (keys, functions) in enumerate(profiles):
            for index in range(bisect_left(keys, low), bisect_left(keys, high)):
                holders[keys[index]].append((number, functions[index]))
        yield from holders.items()
