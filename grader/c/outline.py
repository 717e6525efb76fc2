"""What one C file defines and uses. Comments, strings and what is switched off never count as code."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from grader.c.syntax import parse, text_of, walk
from grader.support.location import Location

_LOOPS = ("while_statement", "for_statement", "do_statement")
_DECLARATIONS = ("declaration", "parameter_declaration")
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'\\?"\'', re.DOTALL)


class Named(NamedTuple):
    """A name and its line. For a comment, the name is its whole text."""

    name: str
    at: Location


class Loop(NamedTuple):
    """A `for`, `while` or `do` statement. `at` is its first line."""

    at: Location
    uses: frozenset[str]
    """The names in its condition and its body."""
    breaks: tuple[Location, ...]
    """Each break, return or goto that leaves it."""
    is_endless: bool
    """Its condition is absent or constant."""


@dataclass(frozen=True, eq=False)
class Function:
    """A function's definition, which starts `at` a line and takes up so many `lines`."""

    name: str
    at: Location
    lines: int
    returns: str
    """Its type, as written."""
    is_static: bool
    has_parameters: bool
    returns_a_value: bool
    mentions: tuple[Named, ...]
    """Every name in its body but its own variables, since a function may be called through a pointer."""
    fields: frozenset[str]
    """The members of structs that it uses."""
    loops: tuple[Loop, ...]

    def holds(self, place: Location | None) -> bool:
        """Whether a line, such as a `Wrong`'s `at`, lies in this definition. False for None."""
        return bool(place and place.file == self.at.file and 0 <= place.line - self.at.line < self.lines)

    @cached_property
    def uses(self) -> frozenset[str]:
        """The names in `mentions`, without their lines. `Source.reach` follows them further."""
        return frozenset(name for name, _ in self.mentions)

    @property
    def spelling(self) -> str:
        """Its name in lower case, without underscores."""
        return spelling(self.name)


def without_prose(text: str) -> str:
    """With a space for each comment and string."""
    return COMMENT_OR_STRING.sub(" ", text)


def spelling(name: str) -> str:
    """Alike for AcceptInput, acceptInput and accept_input."""
    return name.replace("_", "").lower()


def _declarators(node: Node) -> list[Node]:
    """From the outermost to the name."""
    chain = [node]
    while chain[-1].named_child_count and chain[-1].type.endswith("declarator"):
        inner = chain[-1].child_by_field_name("declarator") or chain[-1].named_children[0]
        chain.append(inner)
    return chain


class Outline:
    """Its lists are as in `Source`. It is shared, so it must not be changed."""

    def __init__(self, file: str, root: Node) -> None:
        self.functions: list[Function] = []
        self.globals: list[Named] = []
        self.constants: list[Named] = []
        self.variables: list[Named] = []
        self.gotos: list[Location] = []
        self.comments: list[Named] = []
        self.includes: list[Named] = []
        self.macros: dict[str, set[str]] = {}
        """The names that each uses."""
        self.structs: list[list[Named]] = []
        """The fields of each."""
        self._read(file, root)

    def _read(self, file: str, root: Node) -> None:
        for node in walk(root):
            at = _at(file, node)
            if node.type == "function_definition":
                self.functions += _function(file, node)
            elif node.type == "goto_statement":
                self.gotos.append(at)
            elif node.type == "comment":
                self.comments.append(Named(text_of(node), at))
            elif node.type == "preproc_include":
                self._read_include(node, at)
            elif node.type in ("preproc_def", "preproc_function_def"):
                self._read_macro(node, at)
            elif node.type == "enumerator":
                self.constants.append(Named(text_of(node.child_by_field_name("name")), at))
            elif node.type == "field_declaration_list":
                inner = (one for one in walk(node, stop_at=[node.type]) if one.type == "field_identifier")
                self.structs.append([Named(text_of(one), _at(file, one)) for one in inner])
            elif node.type in _DECLARATIONS:
                self.variables += (Named(text_of(chain[-1]), at) for chain in _variables(node))
        self._read_globals(file, root)

    def _read_include(self, node: Node, at: Location) -> None:
        path = text_of(node.child_by_field_name("path"))
        if path.startswith('"'):  # one in angle brackets is the system's
            self.includes.append(Named(path[1:-1], at))

    def _read_macro(self, node: Node, at: Location) -> None:
        name = text_of(node.child_by_field_name("name"))
        body = without_prose(text_of(node.child_by_field_name("value")))
        self.macros.setdefault(name, set()).update(re.findall(r"[A-Za-z_]\w*", body))
        if node.type == "preproc_def" and body.strip():
            self.constants.append(Named(name, at))

    def _read_globals(self, file: str, root: Node) -> None:
        for node in walk(root, stop_at=("function_definition", "ERROR")):
            if node.type == "declaration" and "extern" not in map(text_of, node.children):
                kind = self.constants if "const" in map(text_of, node.children) else self.globals
                kind += (Named(text_of(chain[-1]), _at(file, node)) for chain in _variables(node))


