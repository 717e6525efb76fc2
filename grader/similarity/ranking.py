"""Scores the pairs that could be alike, and decides which stand out from their class."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.similarity.corpus import Corpus, Match
from grader.similarity.flow import leader_of

_ALL_PAIRS_UP_TO, _NEIGHBOURS = 60, 10

Two = tuple[int, int]
"""The lower index first."""

FAMILY, ENOUGH, FLOOR, TIMES, SPREADS, LEAST, PART = 0.35, 40, 60, 3, 1.0, 0.02, 0.0


class Scored(NamedTuple):
    """How alike two submissions are."""

    score: float
    evidence: float
    """The weight of what they share, whatever their sizes."""


class Ranking:
    """The first `class_size` submissions are the class. Those in one of the `teams` are no pair."""

    def __init__(self, corpus: Corpus, class_size: int, teams: Iterable[Collection[int]]) -> None:
        self._corpus = corpus
        partners = {(one, other) for team in teams for one in team for other in team if one < other}
        first = self._score_all()
        twins = [two for two, scored in first.items() if scored.score >= FAMILY and scored.evidence >= ENOUGH]
        families = _linked(corpus.size, [*twins, *partners])
        if twins or partners:
            corpus.weigh(families)
            first = self._score_all()
        self.pairs = {
            two: scored for two, scored in first.items() if two[0] < class_size and two not in partners
        }
        self.threshold = _standing_out(first, families, class_size)

    def _score_all(self) -> dict[Two, Scored]:
        corpus, candidates = self._corpus, defaultdict(set)
        for own in range(corpus.size):
            others = range(own) if corpus.size <= _ALL_PAIRS_UP_TO else corpus.neighbours(own, _NEIGHBOURS)
            for other in others:
                candidates[min(own, other)].add(max(own, other))
        return {
            (own, other): self._scored(own, other, matches)
            for own, others in candidates.items()
            for other, matches in corpus.matches(own, sorted(others))
        }

    def _scored(self, own: int, other: int, matches: Sequence[Match]) -> Scored:
        evidence = sum(match.evidence for match in matches)
        smaller = min(self._corpus.weight_of(own), self._corpus.weight_of(other))
        return Scored(min(evidence / (smaller + FLOOR), 1), evidence)

    def score(self, two: Two) -> Scored:
        """Of any two, even if they were too unlike to be ranked."""
        ((_, matches),) = self._corpus.matches(two[0], [two[1]])
        return self._scored(*two, matches)

    def is_flagged(self, scored: Scored) -> bool:
        """It stands out, and has enough in common to mean something."""
        return scored.score >= self.threshold and scored.evidence >= ENOUGH

    def clusters(self) -> list[list[int]]:
        """Three or more that flagged pairs link, the largest first."""
        flagged = [two for two, scored in self.pairs.items() if self.is_flagged(scored)]
        members = defaultdict(list)
        for submission, leader in enumerate(_linked(self._corpus.size, flagged)):
            members[leader].append(submission)
        return sorted((group for group in members.values() if len(group) > 2), key=len, reverse=True)


def _linked(size: int, links: Iterable[Two]) -> list[int]:
    """For each submission, one that stands for all that it is linked with."""
    leaders = list(range(size))
    for one, other in links:
        leaders[leader_of(leaders, one)] = leader_of(leaders, other)
    return [leader_of(leaders, one) for one in range(size)]


def _standing_out(pairs: Mapping[Two, Scored], families: Sequence[int], class_size: int) -> float:
    """Well above how close honest work comes. Each family's nearest outsider shows that."""
    nearest: dict[int, float] = defaultdict(float)
    for (one, other), scored in pairs.items():
        if families[one] != families[other]:
            for member in (one, other):
                nearest[families[member]] = max(nearest[families[member]], scored.score)
    scores = sorted(score for score in nearest.values() if score)
    if len(scores) < 4:
        return FAMILY
    usual = statistics.median(scores)
    return min(max(TIMES * usual, LEAST), 0.8)
