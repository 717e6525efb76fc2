"""How one student's headers name things. Starters differ, and students may change theirs."""

import difflib
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.c import CannotTell, Function, Source

LIST = r"(score|letter)_?list"
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_STRUCT = re.compile(r"\bstruct\s*(\w*)\s*\{([^{}]*)\}\s*(\w*)")
_DECLARATOR = re.compile(r"(.*?)(\**)\s*(\w+)\s*(\[.*)?", re.DOTALL)


class Variable(NamedTuple):
    """A member or a parameter."""

    type: str
    name: str
    is_pointer: bool
    """An array is one too, since it is passed as one."""
    is_array: bool


class Struct(NamedTuple):
    """A struct's definition."""

    type: str
    """As a declaration must write it."""
    file: str
    members: list[Variable]


def without_comments(text: str) -> str:
    """Each becomes a space."""
    return _COMMENT.sub(" ", text)


def function_named(source: Source, *names: str) -> Function | None:
    """The first that there is. A name may be a letter or two off, as calculate_scores is."""
    own = {function.spelling: function for function in source.functions}
    for name in names:
        for close in difflib.get_close_matches(name.replace("_", ""), own, n=1, cutoff=0.9):
            return own[close]
    return None


def head_and_body(source: Source, function: Function) -> tuple[str, str]:
    """The text before and after its first brace, without comments."""
    head, _, body = without_comments(source.text_of(function)).partition("{")
    return head, body


def _variables(declaration: str) -> Iterator[Variable]:
    type_ = ""
    for match in filter(None, (_DECLARATOR.fullmatch(one.strip()) for one in declaration.split(","))):
        type_ = type_ or match[1]
        is_array = bool(match[4])
        yield Variable(type_, match[3], bool(match[2] or "*" in match[1]) or is_array, is_array)


def parameters(source: Source, function: Function) -> list[Variable]:
    """In their order."""
    written = head_and_body(source, function)[0].partition("(")[2].rpartition(")")[0]
    return [one for text in written.split(",") for one in _variables(text) if one.name != "void"]


def struct_with(source: Source, member: str) -> Struct:
    """Each of the hand-out's structs is known by a member that only it has, which is given as a pattern."""
    for file in sorted(source.code, key=lambda name: not name.endswith(".h")):
        for tag, body, alias in _STRUCT.findall(without_comments(source.code[file])):
            members = [one for declaration in body.split(";") for one in _variables(declaration)]
            if any(re.fullmatch(member, one.name) for one in members):
                return Struct(f"struct {tag}" if tag else alias, file, members)
    raise CannotTell(f"the test needs the hand-out's struct with the member {member}, and there is none")


def members_like(struct: Struct, type_: str) -> list[Variable]:
    """Those whose type has this pattern in it. There is at least one."""
    if found := [one for one in struct.members if re.search(type_, one.type, re.IGNORECASE)]:
        return found
    raise CannotTell(f"the test cannot fill in {struct.type}, which lacks one of the starter's members")


def call_of(source: Source, function: Function, values: Mapping[str, str]) -> str:
    """In C. Each argument is the first of `values` whose pattern is in the parameter's `type* name`."""
    arguments = []
    for one in parameters(source, function):
        written = f"{one.type.strip()}{'*' * one.is_pointer} {one.name}"
        fitting = [value for pattern, value in values.items() if re.search(pattern, written, re.IGNORECASE)]
        if not fitting:
            raise CannotTell(
                f"the test does not know what to pass as {function.name}'s {one.name}", function.at
            )
        arguments.append(fitting[0])
    return f"{function.name}({', '.join(arguments)})"


def assigns(source: Source, function: Function, member: str) -> bool:
    """Whether it changes that member of a struct, or may through its address."""
    place = rf"(\.|->)\s*{member}\b"
    changes = rf"{place}\s*(\[[^;=]*\])?\s*([-+|]?=(?!=)|\+\+|--)|(\+\+|--|(?<!&)&(?!&))[\w.>()\[\]-]+{place}"
    return bool(re.search(changes, head_and_body(source, function)[1]))
