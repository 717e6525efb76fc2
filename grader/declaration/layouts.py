"""Gives each declared thing its layout."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from grader.declaration.counted import (
    CountedArray,
    CountedBuffer,
    CountedMatrix,
    CountedStruct,
    CountedText,
    Counts,
    OnePointer,
)
from grader.declaration.model import (
    ArrayOf,
    Count,
    CType,
    DeclarationError,
    Declarations,
    Member,
    PointerTo,
    Prototype,
    Record,
    names_used,
)
from grader.layout.base import Scalar, Type
from grader.layout.containers import Struct
from grader.layout.linked_list import Chain, Last
from grader.layout.nodes import BACK, LINK, Role
from grader.layout.numbers import Char, Float, Number
from grader.layout.pointers import Pointer, Variable
from grader.layout.tree import Tree
from grader.support.errors import offer

LARGEST_VALUE_BYTES = 1024 * 1024
_LINKS_BACK = ("prev", "previous", "parent", "back")
_LINKS_TO_LAST = ("tail", "last", "rear")


class Declared(NamedTuple):
    """A function's arguments by name, and its results in order."""

    arguments: dict[str, Scalar]
    results: list[Scalar]
    line: int


class Layouts(NamedTuple):
    """Those of all that an assignment declares, by name."""

    functions: Mapping[str, Declared] = {}
    variables: Mapping[str, Variable] = {}


def lay_out(declarations: Declarations, result_names: Collection[str]) -> Layouts:
    """A length may name one of the language's `result_names`. Raises DeclarationError."""
    known = {*declarations.variables, *result_names}
    variables = {
        name: Variable(_Place(member, known).in_memory(member.type), member.attributes.at)
        for name, member in declarations.variables.items()
    }
    functions = {name: _function(prototype, known) for name, prototype in declarations.functions.items()}
    return Layouts(functions, variables)


def layout_in_c(member: Member, known: set[str]) -> Type:
    """That of an argument, a result or a variable, whose sizes may use the `known` names.

    C passes structs as they are, and its functions for text leave what follows a zero byte alone.
    """
    return _Place(member, known, is_c=True).in_memory(member.type)


def _function(prototype: Prototype, outer: set[str]) -> Declared:
    result, parameters = prototype
    known = outer | {member.name for member in parameters}
    arguments = {member.name: _Place(member, known).in_register() for member in parameters}
    if isinstance(result.type, Record):  # its fields are the results
        members = [field._replace(attributes=result.attributes) for field in result.type.members[:1]]
        members += result.type.members[1:]
    else:
        members = [result] if result.type else []
    return Declared(arguments, [_Place(member, known).in_register() for member in members], result.line)


