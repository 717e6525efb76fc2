"""Reads what a generated driver wrote of a call. The student's code could have written anything there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.c.declared.signature import RESULT, Signature, as_arrays
from grader.c.declared.statements import backs_of
from grader.c.declared.tokens import Fate, guarded_arguments, in_order
from grader.c.declared.types import raw_integer
from grader.c.verdicts import Wrong
from grader.layout.base import Type
from grader.layout.containers import Array, Struct
from grader.layout.linked_list import Chain, Last
from grader.layout.numbers import Float, Word
from grader.layout.pointers import Pointer, Within
from grader.layout.raw import Broken, Raw
from grader.layout.strings import FixedText
from grader.layout.tree import Tree
from grader.results.model import Kind

NEVER_SET = Broken("never set")
NO_LENGTH = Broken("of an unknown length")
UNENDED = Broken("without a zero byte at its end")
ELSEWHERE = Broken("an address outside the arguments")
_NEVER_SET_WORD = -2
_DEEPEST_TREE = 200
_STOPS = {
    "wild": "{} has a pointer to memory that was freed, or never allocated",
    "endless": "{} never ends. Does a link lead back to an earlier node?",
    "small": "{} is smaller than it is declared in the assignment",
}


class Garbage(int):
    """The raw form of a number that has the bytes of garbage, as it may by chance."""


@dataclass
class Aftermath:
    """Values are by name, and the result is among those `after`."""

    before: dict[str, Raw] = field(default_factory=dict)
    has_returned: bool = False
    after: dict[str, Raw] = field(default_factory=dict)
    shared: int = 0
    """How many of the result's pointers lead into what the case gave."""
    is_inner: bool = False
    """Whether the result is a node that has a link back, as one has in the middle of a list or a tree."""


def read_report(text: str, signature: Signature, fates: Mapping[str, int]) -> Aftermath:
    """Raises Wrong if an argument is overrun, or a value cannot be followed to its end."""
    words = text.split()
    if words[-1:] == ["small"]:
        raise Wrong(_STOPS["small"].format("an array"), kind=Kind.MEMORY)
    reader, aftermath = _Reader(words), Aftermath()
    try:
        reader.read_all(signature, fates, aftermath)
    except (ValueError, IndexError):
        stop = _STOPS.get(words[-1] if words else "", "{} could not be read")
        raise Wrong(f"after the call, {stop.format(reader.name)}", kind=Kind.MEMORY) from None
    return aftermath


class _Reader:
    def __init__(self, words: list[str]) -> None:
        self._waiting = words[::-1]
        self.name = "its memory"
        self._is_inner = False

    def read_all(self, signature: Signature, fates: Mapping[str, int], aftermath: Aftermath) -> None:
        inputs = in_order(signature)
        aftermath.before = {name: self._value(slot.layout) for name, slot in inputs.items()}
        if self._waiting == ["calling"]:
            return
        del self._waiting[-2:]
        aftermath.has_returned = True
        for name in guarded_arguments(signature):
            if self._count():
                raise Wrong(f"it writes past the end of {name}", kind=Kind.MEMORY)
        for name, slot in inputs.items():
            if fates.get(name, Fate.READ) == Fate.READ:
                self.name = name
                aftermath.after[name] = self._value(slot.layout)
        if signature.result:
            self.name, layout = f"the {RESULT}", signature.result.layout
            aftermath.after[RESULT] = (
                self._spot(signature) if isinstance(layout, Within) else self._value(layout, is_result=True)
            )
            aftermath.is_inner = self._is_inner
            aftermath.shared = self._count()

    def _count(self) -> int:
        return int(self._waiting.pop())

    def _spot(self, signature: Signature) -> Raw:
        is_set = self._count()
        indexes = {name: self._count() for name in guarded_arguments(signature)}
        spots = [{"name": f"{name}[{index}]"} for name, index in indexes.items() if index >= 0]
        if not is_set:
            return None
        return spots[0] if spots else ELSEWHERE

    def _value(self, layout: Type, is_result: bool = False) -> Raw:
        layout = as_arrays(layout)
        if isinstance(layout, Word | Float):
            return self._number(layout)
        if isinstance(layout, Struct):
            return {name: self._value(part) for name, part in layout.fields.items()}
        if isinstance(layout, Last):
            return None if self._count() else Broken("not the last node")
        if isinstance(layout, Chain):
            return self._chain(layout, is_result)
        if isinstance(layout, Tree):
            return self._tree(layout, 0, is_result)
        count = self._count()
        if count == _NEVER_SET_WORD:
            return NEVER_SET
        if isinstance(layout, Pointer):
            return self._value(layout.target) if count else None
        return self._items(layout, count)

    def _items(self, layout: Type, count: int) -> Raw:
        if count < 0:
            return NO_LENGTH if isinstance(layout, Array | FixedText) else UNENDED
        if isinstance(layout, Array):
            return [self._value(layout.item) for _ in range(count)]
        return bytes(self._count() for _ in range(count)).decode("latin-1")

    def _number(self, layout: Word | Float) -> int:
        word = self._waiting.pop()
        if isinstance(layout, Word):
            raw = raw_integer(layout, int(word.lstrip("?")))
        else:
            try:
                raw = layout.encode(float.fromhex(word.lstrip("?")))
            except OverflowError:
                raw = layout.encode(math.inf)
        return Garbage(raw) if word.startswith("?") else raw

    def _item(self, layout: Chain | Tree, is_result: bool) -> Raw:
        item = self._value(layout.shape.item)
        for name in backs_of(layout):
            if self._count():
                continue
            if not is_result:
                return Broken(f"a node whose {name} is wrong")
            self._is_inner = True
        return item

    def _chain(self, layout: Chain, is_result: bool) -> Raw:
        items: list[Raw] = []
        while (link := self._count()) > 0:
            items.append(self._item(layout, is_result and not items))
        if link == _NEVER_SET_WORD:
            return [*items, Broken("a link that was never set")] if items else NEVER_SET
        return items

    def _tree(self, layout: Tree, depth: int, is_result: bool = False) -> Raw:
        if (link := self._count()) <= 0:
            return NEVER_SET if link else None
        if depth > _DEEPEST_TREE:
            raise ValueError("too deep")
        return [self._item(layout, is_result), *(self._tree(layout, depth + 1) for _ in layout.shape.links)]
