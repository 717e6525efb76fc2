"""Scores the pairs that could be alike, and decides which stand out from their class."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.similarity.corpus import Corpus
from grader.similarity.flow import leader_of
from grader.similarity.traits import WORDING

_ALL_PAIRS_UP_TO, _NEIGHBOURS = 60, 6
_FEWEST_TO_GO_BY, _FEWEST_FOR_QUARTILES = 4, 30

# These are judgement, tried with benchmarks/similarity.py. A line that only two have weighs about 3.
_ENOUGH_EVIDENCE, _SMALL_SUBMISSION = 90, 30
_TIMES_THE_USUAL, _LOWEST_THRESHOLD, _HIGHEST_THRESHOLD = 3, 0.08, 0.7
_NEAR_IDENTICAL, _FAMILY_OVERLAP, _VERBATIM, _ENOUGH_IF_WHOLE = 0.5, 0.5, 0.85, 25
_MANY_LINKS = 4

Two = tuple[int, int]
"""The lower index first."""


class Scored(NamedTuple):
    """How alike two submissions are, in the view in which they are most so."""

    score: float
    evidence: float
    """The weight of what they share, whatever their sizes."""
    view: int
    overlap: float
    """The share of the larger one's weight that both have."""
    is_verbatim: bool = False
    """They are written alike throughout, but for names and layout. Then less evidence will do."""


def _best(in_views: Sequence[Scored]) -> Scored:
    wording = in_views[WORDING]
    return max(in_views)._replace(
        is_verbatim=wording.overlap >= _VERBATIM and wording.evidence >= _ENOUGH_IF_WHOLE
    )


class Ranking:
    """The first `class_size` submissions are the class. Those in one of the `teams` are no pair."""

    def __init__(self, views: Sequence[Corpus], class_size: int, teams: Iterable[Collection[int]]) -> None:
        self._views, self._size = views, views[0].size
        partners = {(one, other) for team in teams for one in team for other in team if one < other}
        candidates = self._candidates()
        families = _linked(self._size, [*self._twins(candidates), *partners])
        for view in views:
            view.weigh(families)
        scores = self._scores(candidates)
        self.pairs = {two: one for two, one in scores.items() if two[0] < class_size and two not in partners}
        self.threshold = _standing_out(scores, families)

    def _twins(self, candidates: Mapping[int, Collection[int]]) -> list[Two]:
        """They are found before traits are weighed, since a source that many have copied is not rare."""
        scores = self._scores(candidates)
        threshold = max(_NEAR_IDENTICAL, _standing_out(scores, range(self._size)))
        twins = [
            two
            for two, one in scores.items()
            if one.is_verbatim or (one.score >= threshold and one.evidence >= _ENOUGH_EVIDENCE)
        ]
        # Many copies raise that threshold themselves. So a looser likeness will do, if it links many.
        loose = [
            two
            for two, one in scores.items()
            if one.overlap >= _FAMILY_OVERLAP and one.evidence >= _ENOUGH_IF_WHOLE
        ]
        links = Counter(member for two in loose for member in two)
        return twins + [two for two in loose if min(links[member] for member in two) >= _MANY_LINKS]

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
        return {
            (own, other): _best(in_views)
            for own, others in candidates.items()
            for other, *in_views in zip(
                others, *(self._scored(view, own, others) for view in range(len(self._views))), strict=True
            )
        }

    def _scored(self, view: int, own: int, others: Iterable[int]) -> Iterator[Scored]:
        corpus = self._views[view]
        for other, matches in corpus.matches(own, others):
            evidence = sum(match.evidence for match in matches)
            smaller, larger = sorted((corpus.weight_of(own), corpus.weight_of(other)))
            overlap = sum(match.weight for match in matches) / (larger or 1)
            yield Scored(min(evidence / (smaller + _SMALL_SUBMISSION), 1), evidence, view, overlap)

    def score(self, two: Two) -> Scored:
        """Of any two, even if they were too unlike to be ranked."""
        return self._scores({two[0]: [two[1]]})[two]

    def is_flagged(self, scored: Scored) -> bool:
        """It stands out, and has enough in common to mean something."""
        has_enough = scored.evidence >= _ENOUGH_EVIDENCE or scored.is_verbatim
        return scored.score >= self.threshold and has_enough

    def clusters(self) -> list[list[int]]:
        """Three or more that flagged pairs link, the largest first."""
        flagged = [two for two, scored in self.pairs.items() if self.is_flagged(scored)]
        members = defaultdict(list)
        for submission, leader in enumerate(_linked(self._size, flagged)):
            members[leader].append(submission)
        return sorted((group for group in members.values() if len(group) > 2), key=len, reverse=True)


def _linked(size: int, links: Iterable[Two]) -> list[int]:
    """For each submission, one that stands for all that it is linked with."""
    leaders = list(range(size))
    for one, other in links:
        leaders[leader_of(leaders, one)] = leader_of(leaders, other)
    return [leader_of(leaders, one) for one in range(size)]


def _standing_out(pairs: Mapping[Two, Scored], families: Sequence[int]) -> float:
    """Well above how close honest work comes. Each family's nearest outsider shows that."""
    nearest: dict[int, float] = defaultdict(float)
    for (one, other), scored in pairs.items():
        if families[one] != families[other]:
            for member in (one, other):
                nearest[families[member]] = max(nearest[families[member]], scored.score)
    scores = [score for score in nearest.values() if score]
    if len(scores) < _FEWEST_TO_GO_BY:
        return _NEAR_IDENTICAL
    lower, usual, upper = statistics.quantiles(scores)
    threshold = _TIMES_THE_USUAL * usual
    if len(scores) >= _FEWEST_FOR_QUARTILES:  # a larger class has more chances of a coincidence
        threshold = max(threshold, upper * (upper / lower) ** 1.5)  # Tukey's fence, in logarithms
    return min(max(threshold, _LOWEST_THRESHOLD), _HIGHEST_THRESHOLD)
