"""All the work that is compared, with each trait weighed by how few have it."""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import compress, pairwise, product
from typing import NamedTuple

from grader.similarity.traits import Trait

_SLICES = 32
_HOLDERS_ASKED = 6
_FEWEST_FOR_A_MAJORITY = 3
_TOO_LONG_FOR_ONE_WAY = 300
"""In traits. It is about a hundred lines."""
_MOST_FUNCTIONS = 4
"""A trait that more of a submission's functions have says nothing about which is which."""
_SMALL_FUNCTION = 4
"""One of about this weight can be matched by chance."""
_LEANING = 0.75
"""Towards the smaller of two functions. At 0.5 they would count alike."""
_MANY_WIDESPREAD, _TIMES_THE_REST = 100, 6

Place = tuple[int, ...]
"""The functions of one submission that have some trait."""


class Profile(NamedTuple):
    """One submission's distinct traits, in order, each with the index of its place."""

    keys: "array[int]"
    place_indexes: "array[int]"
    places: list[Place]


def profile_of(traits: Iterable[Trait]) -> Profile:
    """Packs a submission's traits into arrays, since a whole class of them must fit in memory."""
    functions: dict[int, Place] = {}
    for key, function, _ in traits:
        known = functions.get(key, ())
        if function not in known and len(known) < _MOST_FUNCTIONS:
            functions[key] = (*known, function)
    places = {place: index for index, place in enumerate(dict.fromkeys(functions.values()))}
    keys = sorted(functions)
    return Profile(array("q", keys), array("i", (places[functions[key]] for key in keys)), list(places))


class Match(NamedTuple):
    """A function of one submission, and the one in another that is most like it."""

    own: int
    other: int
    share: float
    """Of the two functions' weight, how much they have in common."""
    weight: float
    """Of what they have in common, less what counts for a closer match."""


class _Majority:
    """Long submissions that are identical have one vote, or enough copies would make a file ordinary."""

    def __init__(self, profiles: Sequence[Profile], class_size: int) -> None:
        self._voters = list(range(len(profiles)))
        firsts: dict[tuple[bool, int], int] = {}
        for number, profile in enumerate(profiles):
            if len(profile.keys) >= _TOO_LONG_FOR_ONE_WAY:
                self._voters[number] = firsts.setdefault(
                    (number < class_size, hash(profile.keys.tobytes())), number
                )
        self._class_size = class_size
        self._in_class = len(set(self._voters[:class_size]))
        self._archived = len(set(self._voters[class_size:]))

    def is_among(self, holders: Sequence[tuple[int, int]]) -> bool:
        """Archives decide only for a tiny class, or for what the class lacks, such as an old starter."""
        if len(holders) < _FEWEST_FOR_A_MAJORITY:  # most are, so this saves time
            return False
        voters = {self._voters[holder] for holder, _ in holders}
        in_class = sum(voter < self._class_size for voter in voters)
        archived = len(voters) - in_class
        is_most_of_class = in_class > self._in_class / 2
        if is_most_of_class and in_class >= _FEWEST_FOR_A_MAJORITY:
            return True
        is_most_of_archives = archived > self._archived / 2 and archived >= _FEWEST_FOR_A_MAJORITY
        return is_most_of_archives and (is_most_of_class or not in_class)


