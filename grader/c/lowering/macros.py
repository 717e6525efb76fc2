"""Writes out a submission's own macros. Each line keeps its number."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_DEFINITION = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:\(([^)\n]*)\))?((?:\\\n|.)*)", re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/|//.*|/\*.*")
_PROSE_OR_DIRECTIVE = (
    r"""/\*[\s\S]*?(?:\*/|\Z)|//.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:\\\n|.)*"""
)
_WORD = re.compile(rf"{_PROSE_OR_DIRECTIVE}|(\w+)", re.MULTILINE)
_DEEPEST, _LONGEST_CALL, _MOST_GROWTH = 5, 500, 200_000


class _Macro(NamedTuple):
    parameters: list[str] | None
    body: str


class Macros:
    """A definition in any of the texts counts for all of them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._macros = {}
        for match in (match for text in texts for match in _DEFINITION.finditer(text)):
            parameters = None if match[2] is None else re.findall(r"\w+", match[2])
            self._macros[match[1]] = _Macro(parameters, _COMMENT.sub(" ", match[3].replace("\\\n", " ")))

    def written_out(self, text: str) -> str:
        """Only so deep, and only until it has grown by so much."""
        text = _DEFINITION.sub(_without_code, text)
        limit = len(text) + _MOST_GROWTH
        for _ in range(_DEEPEST if self._macros else 0):
            text, before = self._once(text, limit - len(text)), text
            if text == before:
                break
        return text

    def _once(self, text: str, room: int) -> str:
        pieces, done = list[str](), 0
        for match in _WORD.finditer(text):
            if match.start() < done or room < 0 or not (macro := self._macros.get(match[1])):
                continue
            body, end = macro.body, match.end()
            if macro.parameters is not None:
                arguments, length = _arguments(text[end : end + _LONGEST_CALL])
                if not length:
                    continue
                body = _with_arguments(body, dict(zip(macro.parameters, arguments, strict=False)))
                end += length
            pieces += text[done : match.start()], body, "\n" * text.count("\n", match.start(), end)
            done, room = end, room - len(body)
        return "".join([*pieces, text[done:]])


def _without_code(definition: re.Match[str]) -> str:
    """A comment that it opens may go on below it."""
    is_open = definition[0].rfind("/*") > definition[0].rfind("*/")
    blank_lines = "\n" * definition[0].count("\n")
    return f"{blank_lines}/*" if is_open else blank_lines


def _with_arguments(body: str, given: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: given.get(word[0], word[0]), body)


def _arguments(text: str) -> tuple[list[str], int]:
    """Those in the brackets that the text starts with, and where they end. That is 0 if there are none."""
    arguments, depth, start = [], 0, 0
    for position, character in enumerate(text if text.lstrip().startswith("(") else ""):
        depth += (character == "(") - (character == ")")
        if (character, depth) in ((",", 1), (")", 0)):
            arguments.append(text[start:position].replace("\n", " "))
        if (character, depth) in (("(", 1), (",", 1)):
            start = position + 1
        elif (character, depth) == (")", 0):
            return arguments, position + 1
    return [], 0
