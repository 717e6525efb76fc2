"""A part that runs the whole program, and judges what it prints."""

import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Written
from grader.layout.files import read_data_file
from grader.layout.function import Function
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.numbers import Word
from grader.layout.pointers import Variable
from grader.layout.raw import Raw, as_items, as_text
from grader.results.drawing import Cell, Drawing, draw_text
from grader.support.output import COMPARISONS, Comparison, is_comparison
from grader.support.text import decode_text

Checker = Callable[[str, list[str], str], str | None]
"""Takes standard input, the arguments and the output. Says what is wrong, or returns None."""


class Text(Scalar):
    """A program's input or output, which is never in memory."""

    is_passed = False

    def parse(self, written: Written, folder: Path) -> Any:
        """Any string, as it is, or `{file: PATH}`, whose line ends become LF."""
        if isinstance(written, dict) and list(written) == ["file"]:
            return decode_text(read_data_file(written["file"], folder))
        if not isinstance(written, str):
            raise NotationError(
                "expected text, or {file: PATH}. For several lines, write `|` and indent them below it"
            )
        return written

    def encode(self, value: Any) -> Raw:
        """The string itself."""
        if not isinstance(value, str):
            raise TypeError(f"expected a str, not {value!r}")
        return value

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Nothing goes in memory."""
        return []

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Always raises TypeError. Output is judged by the program's `compare`."""
        raise TypeError("a program's text has no place in memory")

    def draw(self, raw: Raw) -> Drawing:
        """Line by line."""
        return draw_text(as_text(raw))


class CommandLine(Text):
    """A program's arguments, without its own name."""

    def parse(self, written: Written, folder: Path) -> Any:
        """A list of ASCII words, or one string that is split as a shell would split it."""
        try:
            words = shlex.split(written) if isinstance(written, str) else written
        except ValueError as error:
            raise NotationError(f"{str(error).lower()}. Write the arguments as a list") from None
        if not isinstance(words, list) or not all(isinstance(word, str) and word.isascii() for word in words):
            raise NotationError("expected ASCII words, with spaces between them or in a list")
        return list(words)

    def encode(self, value: Any) -> Raw:
        """A copy of the list, since the rule may change its own."""
        return list(value)

    def draw(self, raw: Raw) -> Drawing:
        """Each word is quoted as a shell would need it."""
        return Drawing.row(*(Cell(shlex.quote(word)) for word in command_words(raw)))


def command_words(raw: Raw) -> list[str]:
    """The words of a CommandLine's raw value, in a new list that a checker is free to change."""
    return [as_text(word) for word in as_items(raw)]


class ExitCode(Word):
    """None when the reference gives none, and so any will do."""

    def encode(self, value: Any) -> Raw:
        """None stays None."""
        return None if value is None else super().encode(value)

    def draw(self, raw: Raw) -> Drawing:
        """None is shown as `any`."""
        return Drawing.row(Cell("any")) if raw is None else super().draw(raw)


class WholeProgram(Function):
    """A program that is run from its start, and judged by what it prints.

    :param rule: Takes standard input and the list of arguments. Returns the output, or that and an exit code.
    :param compare: "exact", "pattern" if the rule returns a regular expression, a Checker, or any of
        "spacing", "case", "numbers" and "prompts", with spaces between them.
    :param requires: Takes the rule's arguments, and raises ValueError for inputs that are left open.
    :param start: The label at which it starts, or None for the first instruction.
    :param variables: A Variable for each name. The rule takes their values after its other arguments.

    Example::

        def add(stdin, arguments):
            return str(sum(map(int, stdin.split())))

        WholeProgram(add, compare="spacing")
    """

    def __init__(
        self,
        rule: Callable[..., Any],
        compare: Comparison | Checker = "exact",
        requires: Callable[..., None] | None = None,
        start: str | None = None,
        variables: Mapping[str, Variable] | None = None,
    ) -> None:
        if not callable(compare) and not is_comparison(compare):
            raise TypeError(f"compare is one of {', '.join(COMPARISONS)}, or a function, not {compare!r}")
        self.compare, self.start = compare, start
        arguments = {"stdin": Text(), "arguments": CommandLine(), **(variables or {})}
        super().__init__(rule, arguments, [Text(), ExitCode()], requires)

    @property
    def defaults(self) -> dict[str, Any]:
        """No input, and no arguments."""
        return {"stdin": "", "arguments": []}

    def results_of(self, outcome: Any) -> list[Any]:
        """The output and the exit code, which is None if the rule returns only a string."""
        return [outcome, None] if isinstance(outcome, str) else super().results_of(outcome)
