"""Reads an assignment's `declare`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.c.declared.types import C_PRIMITIVES
from grader.declaration.counted import CountedArray, Counts, counts_of
from grader.declaration.layouts import layout_in_c
from grader.declaration.model import ArrayOf, CType, DeclarationError, Member, PointerTo, Prototype, Record
from grader.declaration.parse import parse_declarations
from grader.layout.base import Type
from grader.layout.containers import Array, Matrix
from grader.layout.pointers import Pointer, Within
from grader.support.document import Document

RESULT = "result"


class Slot(NamedTuple):
    """An argument, a variable, or the result."""

    member: Member
    kind: CType
    """An argument that is declared as an array is a pointer."""
    layout: Type


class Signature(NamedTuple):
    """One function, with all the variables that are declared."""

    name: str
    arguments: Mapping[str, Slot]
    variables: Mapping[str, Slot]
    result: Slot | None
    """Its layout is a Within if it is a pointer with no length, which must point into an argument."""

    @property
    def inputs(self) -> dict[str, Slot]:
        """All that a case may give."""
        return {**self.variables, **self.arguments}

    @property
    def layouts(self) -> dict[str, Type]:
        """Of the result, and then of the inputs."""
        slots = {RESULT: self.result, **self.inputs} if self.result else self.inputs
        return {name: slot.layout for name, slot in slots.items()}

    @property
    def given_records(self) -> list[Record]:
        """The structs that a case's values are made of."""
        found: list[Record] = []
        waiting = [slot.kind for slot in self.inputs.values()]
        while waiting:
            for kind in _parts_of(waiting.pop()):
                if isinstance(kind, Record) and kind not in found:
                    found.append(kind)
                    waiting += (member.type for member in kind.members)
        return found


def read_signatures(document: Document, text: str) -> dict[str, Signature]:
    """By name. Raises AssignmentError at the line of the declaration."""
    try:
        functions, variables = parse_declarations(text, C_PRIMITIVES)
        slots = {name: _slot(member, set(variables), is_passed=False) for name, member in variables.items()}
        return {name: _signature(prototype, slots) for name, prototype in functions.items()}
    except DeclarationError as error:
        # A block of text starts on the line below its key.
        raise document.error(["declare"], str(error), error.line if "\n" in text else 0) from None


def as_arrays(layout: Type) -> Type:
    """To C, a matrix is an array of arrays."""
    if not isinstance(layout, Matrix):
        return layout
    counts, row = counts_of(layout), CountedArray(layout.item, layout.columns)
    row.counts = Counts(counts.columns)
    rows = CountedArray(row, layout.rows)
    rows.counts = Counts(counts.length, judged=counts.judged)
    return rows


def _signature(prototype: Prototype, variables: Mapping[str, Slot]) -> Signature:
    result, parameters = prototype
    known = {*variables, *(member.name for member in parameters)}
    if result.type:
        if RESULT in known:
            raise DeclarationError(f"`{RESULT}` is what {result.name} returns. Rename the other", result.line)
        known.add(RESULT)
    arguments = {member.name: _slot(member, known, is_passed=True) for member in parameters}
    outer = {name: slot for name, slot in variables.items() if name not in arguments}
    return Signature(result.name, arguments, outer, _result(result, known) if result.type else None)


def _result(member: Member, known: set[str]) -> Slot:
    slot = _slot(member, known, is_passed=False)
    is_to_items = isinstance(slot.layout, Pointer) and isinstance(slot.layout.target, Array)
    return slot._replace(layout=Within("")) if is_to_items and member.attributes.length is None else slot


def _slot(member: Member, known: set[str], is_passed: bool) -> Slot:
    _require_sayable(member, is_passed)
    layout = layout_in_c(member, known)
    if is_passed and isinstance(member.type, ArrayOf):
        return Slot(member, PointerTo(member.type.item), Pointer(layout, nullable=True))
    return Slot(member, member.type, layout)


def _require_sayable(member: Member, is_passed: bool) -> None:
    attributes, parts = member.attributes, list(_parts_of(member.type))
    problem = ""
    if attributes.at is not None or attributes.column_major:
        problem = "`at` and `column_major` are for MIPS. Remove it"
    elif attributes.freed and not (is_passed and isinstance(member.type, PointerTo | ArrayOf)):
        problem = "only a pointer among the arguments can be `freed`"
    elif any(isinstance(kind, ArrayOf) and kind.size is None for kind in parts[is_passed:]):
        problem = "C needs the size of this array. Put it between the brackets"
    elif any(isinstance(kind, Record) and not (kind.name or kind.alias) for kind in parts):
        problem = "give its struct a name"
    if problem:
        raise DeclarationError(f"{member.name}: {problem}", member.line)


def _parts_of(kind: CType) -> Iterator[CType]:
    """From the outside in, as far as a struct."""
    while isinstance(kind, PointerTo | ArrayOf):
        yield kind
        kind = kind.target if isinstance(kind, PointerTo) else kind.item
    yield kind
