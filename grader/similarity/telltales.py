"""What persuades a person that two pieces of work are related, apart from their code."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.results.model import SubmissionResult
from grader.results.similarity import Telltale

_WORD = re.compile(r"[^\W\d_]+")
_FEWEST_WORDS, _SHORTEST_WORD, _MOST_OF_A_KIND = 4, 5, 8
_NEARLY, _ENDINGS = 0.85, ("s", "es", "d", "ed", "ing", "ly", "r", "er")


class Habits(NamedTuple):
    """One submission's. Each is in a form that layout does not change."""

    phrases: frozenset[str]
    words: frozenset[str]
    wrong_answers: frozenset[str] = frozenset()


def habits_in(prose: Iterable[str]) -> Habits:
    """From its comments and strings."""
    phrases, words = set(), set[str]()
    for text in prose:
        own = _WORD.findall(re.sub(r"\\[nt]", " ", text))
        words.update(word.lower() for word in own if len(word) >= _SHORTEST_WORD and word[1:].islower())
        if len(own) >= _FEWEST_WORDS:
            phrases.add(" ".join(text.strip('#/*" \t').split()))
    return Habits(frozenset(phrases), frozenset(words))


def wrong_answers_in(result: SubmissionResult) -> frozenset[str]:
    """A function that was never begun has given none."""
    cases = (case for part in result.parts if not part.is_blank for case in part.failures if case.was_run)
    return frozenset(f"{case.id}: {case.findings[0].message}" for case in cases)


class Telltales:
    """`given` are the habits of what staff handed out."""

    def __init__(self, habits: Sequence[Habits], given: Habits) -> None:
        self._habits, self._given = habits, given
        self._holders = [Counter(item for own in habits for item in own[kind]) for kind in range(len(given))]
        self._usual_words = [word for word, holders in self._holders[1].items() if holders > 2]

    def between(self, one: int, other: int, cluster: Collection[int]) -> Iterator[Telltale]:
        """Those that hardly anyone outside the two's `cluster` has."""
        most = max(len(cluster), 2) + len(self._habits) // 100
        phrases, words, wrong_answers = (
            sorted(
                (item for item in (own & theirs) - given if holders[item] <= most),
                key=lambda item: (-len(item), item),
            )
            for own, theirs, given, holders in zip(
                self._habits[one], self._habits[other], self._given, self._holders, strict=True
            )
        )
        for phrase in phrases[:_MOST_OF_A_KIND]:
            yield Telltale("The same words", phrase, self._holders[0][phrase])
        for word in words[: 4 * _MOST_OF_A_KIND]:
            if usual := self._misspelt(word):
                yield Telltale(
                    "The same odd spelling", f"{word}, where others write {usual}", self._holders[1][word]
                )
        for answer in wrong_answers[:_MOST_OF_A_KIND]:
            yield Telltale("The same wrong answer", answer, self._holders[2][answer])

    def _misspelt(self, word: str) -> str | None:
        """The class is the dictionary, so that any language will do."""
        holders = self._holders[1]
        alike = (one for one in self._usual_words if one[0] == word[0] and holders[one] > holders[word])
        for usual in difflib.get_close_matches(word, list(alike), 1, _NEARLY):
            if _stems(word).isdisjoint(_stems(usual)):
                return usual
        return None


def _stems(word: str) -> set[str]:
    return {word.removesuffix(ending).removesuffix("e") for ending in _ENDINGS}
