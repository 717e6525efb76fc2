"""C source, read with tree-sitter."""

import re
from collections.abc import Callable, Iterator

import tree_sitter_c
from tree_sitter import Language, Node, Parser

from .words import STRING

PARSER = Parser(Language(tree_sitter_c.language()))


def parse(text: str) -> Node:
    return PARSER.parse(text.encode()).root_node


def spelling(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def bare(text: str) -> str:
    return re.sub(rf"({STRING})|//.*|/\*[\s\S]*?\*/", lambda found: found[1] or " ", text)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from walk(child)


def rebuild(node: Node, render: Callable[[Node], str]) -> str:
    """The node's text, with each child replaced by `render(child)`."""
    raw, pieces, at = node.text or b"", [], 0
    for child in node.children:
        pieces += [raw[at : child.start_byte - node.start_byte].decode(), render(child)]
        at = child.end_byte - node.start_byte
    return "".join(pieces) + raw[at:].decode()


def declarator_name(node: Node) -> str:
    while inner := node.child_by_field_name("declarator"):
        node = inner
    return spelling(node) if node.type.endswith("identifier") else ""


def declared(node: Node) -> set[str]:
    """The names that this node itself introduces."""
    names = {declarator_name(child) for child in node.children_by_field_name("declarator")}
    if node.type in ("preproc_def", "preproc_function_def") or node.child_by_field_name("body"):
        names.add(spelling(node.child_by_field_name("name")))
    return names - {""}


def functions(root: Node) -> dict[str, Node]:
    return {declarator_name(node): node for node in root.children if node.type == "function_definition"}


def prototype(function: Node) -> str:
    body = spelling(function.child_by_field_name("body"))
    return bare(spelling(function).removesuffix(body)).strip() + ";"
