"""The inputs that an assignment calls valid."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grader.declaration.anatomy import item_of, items_of, layouts_in, lengths_of, number_of, values_in
from grader.layout.base import NotationError, Type
from grader.layout.containers import Struct
from grader.layout.numbers import Char, Number
from grader.layout.program import CommandLine, Text
from grader.layout.raw import Raw, as_fields, as_word
from grader.layout.strings import FixedText, String
from grader.support.errors import suggest
from grader.support.text import shorten

_LONGEST = 10_000

Interval = tuple[int | float, int | float]


@dataclass(frozen=True)
class Range:
    """Whatever is None is not stated."""

    numbers: Interval | None = None
    pattern: str | None = None
    """For text, or for a character."""
    length: tuple[int, int] | None = None
    order: str | None = None


@dataclass(frozen=True)
class Ranges:
    """Those of one part, by keys such as `count` or `point.x`."""

    stated: Mapping[str, Range] = field(default_factory=dict)

    def why_outside(self, name: str, layout: Type, raw: Raw) -> str | None:
        """None if all of the value is within what is stated."""
        if not self.stated:
            return None
        outermost: dict[str, Type] = {}
        for key, kind, value in values_in(name, layout, raw):
            is_outermost = outermost.setdefault(key, kind) is kind
            if key in self.stated and (problem := _why_outside(self.stated[key], kind, value, is_outermost)):
                return f"{key} {problem}, as its part's `ranges` say"
        return None


def _why_outside(valid: Range, layout: Type, raw: Raw, is_outermost: bool) -> str | None:
    if isinstance(layout, Number) and valid.numbers:
        low, high = valid.numbers
        return None if low <= number_of(layout, raw) <= high else f"must be from {low} to {high}"
    text = chr(as_word(raw)) if isinstance(layout, Char) else raw
    if isinstance(text, str) and valid.pattern and not re.fullmatch(valid.pattern, text.rstrip("\0")):
        return f"must fit {valid.pattern}, and not be {shorten(text, 40)!a}"
    if not is_outermost or not (item_of(layout) or isinstance(raw, str)):
        return None
    if valid.length and not all(
        valid.length[0] <= size <= valid.length[1] for size in lengths_of(layout, raw)
    ):
        return f"must have a length from {valid.length[0]} to {valid.length[1]}"
    if valid.order and (item := item_of(layout)) and not has_order(valid.order, item, items_of(layout, raw)):
        return f"must have items that are {valid.order}"
    return None


def sort_key(item: Type, raw: Raw) -> float | str:
    """Structs go by their first field."""
    if isinstance(item, Struct):
        name, first = next(iter(item.fields.items()))
        return sort_key(first, as_fields(raw)[name])
    return number_of(item, raw) if isinstance(item, Number) else str(raw)


def has_order(order: str, item: Type, items: Sequence[Raw]) -> bool:
    """`ascending` allows equal neighbours, and `increasing` does not."""
    keys = [sort_key(item, raw) for raw in items]
    is_sorted = order in ("any", "distinct") or all(pair == tuple(sorted(pair)) for pair in pairwise(keys))
    return is_sorted and (order in ("any", "ascending") or len(set(keys)) == len(keys))


def read_range(
    key: str, inputs: Mapping[str, Type], each: str | None, length: str | None, order: str | None
) -> Range:
    """From what a part writes for one key. Raises ValueError with the cause and the fix."""
    known: dict[str, list[Type]] = {}
    for name, layout in inputs.items():
        for place, kind in layouts_in(name, layout):
            known.setdefault(place, []).append(kind)
    if key not in known:
        raise ValueError(f"there is no input '{key}'. {suggest(key, known)}")
    outer, inner = known[key][0], known[key][-1]
    is_text = isinstance(inner, String | FixedText | Text) and not isinstance(inner, CommandLine)
    if (length and not item_of(outer) and not is_text) or (order and not item_of(outer)):
        raise ValueError(f"{key} has no items, so it has no {'length' if length else 'order'}")
    sizes = _lengths(length) if length else None
    if each is None:
        return Range(length=sizes, order=order)
    if isinstance(inner, Number) and (".." in each or not isinstance(inner, Char)):
        return Range(numbers=_interval(each, inner), length=sizes, order=order)
    if not is_text and not isinstance(inner, Char):
        fields = [place for place in known if place.startswith(f"{key}.")]
        raise ValueError(f"{key} has no range of its own. {suggest('', fields)}")
    try:
        re.compile(each)
    except re.error as error:
        raise ValueError(f"the range of text is a regular expression, such as '[a-z]*': {error}") from None
    return Range(pattern=each, length=sizes, order=order)


def _interval(written: str, layout: Number) -> Interval:
    low, dots, high = (part.strip() for part in written.partition(".."))
    try:
        ends = [number_of(layout, layout.encode(layout.read(end))) for end in (low, high if dots else low)]
    except NotationError as error:
        raise ValueError(f"a range is written LOW..HIGH: {error}") from None
    if not ends[0] <= ends[1]:
        raise ValueError(f"{written} is empty. Write the lower end first")
    return ends[0], ends[1]


def _lengths(written: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?: *\.\. *([0-9]{1,9}))?", written)
    if not match or not int(match[1]) <= int(match[2] or match[1]) <= _LONGEST:
        raise ValueError(f"a length is written LOW..HIGH, up to {_LONGEST:,}, such as 0..8")
    return int(match[1]), int(match[2] or match[1])
