"""Makes up inputs for a part, as a case would write them.

They keep to the part's ranges. Where none is stated, they keep to what its cases show: the same span of
numbers, the same characters and lengths, a count that always is an array's length, and items always in order.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hypothesis import strategies as st

from grader.declaration.anatomy import item_of, items_of, lengths_of, number_of, values_in
from grader.declaration.counted import counts_of
from grader.declaration.model import Count, value_of
from grader.declaration.ranges import Range, Ranges, has_order, sort_key
from grader.declaration.reading import numbers_among
from grader.layout.base import Type
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.files import File
from grader.layout.numbers import Char, Float, Number
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw, as_fields
from grader.layout.strings import FixedText, String
from grader.layout.tree import Tree

_LONGEST_DRAWN = 200
_MOST_ITEMS_DRAWN = 400
_ITEMS_THAT_SHOW_ORDER = 4

Draw = Callable[[Any], Any]
Example = Mapping[str, Raw]


def strategy_for(inputs: Mapping[str, Type], ranges: Ranges, examples: Sequence[Example]) -> Any:
    """It gives whichever of the `inputs` some example gives, or a range names."""
    ranged = {key.partition(".")[0] for key in ranges.stated}
    given = {
        name: kind for name, kind in inputs.items() if name in ranged or any(name in one for one in examples)
    }
    maker = _Maker(given, ranges, examples)
    return st.composite(lambda draw: maker.fields(draw, "", given, {}))()


class _Maker:
    def __init__(self, inputs: Mapping[str, Type], ranges: Ranges, examples: Sequence[Example]) -> None:
        self._stated = ranges.stated
        self._seen: dict[tuple[str, Type], list[Raw]] = defaultdict(list)
        for example in examples:
            for name in example.keys() & inputs.keys():
                for key, layout, raw in values_in(name, inputs[name], example[name]):
                    self._seen[key, layout].append(raw)
        self._counts = {name: _counts_shown(name, inputs, examples) for name in inputs}

    def fields(self, draw: Draw, prefix: str, layouts: Mapping[str, Type], numbers: Mapping[str, int]) -> Any:
        """Numbers come first, since they may be the lengths of the others."""
        layouts = {name: layout for name, layout in layouts.items() if not layout.is_implied}
        written = {}
        for name in sorted(layouts, key=lambda name: not isinstance(_target(layouts[name]), Number)):
            written[name] = self._value(draw, prefix + name, layouts[name], numbers, is_outermost=True)
            if isinstance(_target(layouts[name]), Number):
                numbers = {**numbers, **numbers_among(layouts, {name: _raw(layouts[name], written[name])})}
        return {name: written[name] for name in layouts}

    def _value(
        self, draw: Draw, key: str, layout: Type, numbers: Mapping[str, int], is_outermost: bool
    ) -> Any:
        seen, valid = self._seen[key, layout], self._stated.get(key, Range())
        if isinstance(layout, Pointer) and not isinstance(layout, File):
            if seen and draw(st.integers(0, 3)) == 3:  # only null ones are noted
                return "null"
            return self._value(draw, key, layout.target, numbers, is_outermost)
        if isinstance(layout, Struct):
            return self.fields(draw, f"{key}.", layout.fields, numbers)
        if isinstance(layout, Number):
            return draw(_number(layout, valid, seen))
        if item_of(layout):
            return self._sequence(draw, key, layout, numbers, is_outermost)
        if isinstance(layout, String | FixedText) or valid.pattern:
            return self._text(draw, key, layout, numbers, is_outermost)
        raw = draw(st.sampled_from(seen or [""]))
        return _file(raw) if isinstance(layout, File) else raw

    def _lengths(
        self, draw: Draw, key: str, layout: Type, numbers: Mapping[str, int], is_outermost: bool
    ) -> list[int]:
        counts, shown = counts_of(layout), self._counts.get(key, ()) if is_outermost else ()
        declared: list[Count | None] = (
            [counts.length, counts.columns] if isinstance(layout, Matrix) else [counts.length]
        )
        if isinstance(layout, Array | Matrix):  # a reference's own types have no counts
            fixed = [layout.rows, layout.columns] if isinstance(layout, Matrix) else [layout.length]
            declared = [size or count for size, count in zip(fixed, declared, strict=True)]
        elif layout.size(None):
            declared = [None]
        seen = [size for raw in self._seen[key, layout] for size in lengths_of(layout, raw)] or [0, 8]
        stated = self._stated.get(key, Range()).length if is_outermost else None
        low, high = stated or (min(seen), min(max(seen), max(min(seen), _LONGEST_DRAWN)))
        lengths = []
        for count, name in zip(declared, [*shown, None, None], strict=False):
            length = value_of(name if count is None else count, numbers)
            lengths.append(draw(st.integers(low, high)) if length is None else max(length, 0))
        return lengths

    def _text(
        self, draw: Draw, key: str, layout: Type, numbers: Mapping[str, int], is_outermost: bool
    ) -> Any:
        seen = [str(raw).rstrip("\0") for raw in self._seen[key, layout]]
        if pattern := self._stated.get(key, Range()).pattern:
            text = draw(
                st.from_regex(
                    pattern, fullmatch=True, alphabet=st.characters(min_codepoint=1, max_codepoint=126)
                )
            )
        elif (
            isinstance(layout, FixedText) and layout.width and seen
        ):  # a key or a marker, more likely than not
            text = draw(st.sampled_from(seen))
        else:
            (length,) = self._lengths(draw, key, layout, numbers, is_outermost)
            length = min(length, _LONGEST_DRAWN)
            text = draw(st.text(sorted({*"".join(seen)}) or "ab", min_size=length, max_size=length))
        room = layout.size(None) if isinstance(layout, String | FixedText) else 0
        return text[: room - isinstance(layout, String)] if room else text

    def _sequence(
        self, draw: Draw, key: str, layout: Type, numbers: Mapping[str, int], is_outermost: bool
    ) -> Any:
        item, lengths = item_of(layout), self._lengths(draw, key, layout, numbers, is_outermost)
        assert item
        total = lengths[0] * lengths[-1] if isinstance(layout, Matrix) else lengths[0]
        if total > _MOST_ITEMS_DRAWN and layout.size(None):  # such as a screen, which starts empty
            return {}
        order = self._stated.get(key, Range()).order or self._order_shown(key, layout, item)
        size, one = min(total, _MOST_ITEMS_DRAWN), st.composite(self._value)(key, item, numbers, False)

        def place(entry: Any) -> float | str:
            return sort_key(item, _raw(item, entry))

        is_distinct = order in ("distinct", "increasing")
        items = draw(st.lists(one, min_size=size, max_size=size, unique_by=place if is_distinct else None))
        if order in ("ascending", "increasing"):
            items.sort(key=place)
        if isinstance(layout, Matrix):
            return [items[row * lengths[1] : (row + 1) * lengths[1]] for row in range(lengths[0])]
        return _tree(draw, layout, items) if isinstance(layout, Tree) else items

    def _order_shown(self, key: str, layout: Type, item: Type) -> str:
        seen = [items_of(layout, raw) for raw in self._seen[key, layout]]
        variety = max((len({repr(entry) for entry in items}) for items in seen), default=0)
        if variety >= _ITEMS_THAT_SHOW_ORDER:
            for order in ("increasing", "ascending"):
                if all(has_order(order, item, items) for items in seen):
                    return order
        return "any"


def _target(layout: Type) -> Type:
    return layout.target if isinstance(layout, Pointer) else layout


def _raw(layout: Type, written: Any) -> Raw:
    return layout.encode(layout.parse(written, Path()))


def _counts_shown(name: str, inputs: Mapping[str, Type], examples: Sequence[Example]) -> list[str | None]:
    """For each of its dimensions, the number that is that long in every example, if one is."""
    layout = _target(inputs[name])
    having = [example for example in examples if example.get(name)]
    if not having or not (item_of(layout) or isinstance(layout, String | FixedText)):
        return []
    counts: list[str | None] = []
    for dimension in range(len(lengths_of(layout, having[0][name]))):
        candidates = [other for other in inputs if other != name and other not in counts]
        for example in having:
            numbers, length = numbers_among(inputs, example), lengths_of(layout, example[name])[dimension]
            candidates = [other for other in candidates if numbers.get(other) == length]
        counts.append(candidates[0] if candidates else None)
    return counts


def _number(layout: Number, valid: Range, seen: Sequence[Raw]) -> Any:
    numbers = [number for raw in seen if (number := number_of(layout, raw)) == number] or [0, 9]
    if valid.pattern:
        return st.from_regex(valid.pattern, fullmatch=True, alphabet=st.characters(max_codepoint=126))
    if isinstance(layout, Char) and not valid.numbers:
        return st.sampled_from(sorted({chr(int(number)) for number in numbers} if seen else "ab"))
    low, high = valid.numbers or (min(numbers), max(numbers))
    if isinstance(layout, Float):
        return st.floats(low, high, width=32 if layout.width == 4 else 64, allow_subnormal=False).map(repr)
    drawn = st.integers(int(low), int(high))
    if not valid.numbers:  # a few extreme examples must not crowd out the ordinary ones
        drawn |= st.sampled_from(sorted(set(map(int, numbers))))
    return drawn.map(chr if isinstance(layout, Char) else str)


def _tree(draw: Draw, layout: Tree, items: Sequence[Any]) -> Any:
    """Of any shape, with the items from left to right."""
    if not items:
        return "null"
    links = list(layout.shape.links)
    root = draw(st.integers(0, len(items) - 1)) if len(links) > 1 else len(items) - 1
    names = list(layout.shape.fields)
    node = dict(items[root]) if len(names) > 1 else {names[0]: items[root]}
    node[links[-1]] = _tree(draw, layout, items[root + 1 :])
    node[links[0]] = _tree(draw, layout, items[:root])
    return node


def _file(raw: Raw) -> Any:
    fields = as_fields(raw)
    return {"missing": fields["name"]} if fields["text"] is None else {"text": fields["text"]}
