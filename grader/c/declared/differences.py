"""Compares the values that a call has left, and finds what the model solution leaves unset."""

from collections.abc import Iterable, Iterator

from grader.c.declared.report import NEVER_SET, Garbage
from grader.c.declared.signature import as_arrays
from grader.layout.base import Type, draw_value
from grader.layout.containers import Array, Struct
from grader.layout.linked_list import Chain
from grader.layout.numbers import Number
from grader.layout.pointers import Pointer
from grader.layout.raw import UNSET, Broken, Raw, as_fields, as_items, as_word
from grader.layout.strings import UNSET_BYTE, FixedText
from grader.layout.tree import Tree
from grader.support.text import count, shorten

_CHARACTERS_SHOWN = 120


def difference(layout: Type, expected: Raw, actual: Raw, place: str) -> str | None:
    """The first, in words. Whatever is UNSET in `expected` may be anything."""
    return next(_differences(layout, expected, actual, place), None)


def _differences(layout: Type, expected: Raw, actual: Raw, place: str) -> Iterator[str]:
    if expected in (UNSET, actual):
        return
    layout = as_arrays(layout)
    if expected is None or actual is None or isinstance(actual, Broken) or isinstance(expected, Broken):
        yield _mismatch(layout, expected, actual, place)
    elif isinstance(layout, Pointer):
        yield from _differences(layout.target, expected, actual, place)
    elif isinstance(layout, Struct):
        for name, field in layout.fields.items():
            yield from _differences(
                field, as_fields(expected)[name], as_fields(actual)[name], f"{place}.{name}"
            )
    elif isinstance(layout, Array | Chain):
        yield from _in_items(layout, expected, actual, place)
    elif isinstance(layout, Tree):
        parts = {"": layout.shape.item} | {f".{name}": layout for name in layout.shape.links}
        for (step, part), *pair in zip(parts.items(), as_items(expected), as_items(actual), strict=True):
            yield from _differences(part, pair[0], pair[1], place + step)
    elif not _is_near(layout, expected, actual):
        yield _mismatch(layout, expected, actual, place)


def _in_items(layout: Array | Chain, expected: Raw, actual: Raw, place: str) -> Iterator[str]:
    """An array that ends in UNSET may go on for any length."""
    wanted, found = as_items(expected), as_items(actual)
    for index, (ours, theirs) in enumerate(zip(wanted, found, strict=False)):
        yield from _differences(layout.item, ours, theirs, f"{place}[{index}]")
    is_open = isinstance(layout, Array) and list(wanted[-1:]) == [UNSET]
    if len(found) > len(wanted) and isinstance(extra := found[len(wanted)], Broken) and not is_open:
        yield f"expected {place} to end after {count(len(wanted), 'item')}, but it has {extra.why}"
    elif len(found) < len(wanted) - is_open or (len(found) > len(wanted) and not is_open):
        noun = "node" if isinstance(layout, Chain) else "item"
        yield f"expected {place} to have {count(len(wanted) - is_open, noun)}, not {len(found):,}"


def _is_near(layout: Type, expected: Raw, actual: Raw) -> bool:
    if isinstance(layout, Number):
        return layout.matches(as_word(actual), as_word(expected))
    if isinstance(layout, FixedText) and isinstance(expected, str) and isinstance(actual, str):
        pairs = zip(expected, actual.ljust(len(expected), "\0"), strict=False)
        return all(ours in (theirs, UNSET_BYTE) for ours, theirs in pairs)
    return False


def _mismatch(layout: Type, expected: Raw, actual: Raw, place: str) -> str:
    wanted = _spelled(layout, expected)
    if isinstance(actual, Garbage) or actual == NEVER_SET:
        return f"expected {place} to be {wanted}, but it was never set"
    if isinstance(actual, Broken):
        return f"expected {place} to be {wanted}, but it is {actual.why}"
    return f"expected {place} to be {wanted}, not {_spelled(layout, actual)}"


def _spelled(layout: Type, raw: Raw) -> str:
    text = " ".join(cell.text.strip() for cell in draw_value(layout, raw).cells())
    return shorten(text, _CHARACTERS_SHOWN) or "empty"


def without_garbage(first: Raw, second: Raw, garbage: str) -> Raw:
    """From two runs with different garbage, the first's value with UNSET wherever both left theirs.

    `garbage` has the two bytes.
    """
    if first == second == NEVER_SET or (isinstance(first, Garbage) and isinstance(second, Garbage)):
        return UNSET
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        fields = {name: without_garbage(first[name], second[name], garbage) for name in first}
        return UNSET if all(raw == UNSET for raw in fields.values()) else fields
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        return [without_garbage(ours, theirs, garbage) for ours, theirs in zip(first, second, strict=True)]
    if isinstance(first, str) and isinstance(second, str) and len(first) == len(second):
        pairs = zip(first, second, strict=True)
        return "".join(UNSET_BYTE if ours + theirs == garbage else ours for ours, theirs in pairs)
    return int(first) if isinstance(first, Garbage) else first


def without_spare_room(raw: Raw) -> Raw:
    """One UNSET at its end stands for all of them."""
    if not isinstance(raw, list):
        return raw
    items = list(raw)
    while items and _is_unset(items[-1]):
        items.pop()
    return items if len(items) == len(raw) else [*items, UNSET]


def _is_unset(raw: Raw) -> bool:
    return raw == UNSET or (isinstance(raw, list) and bool(raw) and all(map(_is_unset, raw)))


def broken_parts(raw: Raw) -> Iterable[Broken]:
    """Those that could not be read."""
    if isinstance(raw, Broken):
        return [raw]
    parts = raw.values() if isinstance(raw, dict) else raw if isinstance(raw, list) else ()
    return [broken for part in parts for broken in broken_parts(part)]
