"""A submission's instructions and labels, with its macros and `.eqv` names written out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from grader.mips.tokens import tokenize
from grader.support.location import Location

_MOST_STATEMENTS, _DEEPEST, _MOST_WORDS = 50_000, 5, 40
_BRACKETS = ("(", ")")


class Statement(NamedTuple):
    """A label has no `name`. What comes from a macro is `at` its call."""

    name: str
    operands: list[str]
    at: Location


_Line = tuple[list[str], Location]


class _Macro(NamedTuple):
    parameters: list[str]
    body: list[list[str]]


def statements_in(sources: Mapping[str, str]) -> list[Statement]:
    """A definition in any of the files counts for all of them."""
    expander = _Expander()
    lines = [line for file, text in sources.items() for line in expander.read(file, text)]
    expanded = (one for words, at in lines for one in expander.expand(words, at, 0))
    return _with_own_labels(list(islice(expanded, _MOST_STATEMENTS)))


def _with_own_labels(statements: list[Statement]) -> list[Statement]:
    """Where several files have one label, as an old version of the work does, each means its own."""
    defined = {(one.operands[0], one.at.file) for one in statements if not one.name}
    files = Counter(label for label, _ in defined)
    renamed = {(label, file): f"{label} in {file}" for label, file in defined if files[label] > 1}
    if not renamed:
        return statements
    return [
        one._replace(operands=[renamed.get((word, one.at.file), word) for word in one.operands])
        for one in statements
    ]


class _Expander:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}
        self._macros: dict[tuple[str, int], _Macro] = {}
        self._calls = count()

    def read(self, file: str, text: str) -> Iterator[_Line]:
        """Takes in the definitions, and yields the other lines. A macro that is never closed is code."""
        heading: list[str] = []
        body: list[_Line] = []
        for number, line in enumerate(text.split("\n"), start=1):
            words = tokenize(line)[:_MOST_WORDS]
            first = words[0].lower() if words else ""
            if first == ".macro" and words[1:]:
                yield from body
                heading, body = words[1:], []
            elif first == ".end_macro" and heading:
                parameters = [word for word in heading[1:] if word not in _BRACKETS]
                self._macros[heading[0], len(parameters)] = _Macro(parameters, [own for own, _ in body])
                heading, body = [], []
            elif first == ".eqv" and words[2:]:
                self._names[words[1]] = words[2:]
            elif words[1:2] == ["="]:
                self._names[words[0]] = words[2:]
            elif heading:
                body.append((words, Location(file, number)))
            elif words:
                yield words, Location(file, number)
        yield from body

    def expand(self, words: list[str], at: Location, depth: int) -> Iterator[Statement]:
        for _ in range(_DEEPEST):
            if self._names.keys().isdisjoint(words):
                break
            words = [new for word in words for new in self._names.get(word, (word,))][:_MOST_WORDS]
        while words[1:2] == [":"]:
            yield Statement("", words[:1], at)
            words = words[2:]
        if not words or words[0].startswith("."):
            return
        arguments = [word for word in words[1:] if word not in _BRACKETS]
        macro = self._macros.get((words[0], len(arguments)))
        if macro and depth < _DEEPEST and next(self._calls) < _MOST_STATEMENTS:
            yield from self._called(macro, arguments, at, depth)
        else:
            yield Statement(words[0].lower(), words[1:], at)

    def _called(
        self, macro: _Macro, arguments: Sequence[str], at: Location, depth: int
    ) -> Iterator[Statement]:
        call = next(self._calls)
        given = {words[0]: f"{words[0]}_M{call}" for words in macro.body if words[1:2] == [":"]}
        given |= zip(macro.parameters, arguments, strict=True)
        for words in macro.body:
            yield from self.expand([given.get(word, word) for word in words], at, depth + 1)
