"""C files, parsed. Comments, strings and what is switched off never count as code."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from grader.c.syntax import definitions, parse, text_of, walk
from grader.support.location import Location

_LOOPS = ("while_statement", "for_statement", "do_statement")
_DECLARATIONS = ("declaration", "parameter_declaration")
_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'\\?"\'', re.DOTALL)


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


def is_readme(name: str) -> bool:
    """Whether it is named as a README in plain text is: with .txt, .md or no suffix."""
    return bool(re.fullmatch(r"read.?me[^.]*(\.txt|\.md)?", posixpath.basename(name).lower()))


def is_makefile(name: str) -> bool:
    """Whether make reads it, by itself or when it is included."""
    return posixpath.basename(name).lower() in ("makefile", "gnumakefile") or name.endswith(".mk")


def without_prose(text: str) -> str:
    """With a space for each comment and string."""
    return _COMMENT_OR_STRING.sub(" ", text)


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


class Source:
    """A program's files, parsed. Code that does not compile is read as far as it can be, and raises nothing.

    :param texts: each file's text, by name. `code` is the same without any README or Makefile.
    :param flags: gcc's, of which each `-D` helps to decide what code is switched off.
    """

    def __init__(self, texts: Mapping[str, str], flags: Iterable[str] = ()) -> None:
        self.texts = texts
        """Each file that was handed in, by name, with LF line ends."""
        self.functions: list[Function] = []
        self.globals: list[Named] = []
        """Those that can change."""
        self.constants: list[Named] = []
        """Macros with a value, enumerators, and `const` variables outside functions."""
        self.variables: list[Named] = []
        self.gotos: list[Location] = []
        self.comments: list[Named] = []
        self.includes: list[Named] = []
        self._macros: dict[str, set[str]] = {}
        self._structs: list[list[Named]] = []
        self.code = {
            name: text for name, text in texts.items() if not is_readme(name) and not is_makefile(name)
        }
        macros = definitions(self.code.values(), flags)
        for name, text in self.code.items():
            self._read(name, parse(text, macros))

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
                self._structs.append([Named(text_of(one), _at(file, one)) for one in inner])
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
        self._macros.setdefault(name, set()).update(re.findall(r"[A-Za-z_]\w*", body))
        if node.type == "preproc_def" and body.strip():
            self.constants.append(Named(name, at))

    def _read_globals(self, file: str, root: Node) -> None:
        for node in walk(root, stop_at=("function_definition", "ERROR")):
            if node.type == "declaration" and "extern" not in map(text_of, node.children):
                kind = self.constants if "const" in map(text_of, node.children) else self.globals
                kind += (Named(text_of(chain[-1]), _at(file, node)) for chain in _variables(node))

    def named(self, name: str) -> list[Function]:
        """The functions called `name`, in any letter case, and with or without underscores."""
        return [function for function in self.functions if function.spelling == spelling(name)]

    def fields_beside(self, names: Collection[str]) -> Named | None:
        """The first other field of a struct that has all of those, unless another struct has just those."""
        having = [fields for fields in self._structs if set(names) <= {field.name for field in fields}]
        extras = [[field for field in fields if field.name not in names] for fields in having]
        return extras[0][0] if extras and all(extras) else None

    def text_of(self, function: Function) -> str:
        """The whole lines of the function's definition as written, comments included."""
        return "\n".join(self.code[function.at.file].split("\n")[function.at.line - 1 :][: function.lines])

    def reach(self, names: Iterable[str], without: Collection[str] = ()) -> set[str]:
        """The names, and all that they use in turn, through functions and macros.

        :param names: where to start, spelled exactly as the student does.
        :param without: functions that count when they are reached, but are not looked into.
        """
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                if name not in without:
                    waiting += self._macros.get(name, ())
                    waiting += (used for one in self.functions if one.name == name for used in one.uses)
        return found

    @property
    def definitions(self) -> list[Named]:
        """Everything that is defined outside a function."""
        return [*(Named(one.name, one.at) for one in self.functions), *self.globals, *self.constants]

    def reached_functions(self, names: Iterable[str], without: Collection[str] = ()) -> list[Function]:
        """The student's functions among `reach(names, without)`, except for those in `without`."""
        reached = self.reach(names, without).difference(without)
        return [function for function in self.functions if function.name in reached]

    def calls_to(self, names: Collection[str]) -> list[Named]:
        """Each place where a function uses one of `names`: directly, or through a macro or a pointer."""
        own = {function.name for function in self.functions}
        wanted = set(names).difference(name for name, _ in self.globals)
        return [
            Named(name, mention.at)
            for function in self.functions
            for mention in function.mentions
            for name in sorted(self.reach([mention.name], without=own) & wanted)
        ]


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
