"""Turns a case's values into the words that a generated driver reads.

A number is one word. A pointer is how many items its block has room for, or -1 for null, and then its target.
An array or a text is how many items are set, and then those. A node is 1, its fields, and then its children.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum

from grader.c.declared.signature import Signature, Slot, as_arrays
from grader.declaration.anatomy import number_of
from grader.declaration.counted import OnePointer, counts_of
from grader.declaration.model import value_of
from grader.declaration.reading import numbers_among
from grader.layout.base import Type
from grader.layout.containers import Array, Struct
from grader.layout.linked_list import Chain, Last
from grader.layout.nodes import NodeShape
from grader.layout.numbers import Number
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw, as_fields, as_items, as_text
from grader.layout.strings import String
from grader.layout.tree import Tree

SPARE_ITEMS = 1024
"""The room in a buffer whose size nothing states."""
MOST_ITEMS = 1 << 20
_NULL = "-1"


class Fate(IntEnum):
    """What the driver does with an input after the call."""

    READ = 0
    UNREAD = 1
    DROPPED = 2
    """So whatever of it was neither freed nor returned is a leak."""

    def __format__(self, specification: str) -> str:
        return str(self.value)


def in_order(signature: Signature) -> dict[str, Slot]:
    """Numbers come first, since the type of an array may need them."""
    return dict(sorted(signature.inputs.items(), key=lambda named: not isinstance(named[1].layout, Number)))


def guarded_arguments(signature: Signature) -> list[str]:
    """Those that have one block of their own."""
    return [name for name, slot in signature.arguments.items() if isinstance(slot.layout, Pointer)]


def tokens_of(
    signature: Signature,
    given: Mapping[str, Raw],
    fates: Mapping[str, int],
    growing: tuple[str, ...],
    is_guarded: bool,
) -> str:
    """An argument that is not given is garbage. Text that is among the `growing` gets room to grow."""
    numbers = numbers_among(signature.layouts, given)
    words = [str(int(is_guarded))]
    for name, slot in in_order(signature).items():
        layout = slot.layout
        words.append(str(int(fates.get(name, Fate.READ))))
        if name in signature.variables:
            words += ["1", *_value(layout, given[name])] if name in given else ["0"]
        elif name not in given:
            assert isinstance(layout, Pointer)
            room = 1 if isinstance(layout, OnePointer) else _declared_room(layout.target, numbers)
            words += [str(SPARE_ITEMS if room is None else room), "0"]
        elif isinstance(layout, Pointer) and not isinstance(layout, OnePointer) and given[name] is not None:
            room = _declared_room(layout.target, numbers)
            length, *items = _value(layout.target, given[name])
            if room is None and name in growing and isinstance(layout.target, String):
                room = int(length) + SPARE_ITEMS
            words += [str(max(room or 0, int(length))), length, *items]
        else:
            words += _value(layout, given[name])
    return " ".join(words)


def _declared_room(layout: Type, numbers: Mapping[str, int]) -> int | None:
    room = value_of(counts_of(layout).length, numbers)
    return room and max(0, min(room, MOST_ITEMS))


def _value(layout: Type, raw: Raw) -> Iterator[str]:
    layout = as_arrays(layout)
    if isinstance(layout, Number):
        number = number_of(layout, raw)
        yield number.hex() if isinstance(number, float) else str(number)
    elif isinstance(layout, Struct):
        for name, field in layout.fields.items():
            yield from _value(field, as_fields(raw)[name])
    elif isinstance(layout, Array):
        yield str(len(as_items(raw)))
        for item in as_items(raw):
            yield from _value(layout.item, item)
    elif isinstance(layout, Pointer):
        yield from _pointer(layout, raw)
    elif isinstance(layout, Chain | Tree):
        yield from _chain(layout.shape, raw) if isinstance(layout, Chain) else _tree(layout.shape, raw)
    elif not isinstance(layout, Last):
        data = as_text(raw).encode("latin-1") + b"\0" * isinstance(layout, String)
        yield from map(str, (len(data), *data))


def _pointer(layout: Pointer, raw: Raw) -> Iterator[str]:
    if raw is None and not isinstance(layout.target, Tree):  # there, `null` is the empty tree
        yield _NULL
    elif isinstance(layout, OnePointer):
        yield from ("1", "1", *_value(layout.target, raw))
    else:
        length, *items = _value(layout.target, raw)
        yield from (length, length, *items)


def _chain(shape: NodeShape, raw: Raw) -> Iterator[str]:
    for item in as_items(raw):
        yield from ("1", *_value(shape.item, item))
    yield _NULL


def _tree(shape: NodeShape, raw: Raw) -> Iterator[str]:
    if raw is None:
        yield _NULL
        return
    item, *children = as_items(raw)
    yield from ("1", *_value(shape.item, item))
    for child in children:
        yield from _tree(shape, child)
