"""tree-sitter's parse of C, without the code that is switched off."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

import tree_sitter_c
from tree_sitter import Language, Node, Parser

_DEFINITION = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]*(\w*)", re.MULTILINE)
_CONDITION = re.compile(r"[\s(]*(defined[\s(]+)?(\w+)[\s)]*")
_FROM_THE_SYSTEM = re.compile(r"__\w+|linux|unix|EOF|NULL")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_c.language()))


def text_of(node: Node | None) -> str:
    """Empty for None, which is what tree-sitter gives for a field that is absent."""
    return (node.text or b"").decode(errors="replace") if node else ""


def walk(top: Node, stop_at: Collection[str] = ()) -> Iterator[Node]:
    """`top` and the named nodes below, in the source's order. It does not enter the types in `stop_at`."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if node is top or node.type not in stop_at:
            waiting += reversed(node.named_children)


def definitions(texts: Iterable[str], flags: Iterable[str]) -> dict[str, set[str]]:
    """For each macro, the first word of every value that it is given."""
    given = (flag[2:].partition("=")[::2] for flag in flags if flag.startswith("-D"))
    found: dict[str, set[str]] = {}
    for name, value in (*given, *(pair for text in texts for pair in _DEFINITION.findall(text))):
        found.setdefault(name, set()).add(value)
    return found


def parse(text: str, macros: Mapping[str, set[str]]) -> Node:
    """The tree of the text with its dead code blanked out, so that each line keeps its number."""
    data = text.encode()
    root, live, done = _parser().parse(data).root_node, bytearray(data), 0
    for node in walk(root):
        if node.start_byte >= done and (span := _dead_span(node, macros)):
            start, done = span
            live[start:done] = re.sub(rb"[^\n]", b" ", data[start:done])
            if node.type == "if_statement":
                live[start] = ord(";")
    return _parser().parse(bytes(live)).root_node if done else root


def _dead_span(node: Node, macros: Mapping[str, set[str]]) -> tuple[int, int] | None:
    """The bytes that this node surely switches off, if it is a condition that does."""
    if node.type not in ("preproc_ifdef", "preproc_if", "if_statement"):
        return None
    test = node.child_by_field_name("name" if node.type == "preproc_ifdef" else "condition")
    if not test or node.children[0].type == "#ifndef" or not (match := _CONDITION.fullmatch(text_of(test))):
        return None
    has_defined, name = match.groups()
    if node.type == "if_statement":
        return _body_span(node) if _is_zero(name, macros) else None
    tests_value = node.type == "preproc_if" and not has_defined
    if _is_undefined(name, macros) or (tests_value and _is_zero(name, macros)):
        return test.end_byte, (node.child_by_field_name("alternative") or node.children[-1]).start_byte
    return None


def _body_span(statement: Node) -> tuple[int, int] | None:
    body = statement.child_by_field_name("consequence")
    return body.byte_range if body and text_of(body) else None


def _is_zero(name: str, macros: Mapping[str, set[str]]) -> bool:
    return name == "0" or macros.get(name) == {"0"}


def _is_undefined(name: str, macros: Mapping[str, set[str]]) -> bool:
    return name not in macros and not name[0].isdigit() and not _FROM_THE_SYSTEM.fullmatch(name)