def outline_of(file: str, text: str, macros: Mapping[str, set[str]]) -> Outline:
    """Staff's files, which may be long, are parsed once for a whole class."""
    used = macros.keys() & set(re.findall(r"\w+", text))
    return _outline(file, text, frozenset((name, frozenset(macros[name])) for name in used))


@lru_cache(maxsize=64)
def _outline(file: str, text: str, macros: frozenset[tuple[str, frozenset[str]]]) -> Outline:
    return Outline(file, parse(text, {name: set(values) for name, values in macros}))


def _at(file: str, node: Node) -> Location:
    return Location(file, node.start_point[0] + 1)


def _variables(declaration: Node) -> Iterator[list[Node]]:
    for chain in map(_declarators, declaration.children_by_field_name("declarator")):
        if chain[-1].type == "identifier" and (len(chain) < 2 or chain[-2].type != "function_declarator"):
            yield chain


def _mentions(file: str, node: Node, own: Collection[str]) -> Iterator[Named]:
    for inner in walk(node):
        if inner.type == "identifier":
            is_called = inner.next_sibling and inner.next_sibling.type == "argument_list"
            if is_called or text_of(inner) not in own:
                yield Named(text_of(inner), _at(file, inner))


def _function(file: str, node: Node) -> Iterator[Function]:
    declarator, body = node.child_by_field_name("declarator"), node.child_by_field_name("body")
    if not declarator or not body:
        return
    chain, returns = _declarators(declarator), text_of(node.child_by_field_name("type"))
    name = text_of(chain[-1])
    if declarator.type == "parenthesized_declarator":  # `main(void) {`, whose int is implied
        name, returns = returns, ""
    inner = list(walk(body))
    declarations = (one for one in (*walk(declarator), *inner) if one.type in _DECLARATIONS)
    own = {text_of(chain[-1]) for declaration in declarations for chain in _variables(declaration)}
    yield Function(
        name=name,
        at=_at(file, node),
        lines=node.end_point[0] - node.start_point[0] + 1,
        returns=returns,
        is_static="static" in map(text_of, node.children[:2]),
        has_parameters=_has_parameters(chain),
        returns_a_value=any(one.type == "return_statement" and one.named_child_count for one in inner),
        mentions=tuple(_mentions(file, body, own)),
        fields=frozenset(text_of(one) for one in inner if one.type == "field_identifier"),
        loops=tuple(_loop(file, one, own) for one in inner if one.type in _LOOPS),
    )


def _has_parameters(chain: list[Node]) -> bool:
    """The innermost list is the function's own. An outer one belongs to a pointer that it returns."""
    for declarator in reversed(chain):
        if declarator.type == "function_declarator":
            parameters = text_of(declarator.child_by_field_name("parameters"))
            return parameters.strip("() \n\t") not in ("", "void")
    return False


def _loop(file: str, node: Node, own: Collection[str]) -> Loop:
    exits = [
        one for one in walk(node, stop_at=(*_LOOPS, "switch_statement")) if one.type == "break_statement"
    ]
    exits += [one for one in walk(node) if one.type in ("return_statement", "goto_statement")]
    is_endless = text_of(node.child_by_field_name("condition")).strip("() ").lower() in ("", "1", "true")
    uses = frozenset(name for name, _ in _mentions(file, node, own))
    return Loop(_at(file, node), uses, tuple(_at(file, one) for one in exits), is_endless)