class _Place:
    """One declared thing, with the names that its sizes may use, and the structs that it lies in."""

    def __init__(
        self, member: Member, known: set[str], within: tuple[Record, ...] = (), is_c: bool = False
    ) -> None:
        self._member, self._attributes = member, member.attributes
        self._known, self._within, self._is_c = known, within, is_c

    def _error(self, message: str) -> DeclarationError:
        return DeclarationError(f"{self._member.name}: {message}", self._member.line)

    def in_register(self) -> Scalar:
        if self._attributes.at is not None:
            raise self._error("only a variable can be `at` an address")
        if self._attributes.freed:
            raise self._error("only a function in C can free an argument. List it under `may_change`")
        kind = self._member.type
        layout = Pointer(self.in_memory(kind)) if isinstance(kind, ArrayOf) else self.in_memory(kind)
        if not isinstance(layout, Scalar):
            raise self._error("a struct does not fit in a register. Pass its address, with `*`")
        return layout

    def in_memory(self, kind: CType, is_item: bool = False) -> Type:
        layout: Type
        if kind is None:
            raise self._error("`void` says nothing of what is there. Give its real type")
        if isinstance(kind, PointerTo):
            layout = self._pointer(kind.target, is_item)
        elif isinstance(kind, ArrayOf):
            layout = self._array(kind, is_field=is_item or bool(self._within), is_item=is_item)
        elif isinstance(kind, Record):
            layout = self._struct(kind)
        elif isinstance(kind, Float) and self._attributes.tolerance is not None:
            layout = type(kind)(self._attributes.tolerance)
        else:
            layout = kind
        if layout.size(None) > LARGEST_VALUE_BYTES:
            raise self._error(f"this is over the limit of {LARGEST_VALUE_BYTES:,} bytes")
        return layout

    def _pointer(self, target: CType, is_item: bool) -> Scalar:
        has_length = self._attributes.length is not None and not is_item
        if isinstance(target, Record) and _links_of(target) and not has_length:
            return self._linked(target)
        # An argument's own target is governed by `changes`, so `const` counts only further in.
        is_inner = is_item or bool(self._within)
        constant = self._attributes.is_const and is_inner and not isinstance(target, PointerTo)
        is_to_head = isinstance(target, PointerTo) and isinstance(target.target, Record)
        if (isinstance(target, Record) or is_to_head) and not has_length:
            return OnePointer(self.in_memory(target, is_item=True), nullable=True, constant=constant)
        items = self._array(ArrayOf(target, None), is_field=False, is_item=is_item)
        return Pointer(items, nullable=True, constant=constant)

    def _array(self, kind: ArrayOf, is_field: bool, is_item: bool) -> Type:
        attributes, item = self._attributes, kind.item
        length = self._fixed_size(kind.size)
        judged = None if is_item else attributes.length
        self._fixed_size(judged)
        layout: CountedArray | CountedBuffer | CountedMatrix | CountedText
        columns = None
        if isinstance(item, Char):
            is_fixed = attributes.fixed or (is_field and not attributes.text and not self._is_c)
            layout = CountedText(length) if is_fixed else CountedBuffer(length)
        elif isinstance(item, ArrayOf) and isinstance(item.item, Number) and not isinstance(item.item, Char):
            columns = item.size
            number = self.in_memory(item.item)
            layout = CountedMatrix(number, attributes.column_major, length, self._fixed_size(columns))
        else:
            layout = CountedArray(self.in_memory(item, is_item=True), length)
        if attributes.column_major and not isinstance(layout, CountedMatrix):
            raise self._error("column_major needs numbers in two dimensions. For characters, use `byte`")
        layout.counts = Counts(kind.size, columns, judged)
        return layout

    def _fixed_size(self, size: Count | None) -> int | None:
        """None if it depends on the case."""
        for name in sorted(names_used(size) - self._known):
            advice = offer(name, self._known) or " Give it with #define, or name an argument or a field."
            raise self._error(f"its size uses '{name}', which is not declared.{advice}")
        if isinstance(size, int) and not 0 < size <= LARGEST_VALUE_BYTES:
            raise self._error(f"a size is from 1 to {LARGEST_VALUE_BYTES:,}, not {size}")
        return size if isinstance(size, int) else None

    def _fields(self, record: Record, skipped: Collection[str] = ()) -> dict[str, Type]:
        if not record.members:
            raise self._error(f"struct {record.name} has no fields. Declare them")
        if record in self._within:
            raise self._error(
                f"struct {record.name} may refer to itself only by plain pointers in its fields"
            )
        known = self._known | {member.name for member in record.members}
        members = [member for member in record.members if member.name not in skipped]
        fields = {
            member.name: _Place(member, known, (*self._within, record), self._is_c).in_memory(member.type)
            for member in members
        }
        for member in members:
            is_last = member is record.members[-1] and not skipped
            if not fields[member.name].size(None) and not is_last:
                message = f"{member.name} needs a fixed size here, as in `{member.name}[8]`"
                raise DeclarationError(message, member.line)
        return fields

    def _struct(self, record: Record) -> Struct:
        if _links_of(record):
            raise self._error(f"struct {record.name} is a node, so declare a pointer to it, with `*`")
        fields = self._fields(record)
        heads: dict[CType, str] = {}
        for member in record.members:
            is_list = isinstance(fields[member.name], Chain)
            if is_list and member.type in heads and member.name.lower() in _LINKS_TO_LAST:
                fields[member.name] = Last(heads[member.type])
            elif is_list:
                heads[member.type] = member.name
        return CountedStruct(**fields)

    def _linked(self, record: Record) -> Scalar:
        links = _links_of(record)
        roles = dict.fromkeys(links, LINK)
        if len(links) > 1 and (backs := [name for name in links if name.lower() in _LINKS_BACK]):
            roles[backs[0]] = BACK
        parts: dict[str, Type | Role] = {**self._fields(record, links), **roles}
        if len(parts) == len(roles):
            raise self._error(f"struct {record.name} has only links. Give it a field")
        node = {member.name: parts[member.name] for member in record.members}
        return Chain(node) if list(roles.values()).count(LINK) == 1 else Tree(node)


def _links_of(record: Record) -> list[str]:
    return [member.name for member in record.members if member.type == PointerTo(record)]
