"""How alike two submissions are, and whether that could be chance.

A *trait* is one small fact about some code, and its *holders* are the submissions that have it. A *family*
is near-identical work, which counts as one holder. Only a *cluster*, which flagged pairs link, is reported.

A trait's *weight* is 1 if only two have it, and falls as more do. Two functions' *share* is how much of
their weight they have in common. Their *evidence* is that common weight, reduced as the share falls. A
pair's *likeness* is its evidence over the smaller one's weight. Its *substance* is likeness times evidence.

For example, take two programs of weight 450 in the view of meaning. If one function of weight 100 is the
same in both, its share is 0.96, the evidence 92, the likeness 0.18 and the substance 17. The other views
add to the evidence and the likeness.

The constants are fitted to the trials of benchmarks/similarity.py. Run those after changing one.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grader.similarity.corpus import Corpus
from grader.similarity.traits import MEANING, VIEWS, WORDING, View

_SMALL_SUBMISSION = 50
"""It is added to a submission's weight, so that a few lines cannot make a high likeness."""
_ENOUGH_SUBSTANCE = 85
"""The closest independent pair in the sets that it was fitted to has 71."""
_SOME_SUBSTANCE = 25
"""Few independent pairs reach it, and none that is alike throughout."""
_FEWEST_TRAITS = 60
"""About twenty lines."""
_WHOLE_OVERLAP = 0.9
"""A disguise of a whole program leaves more of its meaning than this."""


def as_score(likeness: float) -> float:
    """From 0 to 1."""
    return 1 - math.exp(-likeness)


class Scored(NamedTuple):
    """One pair, in all the views together."""

    likeness: float
    evidence: float
    overlaps: tuple[float, ...]
    """By view, how much of the larger one's weight both have."""
    length: int
    """How many traits of meaning the shorter one has, besides the starter's."""

    @property
    def substance(self) -> float:
        """A few functions of a long program may have as much as the whole of a short one."""
        return self.likeness * self.evidence

    @property
    def has_some_substance(self) -> bool:
        """Whether it has more than most independent pairs."""
        return self.substance >= _SOME_SUBSTANCE

    @property
    def does_the_same(self) -> bool:
        """Whether nearly all of the larger one's meaning is in the other."""
        return self.overlaps[MEANING] >= _WHOLE_OVERLAP

    @property
    def is_worded_the_same(self) -> bool:
        """Whether nearly all of it is written the same, but for names and layout."""
        return self.overlaps[WORDING] >= _WHOLE_OVERLAP

    @property
    def rules_out_chance(self) -> bool:
        """Less substance will do if they are alike throughout."""
        if self.length < _FEWEST_TRAITS:
            return False
        if self.does_the_same or self.is_worded_the_same:
            return self.has_some_substance
        return self.substance >= _ENOUGH_SUBSTANCE


def scored_with(corpora: Sequence[Corpus], own: int, others: Collection[int]) -> Iterator[tuple[int, Scored]]:
    """One submission with each of the others. There is a corpus for each view."""
    lengths = corpora[MEANING].lengths
    by_view = [_in_view(corpus, view, own, others) for corpus, view in zip(corpora, VIEWS, strict=True)]
    for other, *parts in zip(others, *by_view, strict=True):
        likenesses, evidence, overlaps = zip(*parts, strict=True)
        yield other, Scored(sum(likenesses), sum(evidence), overlaps, min(lengths[own], lengths[other]))


def _in_view(
    corpus: Corpus, view: View, own: int, others: Collection[int]
) -> Iterator[tuple[float, float, float]]:
    """With each of the others: the likeness, the evidence and the overlap."""
    for other, matches in corpus.matches(own, others):
        evidence = sum(view.evidence(match.weight, match.share) for match in matches)
        smaller, larger = sorted((corpus.totals[own], corpus.totals[other]))
        overlap = sum(match.weight for match in matches) / (larger or 1)
        yield evidence / (smaller + _SMALL_SUBMISSION), evidence, overlap
