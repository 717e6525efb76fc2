"""A part that runs the whole program, and judges what it prints."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Written
from grader.layout.function import Function
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.numbers import Word
from grader.layout.raw import Raw, as_items, as_text
from grader.results.drawing import Cell, Drawing, draw_text
from grader.support.output import Comparison

Checker = Callable[[str, list[str], str], str | None]
"""Takes standard input, the arguments and the output. Says what is wrong, or returns None."""


class Text(Scalar):
    """It is never in memory."""

    def parse(self, written: Written, folder: Path) -> Any:
        if not isinstance(written, str):
            raise NotationError("expected text. For several lines, write `|` and indent them below it")
        return written

    def encode(self, value: Any) -> Raw:
        if not isinstance(value, str):
            raise TypeError(f"expected a str, not {value!r}")
        return value

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        raise TypeError("a program's text has no place in memory")

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        raise TypeError("a program's text has no place in memory")

    def draw(self, raw: Raw) -> Drawing:
        return draw_text(as_text(raw))


class CommandLine(Text):
    def parse(self, written: Written, folder: Path) -> Any:
        try:
            words = shlex.split(written) if isinstance(written, str) else written
        except ValueError as error:
            raise NotationError(f"{str(error).lower()}. Write the arguments as a list") from None
        if not isinstance(words, list) or not all(isinstance(word, str) and word.isascii() for word in words):
            raise NotationError("expected ASCII words, with spaces between them or in a list")
        return list(words)

    def encode(self, value: Any) -> Raw:
        return list(value)

    def draw(self, raw: Raw) -> Drawing:
        return Drawing.row(*(Cell(shlex.quote(word)) for word in command_words(raw)))


def command_words(raw: Raw) -> list[str]:
    """The words of a CommandLine's raw value, in a new list that a checker is free to change."""
    return [as_text(word) for word in as_items(raw)]


class ExitCode(Word):
    """None when the reference gives none, and so any will do."""

    def encode(self, value: Any) -> Raw:
        return None if value is None else super().encode(value)

    def draw(self, raw: Raw) -> Drawing:
        return Drawing.row(Cell("any")) if raw is None else super().draw(raw)


class WholeProgram(Function):
    """`rule` takes standard input and the arguments, and returns the output, or that and an exit code."""

    def __init__(
        self,
        rule: Callable[[str, list[str]], Any],
        compare: Comparison | Checker = "exact",
        requires: Callable[..., None] | None = None,
        start: str | None = None,
    ) -> None:
        if not callable(compare) and compare not in ("exact", "spacing", "pattern"):
            raise TypeError(f"compare is 'exact', 'spacing', 'pattern' or a function, not {compare!r}")
        self.compare, self.start = compare, start
        super().__init__(rule, {"stdin": Text(), "arguments": CommandLine()}, [Text(), ExitCode()], requires)

    @property
    def defaults(self) -> dict[str, Any]:
        return {"stdin": "", "arguments": []}

    def results_of(self, outcome: Any) -> list[Any]:
        return [outcome, None] if isinstance(outcome, str) else super().results_of(outcome)
