"""Takes layouts and raw values apart. Items have their array's key, and a field's key is as in `point.x`."""

from collections.abc import Iterator

from grader.layout.base import Type
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.files import File
from grader.layout.linked_list import Chain, LinkedList
from grader.layout.numbers import Float, Number, Word
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw, as_fields, as_items, as_word
from grader.layout.tree import Tree


def item_of(layout: Type) -> Type | None:
    """None unless it has any number of items."""
    if isinstance(layout, Tree):
        return layout.shape.item
    return layout.item if isinstance(layout, Array | Matrix | Chain | LinkedList) else None


def items_of(layout: Type, raw: Raw) -> list[Raw]:
    """A matrix's row by row, and a tree's from left to right."""
    if raw is None:
        return []
    if isinstance(layout, Matrix):
        return [item for row in as_items(raw) for item in as_items(row)]
    if isinstance(layout, Tree):
        item, first, *others = as_items(raw)
        return [*items_of(layout, first), item, *(one for other in others for one in items_of(layout, other))]
    return list(as_items(raw))


def lengths_of(layout: Type, raw: Raw) -> list[int]:
    """A matrix has two: its rows and its columns."""
    if isinstance(raw, str):
        return [len(raw.rstrip("\0"))]
    if isinstance(layout, Matrix):
        rows = as_items(raw)
        return [len(rows), *(len(as_items(row)) for row in rows[:1])]
    return [len(items_of(layout, raw))]


def number_of(layout: Number, raw: Raw) -> int | float:
    """A character's is its code."""
    if isinstance(layout, Float):
        return layout.value(as_word(raw))
    return layout.number(as_word(raw)) if isinstance(layout, Word) else as_word(raw)


def layouts_in(key: str, layout: Type) -> Iterator[tuple[str, Type]]:
    """It and all that it is made of, from the outside in. Pointers are looked through."""
    if isinstance(layout, Pointer) and not isinstance(layout, File):
        yield from layouts_in(key, layout.target)
        return
    yield key, layout
    if item := item_of(layout):
        yield from layouts_in(key, item)
    elif isinstance(layout, Struct):
        for name, field in layout.fields.items():
            yield from layouts_in(f"{key}.{name}", field)


def values_in(key: str, layout: Type, raw: Raw) -> Iterator[tuple[str, Type, Raw]]:
    """As `layouts_in`, with each value. Only a null pointer is given as a pointer."""
    if isinstance(layout, Pointer) and not isinstance(layout, File) and raw is not None:
        yield from values_in(key, layout.target, raw)
        return
    yield key, layout, raw
    if item := item_of(layout):
        for entry in items_of(layout, raw):
            yield from values_in(key, item, entry)
    elif isinstance(layout, Struct):
        for name, field in layout.fields.items():
            yield from values_in(f"{key}.{name}", field, as_fields(raw)[name])


def has_constants(layout: Type) -> bool:
    """Whether any pointer in it is to something that must not change."""
    if isinstance(layout, Pointer):
        return layout.constant or has_constants(layout.target)
    parts = layout.fields.values() if isinstance(layout, Struct) else filter(None, [item_of(layout)])
    return any(map(has_constants, parts))
