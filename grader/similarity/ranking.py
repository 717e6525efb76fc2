"""Scores the pairs that could be alike, and decides which stand out from their class."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from grader.results.similarity import Verdict
from grader.similarity.corpus import Corpus
from grader.similarity.disjoint_sets import DisjointSets
from grader.similarity.likeness import Scored, scored_with
from grader.similarity.traits import MEANING

_ALL_PAIRS_UP_TO, _NEIGHBOURS = 60, 6
"""In a larger class, each is scored only with so many in each view, or the cost would be quadratic."""
_TIMES_THE_USUAL = 3
_LOWEST_THRESHOLD = 0.1
"""Free-form work has next to nothing in common, and three times that is still next to nothing."""
_HIGHEST_THRESHOLD = 1.2
"""A class that is full of copies must not hide them."""
_FEWEST_TO_GO_BY, _THRESHOLD_AMONG_FEW = 4, 0.7
_FAMILY_OVERLAP, _FAMILY_LINKS = 0.65, 3
"""Two that overlap by so much are related if each does with so many."""

Two = tuple[int, int]
"""The lower index first."""


class Ranking:
    """The first `class_size` submissions are the class. Those in one of the `teams` are no pair.

    At first every trait weighs 1, which is enough to find the families of near-identical work.
    Then the `views` themselves are weighed by rarity, and stay so for later matches.
    """

    def __init__(self, views: Sequence[Corpus], class_size: int, teams: Iterable[Collection[int]]) -> None:
        self._views, self._size, self._class_size = views, views[0].size, class_size
        self._partners = {(one, other) for team in teams for one in team for other in team if one < other}
        candidates = self._candidates()
        families = _linked(self._size, [*self._relatives(candidates), *self._partners])
        for view in views:
            view.weigh(families)
        scores = self._scores(candidates)
        self.pairs = {
            two: one for two, one in scores.items() if two[0] < class_size and two not in self._partners
        }
        self.threshold = _standing_out(scores, families)
        """The likeness that stands out in this class."""

    def _relatives(self, candidates: Mapping[int, Collection[int]]) -> list[Two]:
        """They are found before traits are weighed, since a source that many have copied is not rare."""
        overlapping = {
            own: self._views[MEANING].overlapping(own, others, _FAMILY_OVERLAP)
            for own, others in candidates.items()
        }
        close = {two: one for two, one in self._scores(overlapping).items() if one.has_some_substance}
        links = Counter(member for two in close for member in two)
        return [
            two
            for two, one in close.items()
            if one.does_the_same or min(links[member] for member in two) >= _FAMILY_LINKS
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
        return {
            (own, other): scored
            for own, others in candidates.items()
            for other, scored in scored_with(self._views, own, others)
        }

    def score(self, two: Two) -> Scored:
        """Of any two, even if they were too unlike to be ranked."""
        return self._scores({two[0]: [two[1]]})[two]

    def verdict(self, two: Two, scored: Scored) -> Verdict:
        """A pair is flagged if it stands out, and has too much in common for chance."""
        if two in self._partners:
            return Verdict.ONE_GROUP
        if two[0] >= self._class_size:
            return Verdict.ARCHIVED
        stands_out = scored.likeness >= self.threshold
        if stands_out and scored.rules_out_chance:
            return Verdict.FLAGGED
        if scored.does_the_same and (stands_out or scored.is_worded_the_same):
            return Verdict.SHORT
        if (stands_out and scored.has_some_substance) or scored.likeness >= 2 * self.threshold:
            return Verdict.WORTH_READING
        return Verdict.ORDINARY

    def clusters(self) -> list[list[int]]:
        """Three or more that flagged pairs link, the largest first."""
        flagged = [two for two, scored in self.pairs.items() if self.verdict(two, scored) is Verdict.FLAGGED]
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
