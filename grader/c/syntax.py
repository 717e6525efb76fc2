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
    return (node.text or b"").decode(errors="replace") if node else ""


def walk(top: Node, stop_at: Collection[str] = ()) -> Iterator[Node]:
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
    if node.type not in ("preproc_ifdef", "preproc_if", "if_statement"):
        return None
    test = node.child_by_field_name("name" if node.type == "preproc_ifdef" else "condition")
    if not test or node.children[0].type == "#ifndef" or not (match := _CONDITION.fullmatch(text_of(test))):
        return None
    name = match[2]
    is_zero = name == "0" or macros.get(name) == {"0"}
    if node.type == "if_statement":
        body = node.child_by_field_name("consequence")
        return body.byte_range if is_zero and body and text_of(body) else None
    is_absent = name not in macros and not name[0].isdigit() and not _FROM_THE_SYSTEM.fullmatch(name)
    if is_absent or (is_zero and node.type == "preproc_if" and not match[1]):
        return test.end_byte, (node.child_by_field_name("alternative") or node.children[-1]).start_byte
    return None
