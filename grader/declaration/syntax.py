"""tree-sitter's parse of declarations, as hand-outs print them."""

import re

import tree_sitter_c
from tree_sitter import Language, Node, Parser

from grader.declaration.model import DeclarationError
from grader.support.text import name_odd_characters, shorten

_MOST_CHARACTERS = 50_000
_DEEPEST = 60
_ESCAPE = "label__"

# Each of these keeps the lines where they are.
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|#(?![ \t]*define\b)[^\n]*", re.DOTALL)
_SEVERAL_RESULTS = re.compile(
    r"(^|\]\]|;)[ \t]*\(([\w *]+(?:,[\w *]+)+)\)(?=[ \t]*\w+[ \t]*\()", re.MULTILINE
)
_BRACKETS_ON_TYPE = re.compile(r"\b(\w+)((?:\[[\w ]*\])+)[ \t]+(\w+)\b")
_KEYWORD_AS_NAME = re.compile(
    r"\b(double|float|int|char|short|long|signed|switch|union|do)(?=[ \t]*\((?!\*))"
)
_UNENDED_PROTOTYPE = re.compile(r"^(?![ \t]*#)(.*\))[ \t]*$", re.MULTILINE)


def parse_tree(text: str) -> Node:
    """Raises DeclarationError at the first line that is not C."""
    if len(text) > _MOST_CHARACTERS:
        raise DeclarationError(f"this is over the limit of {_MOST_CHARACTERS:,} characters", 1)
    root = Parser(Language(tree_sitter_c.language())).parse(_as_c(text).encode()).root_node
    lines = text.split("\n")
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        if depth > _DEEPEST:
            raise DeclarationError("this is nested too deeply", line_of(node))
        if node.is_missing:
            raise DeclarationError(f"`{node.type}` is missing", line_of(node))
        if node.is_error:
            quoted = shorten(lines[min(line_of(node), len(lines)) - 1].strip(), 80)
            message = f"`{quoted}` is not C. Write a declaration such as `int sum(int values[], int count);`"
            raise DeclarationError(name_odd_characters(message), line_of(node))
        waiting += [(child, depth + 1) for child in reversed(node.children)]
    return root


def _as_c(text: str) -> str:
    """Hand-outs write `(int, int) f()` and `int[] values`, drop semicolons, and call a label `double`."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") or " ", text)
    text = _SEVERAL_RESULTS.sub(_results_as_struct, text)
    text = _BRACKETS_ON_TYPE.sub(r"\1 \3\2", text)
    text = _KEYWORD_AS_NAME.sub(rf"{_ESCAPE}\1", text)
    return _UNENDED_PROTOTYPE.sub(r"\1;", text) + "\n"


def _results_as_struct(match: re.Match[str]) -> str:
    fields = (f"{kind} v{number};" for number, kind in enumerate(match[2].split(",")))
    return f"{match[1]}struct {{{' '.join(fields)}}}"


def text_of(node: Node | None) -> str:
    """As it was written. Empty for None, which is what tree-sitter gives for a field that is absent."""
    return (node.text or b"").decode().removeprefix(_ESCAPE) if node else ""


def line_of(node: Node) -> int:
    """Counted from 1."""
    return node.start_point[0] + 1
