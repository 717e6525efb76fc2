"""The types that need no declaration, with their sizes on 64-bit Linux, and how C spells any type."""

from typing import Any

from grader.declaration.model import ArrayOf, Count, CType, Operation, PointerTo, Record
from grader.declaration.primitives import PRIMITIVES, Truth
from grader.layout.numbers import Char, Double, Float, Number, Word
from grader.layout.raw import Raw
from grader.results.drawing import Cell
from grader.support.words import WORD_MASK

_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long"}
_LONG_MASK = (1 << 64) - 1


class Int(Word):
    """However large it is, it is never taken for an address."""

    def cell(self, word: int) -> Cell:
        """In decimal."""
        return Cell(str(self.number(word)))


class Long(Int):
    """Its raw form has 64 bits."""

    width = 8

    def number(self, word: int) -> int:
        """It is negative only if `signed`."""
        return self._wrapped(word)

    def encode(self, value: Any) -> Raw:
        """Its bits."""
        return self.to_word(value) & _LONG_MASK


C_PRIMITIVES: dict[str, CType] = {
    **PRIMITIVES,
    **dict.fromkeys(("int", "signed", "int32_t"), Int()),
    **dict.fromkeys(("unsigned", "uint32_t"), Int(signed=False)),
    **dict.fromkeys(("long", "long long", "int64_t", "ssize_t", "intptr_t", "ptrdiff_t", "time_t"), Long()),
    **dict.fromkeys(
        ("unsigned long", "unsigned long long", "uint64_t", "size_t", "uintptr_t"), Long(signed=False)
    ),
}


def raw_integer(layout: Word, number: int) -> int:
    """What it becomes when C assigns it to a variable of that type."""
    if isinstance(layout, Truth):
        return int(bool(number))
    bits = 8 * layout.width
    number %= 1 << bits
    if layout.signed and number >> (bits - 1):
        number -= 1 << bits
    return number & (_LONG_MASK if isinstance(layout, Long) else WORD_MASK)


def declaration_of(kind: CType, name: str, sizes: dict[str, str]) -> str:
    """Such as `int (*name)[3]`. `sizes` has C's expression for each name that a size may use."""
    if isinstance(kind, PointerTo):
        return declaration_of(kind.target, f"(*{name})", sizes)
    if isinstance(kind, ArrayOf):
        return declaration_of(kind.item, f"{name}[{expression_of(kind.size, sizes)}]", sizes)
    if isinstance(kind, Record):
        return f"{kind.alias or f'struct {kind.name}'} {name}"
    return f"{_number_name(kind) if kind else 'void'} {name}"


def expression_of(count: Count | None, sizes: dict[str, str]) -> str:
    """Empty for None. Raises KeyError for a name that is not among the `sizes`."""
    if isinstance(count, Operation):
        return f"({expression_of(count.left, sizes)} {count.symbol} {expression_of(count.right, sizes)})"
    if isinstance(count, str):
        return f"(long){sizes[count]}"
    return "" if count is None else str(count)


def _number_name(layout: Number) -> str:
    for kind, name in ((Truth, "_Bool"), (Char, "char"), (Double, "double"), (Float, "float")):
        if isinstance(layout, kind):
            return name
    assert isinstance(layout, Word)
    return f"{'signed' if layout.signed else 'unsigned'} {_INTEGER_NAMES[layout.width]}"
