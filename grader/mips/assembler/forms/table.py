"""The table of forms, and the pieces that many of them share."""

from collections.abc import Callable
from functools import partial
from typing import Any

Basic = tuple[Any, ...]
"""A mnemonic, then numbers in the order of the source. A branch has its target's address."""
Form = Callable[..., list[Basic]]

AT = 1
SKIP_ONE = None
"""In place of a target: the instruction after the next."""

FORMS: dict[str, dict[str, Form]] = {}
"""By mnemonic, then by shape. In a shape, r and f are registers, i is an integer and n is a label."""


class OutOfRangeError(Exception):
    """Its message says what the operand must be."""


def define(mnemonics: str, shapes: str, form: Form) -> None:
    """The form gets the mnemonic, then the operands."""
    for mnemonic in mnemonics.split():
        for shape in shapes.split(" "):
            FORMS.setdefault(mnemonic, {})[shape] = partial(form, mnemonic)


def is_short(value: int) -> bool:
    return -0x8000 <= value < 0x8000


def is_unsigned_short(value: int) -> bool:
    return 0 <= value <= 0xFFFF


def within(value: int, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise OutOfRangeError(f"a constant from {lowest} to {highest}")
    return value


def following(register: int) -> int:
    if register == 31:
        raise OutOfRangeError("a pair of registers, so not the last one")
    return register + 1


def load_in_halves(target: int, value: int) -> list[Basic]:
    return [("lui", AT, value >> 16 & 0xFFFF), ("ori", target, AT, value & 0xFFFF)]


def constant_to_at(value: int) -> list[Basic]:
    return [("addi", AT, 0, value)] if is_short(value) else load_in_halves(AT, value)


def load_constant(target: int, value: int) -> list[Basic]:
    if is_short(value):
        return [("addiu", target, 0, value)]
    return [("ori", target, 0, value)] if is_unsigned_short(value) else load_in_halves(target, value)
