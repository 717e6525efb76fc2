"""What persuades a person that two pieces of work are related, apart from their code."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from grader.results.model import SubmissionResult
from grader.results.similarity import Telltale

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED_WORD = re.compile(r"[\u3040-\u9fff]{2}")
"""Chinese and Japanese have no spaces, and about two characters to a word."""
_FEWEST_WORDS, _SHORTEST_WORD = 4, 5
_VOWELS, _LONG_WORD = "aeiou", 7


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
        if len(own) + len(_UNSPACED_WORD.findall(text)) >= _FEWEST_WORDS:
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
        self._phrases = Counter(phrase for own in habits for phrase in own.phrases)
        self._words = Counter(word for own in habits for word in own.words)
        self._answers = Counter(answer for own in habits for answer in own.wrong_answers)

    def between(self, one: int, other: int, cluster: Collection[int]) -> Iterator[Telltale]:
        """Those that hardly anyone outside the two's `cluster` has."""
        most = max(len(cluster), 2) + len(self._habits) // 100
        own, theirs = self._habits[one], self._habits[other]

        def rare(items: Iterable[str], holders: Counter[str]) -> list[str]:
            return sorted(
                (item for item in items if holders[item] <= most), key=lambda item: (-len(item), item)
            )

        for phrase in rare((own.phrases & theirs.phrases) - self._given.phrases, self._phrases):
            yield Telltale("The same words", phrase, self._phrases[phrase])
        for word in rare((own.words & theirs.words) - self._given.words, self._words):
            usual = self._meant.get(word)
            if usual and self._words[usual] > self._words[word]:
                text = f"{word}, where others write {usual}"
                yield Telltale("The same odd spelling", text, self._words[word])
        for answer in rare(own.wrong_answers & theirs.wrong_answers, self._answers):
            yield Telltale("The same wrong answer", answer, self._answers[answer])

    @cached_property
    def _meant(self) -> dict[str, str]:
        """By slip, the word. The class is the dictionary, so that any language will do."""
        usual = sorted(
            (word for word, holders in self._words.items() if holders > 2),
            key=lambda word: (self._words[word], word),
        )
        return {slip: word for word in usual for slip in _slips(word) if slip in self._words and slip != word}


def _slips(word: str) -> Iterator[str]:
    """What a hand makes of it. A change near either end would more often make another word."""
    for place in range(1, len(word)):
        start, letter, rest = word[:place], word[place], word[place + 1 :]
        yield start + letter + letter + rest
        if rest:
            yield start + rest[0] + letter + rest[1:]
        if len(word) >= _LONG_WORD and place > 1 and len(rest) > 2:
            yield start + rest
            if letter in _VOWELS:
                yield from (start + vowel + rest for vowel in _VOWELS)