class Corpus:
    """In one view. Submissions are known by their indexes. The class's come before any from archives."""

    def __init__(self, profiles: Sequence[Profile], class_size: int, given: Collection[int]) -> None:
        self.size = len(profiles)
        self._holders: list[list[int]] = []
        """Of each trait that several have, and that counts. Those are numbered in this order."""
        self._traits = [array("i") for _ in profiles]
        self._place_indexes = [array("i") for _ in profiles]
        self._places = [profile.places for profile in profiles]
        self._unique = [Counter[int]() for _ in profiles]
        self.common, self._class_size = set(given), class_size
        self.lengths = [
            len(profile.keys) - len(self.common.intersection(profile.keys)) for profile in profiles
        ]
        """By submission, how many traits it has that were not given, however many others have them."""
        majority = _Majority(profiles, class_size)
        for key, holders in _holders_by_key(profiles):
            if key in self.common:
                continue
            if majority.is_among(holders):
                self.common.add(key)
            elif len(holders) == 1:
                self._unique[holders[0][0]][holders[0][1]] += 1
            else:
                for holder, place in holders:
                    self._traits[holder].append(len(self._holders))
                    self._place_indexes[holder].append(place)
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
        self._weights = weights
        self.totals: list[float] = []
        """By submission, the weight of all its traits that count."""
        self._sizes: list[dict[int, float]] = []
        for own, places in enumerate(self._places):
            by_place: dict[int, float] = defaultdict(float, self._unique[own])
            for trait, place in zip(self._traits[own], self._place_indexes[own], strict=True):
                by_place[place] += weights[trait]
            by_function: dict[int, float] = defaultdict(float)
            for place, weight in by_place.items():
                for function in places[place]:
                    by_function[function] += weight
            self.totals.append(sum(by_place.values()))
            self._sizes.append(by_function)

    def mostly_common(self) -> list[int]:
        """Those that have much of what is widespread, and little else. A few such are just conventional."""
        found = []
        for member in range(self._class_size):
            distinctive = self._distinctive(member)
            widespread = self.lengths[member] - distinctive
            if widespread >= _MANY_WIDESPREAD and widespread > _TIMES_THE_REST * distinctive:
                found.append(member)
        return found if len(found) > max(2, self._class_size / 3) else []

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

    def overlapping(self, own: int, others: Iterable[int], least: float) -> list[int]:
        """Those with which it shares at least that much of the larger one's traits. Weights play no part."""
        traits = set(self._traits[own])
        found = []
        for other in others:
            larger = max(self._distinctive(own), self._distinctive(other), 1)
            if len(traits.intersection(self._traits[other])) / larger >= least:
                found.append(other)
        return found

    def _distinctive(self, submission: int) -> int:
        return len(self._traits[submission]) + self._unique[submission].total()

    def matches(self, own: int, others: Iterable[int]) -> Iterator[tuple[int, list[Match]]]:
        """With each of the others."""
        places = dict(zip(self._traits[own], self._place_indexes[own], strict=True))
        for other in others:
            shared: dict[tuple[int, int], float] = defaultdict(float)
            traits = self._traits[other]
            placed = zip(traits, self._place_indexes[other], strict=True)
            for trait, theirs in compress(placed, map(places.__contains__, traits)):
                shared[places[trait], theirs] += self._weights[trait]
            yield other, self._matches_among(own, other, shared)

    def _matches_among(self, own: int, other: int, by_places: Mapping[tuple[int, int], float]) -> list[Match]:
        """A trait that several functions have counts once, for the two that are most alike."""
        shared = [
            (list(product(self._places[own][mine], self._places[other][theirs])), weight)
            for (mine, theirs), weight in by_places.items()
        ]
        in_common: dict[tuple[int, int], float] = defaultdict(float)
        for candidates, weight in shared:
            for functions in candidates:
                in_common[functions] += weight
        shares = {
            (mine, theirs): _share(weight, self._sizes[own][mine], self._sizes[other][theirs])
            for (mine, theirs), weight in in_common.items()
        }
        credited: dict[tuple[int, int], float] = defaultdict(float)
        for candidates, weight in shared:
            credited[max(candidates, key=shares.__getitem__)] += weight
        return [Match(*functions, shares[functions], weight) for functions, weight in credited.items()]


def _share(in_common: float, one: float, other: float) -> float:
    """Mostly of the smaller, since a disguise adds more than it takes away."""
    smaller, larger = min(one, other), max(one, other)
    return in_common / (math.pow(smaller, _LEANING) * math.pow(larger, 1 - _LEANING) + _SMALL_FUNCTION)


def _holders_by_key(profiles: Sequence[Profile]) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """A slice of the keys at a time, since most are one submission's alone, and would fill the memory."""
    bounds = [-(1 << 63) + (index << 64) // _SLICES for index in range(_SLICES + 1)]
    for low, high in pairwise(bounds):
        holders = defaultdict(list)
        for number, (keys, places, _) in enumerate(profiles):
            for index in range(bisect_left(keys, low), bisect_left(keys, high)):
                holders[keys[index]].append((number, places[index]))
        yield from holders.items()
