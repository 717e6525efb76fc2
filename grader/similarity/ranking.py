"""Scores the pairs that could be alike, and decides which stand out from their class."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.similarity.corpus import Corpus
from grader.similarity.disjoint_sets import DisjointSets
from grader.similarity.traits import MEANING, VIEWS, WORDING

_ALL_PAIRS_UP_TO, _NEIGHBOURS = 60, 6
_FEWEST_TO_GO_BY = 4

# These are fitted to the trials of benchmarks/similarity.py.
_SMALL_SUBMISSION, _ENOUGH, _ENOUGH_IF_WHOLE = 50, 85, 25
_SHORTEST = 60
_TIMES_THE_USUAL, _LOWEST_THRESHOLD, _THRESHOLD_AMONG_FEW, _HIGHEST_THRESHOLD = 3, 0.1, 0.7, 1.2
_WHOLE, _NEARLY_ALL, _MUCH, _MANY_LINKS = 0.9, 0.8, 0.65, 3

Two = tuple[int, int]
"""The lower index first."""


def as_score(likeness: float) -> float:
    """From 0 to 1."""
    return 1 - math.exp(-likeness)


class Scored(NamedTuple):
    """How alike two submissions are, in all the views together."""

    likeness: float
    """It grows with the share of the smaller one that the other has too."""
    evidence: float
    """The weight of what they share, whatever their sizes."""
    overlaps: tuple[float, ...]
    """By view, the share of the larger one's weight that both have."""
    length: int
    """Of the shorter one, in traits of meaning. A line has about three."""

    @property
    def substance(self) -> float:
        """A few functions of a long program may have as much as the whole of a short one."""
        return self.likeness * self.evidence

    @property
    def has_enough(self) -> bool:
        """To mean something. Less will do if they do the same, or are spelled the same, throughout."""
        if self.length < _SHORTEST:
            return False
        is_whole = max(self.overlaps[MEANING], self.overlaps[WORDING]) >= _WHOLE
        return self.substance >= (_ENOUGH_IF_WHOLE if is_whole else _ENOUGH)


class Ranking:
    """The first `class_size` submissions are the class. Those in one of the `teams` are no pair."""

    def __init__(self, views: Sequence[Corpus], class_size: int, teams: Iterable[Collection[int]]) -> None:
        self._views, self._size = views, views[0].size
        partners = {(one, other) for team in teams for one in team for other in team if one < other}
        candidates = self._candidates()
        families = _linked(self._size, [*self._relatives(candidates), *partners])
        for view in views:
            view.weigh(families)
        scores = self._scores(candidates)
        self.pairs = {two: one for two, one in scores.items() if two[0] < class_size and two not in partners}
        self.threshold = _standing_out(scores, families)
        """Of likeness."""

    def _relatives(self, candidates: Mapping[int, Collection[int]]) -> list[Two]:
        """They are found before traits are weighed, since a source that many have copied is not rare."""
        close = {
            two: one.overlaps[MEANING]
            for two, one in self._scores(candidates).items()
            if one.overlaps[MEANING] >= _MUCH and one.substance >= _ENOUGH_IF_WHOLE
        }
        links = Counter(member for two in close for member in two)
        return [
            two
            for two, overlap in close.items()
            if overlap >= _WHOLE or min(links[member] for member in two) >= _MANY_LINKS
        ]

    def _candidates(self) -> dict[int, set[int]]:
        """By the lower index of each pair."""
        if self._size <= _ALL_PAIRS_UP_TO:
            return {own: set(range(own + 1, self._size)) for own in range(self._size)}
        candidates = defaultdict(set)
        for view in self._views:
            for own in range(self._size):
                for other in view.neighbours(own, _NEIGHBOURS):
                    candidates[min(own, other)].add(max(own, other))
        return candidates

    def _scores(self, candidates: Mapping[int, Collection[int]]) -> dict[Two, Scored]:
        scores, lengths = {}, self._views[MEANING].lengths
        for own, others in candidates.items():
            by_view = [self._scored(view, own, others) for view in range(len(VIEWS))]
            for other, *parts in zip(others, *by_view, strict=True):
                likenesses, evidence, overlaps = zip(*parts, strict=True)
                length = min(lengths[own], lengths[other])
                scores[own, other] = Scored(sum(likenesses), sum(evidence), overlaps, length)
        return scores

    def _scored(self, view: int, own: int, others: Iterable[int]) -> Iterator[tuple[float, float, float]]:
        """With each of the others: the likeness, the evidence and the overlap in one view."""
        corpus = self._views[view]
        for other, matches in corpus.matches(own, others):
            evidence = sum(VIEWS[view].evidence(match.weight, match.share) for match in matches)
            smaller, larger = sorted((corpus.totals[own], corpus.totals[other]))
            overlap = sum(match.weight for match in matches) / (larger or 1)
            yield evidence / (smaller + _SMALL_SUBMISSION), evidence, overlap

    def score(self, two: Two) -> Scored:
        """Of any two, even if they were too unlike to be ranked."""
        return self._scores({two[0]: [two[1]]})[two]

    def is_flagged(self, scored: Scored) -> bool:
        """It stands out, and has enough in common to mean something."""
        return scored.likeness >= self.threshold and scored.has_enough

    def is_short(self, scored: Scored) -> bool:
        """It stands out, and the two do nearly all the same, but that is too little to rule out chance."""
        is_alike = scored.likeness >= self.threshold and scored.overlaps[MEANING] >= _NEARLY_ALL
        return is_alike and not scored.has_enough

    def clusters(self) -> list[list[int]]:
        """Three or more that flagged pairs link, the largest first."""
        flagged = [two for two, scored in self.pairs.items() if self.is_flagged(scored)]
        members = defaultdict(list)
        for submission, leader in enumerate(_linked(self._size, flagged)):
            members[leader].append(submission)
        return sorted((group for group in members.values() if len(group) > 2), key=len, reverse=True)


def _linked(size: int, links: Iterable[Two]) -> list[int]:
    """For each submission, one that stands for all that it is linked with."""
    sets = DisjointSets(size)
    for one, other in links:
        sets.join(one, other)
    return list(map(sets.leader, range(size)))


def _standing_out(pairs: Mapping[Two, Scored], families: Sequence[int]) -> float:
    """Well above how close honest work comes. Each family's nearest outsider shows that."""
    nearest: dict[int, float] = defaultdict(float)
    for (one, other), scored in pairs.items():
        if families[one] != families[other]:
            for member in (one, other):
                nearest[families[member]] = max(nearest[families[member]], scored.likeness)
    likenesses = [likeness for likeness in nearest.values() if likeness]
    if len(likenesses) < _FEWEST_TO_GO_BY:
        return _THRESHOLD_AMONG_FEW
    threshold = _TIMES_THE_USUAL * statistics.median(likenesses)
    return min(max(threshold, _LOWEST_THRESHOLD), _HIGHEST_THRESHOLD)
