"""The table of forms, and the pieces that many of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial


@dataclass(slots=True, init=False)
class Basic:
    """An instruction that the machine has, built as it is written: `Basic("addu", d, s, t)`."""

    name: str
    operands: tuple[int, ...]
    """In the order of the source. So a load or a store has a register, an offset and a base."""

    def __init__(self, name: str, *operands: int) -> None:
        self.name = name
        self.operands = operands

    @property
    def target(self) -> int:
        """For a branch or a jump, the address that it goes to. For `jr` and `jalr`, the register with it."""
        return self.operands[-1]

    @property
    def skips(self) -> int:
        """For a branch inside an expansion that is not linked yet, how many it passes over. Otherwise 0."""
        return max(self.target - SKIP_ONE + 1, 0) if self.operands else 0

    @property
    def base(self) -> int:
        """For a load or a store, the register that its offset is added to."""
        return self.operands[2]


Form = Callable[..., list[Basic]]
"""Takes one number for each register, constant and label of its shape."""

AT = 1
SKIP_ONE = 1 << 32
"""In place of a target: the instruction after the next. No address or constant is this large."""
SKIP_TWO = SKIP_ONE + 1
NO_LABEL = Basic("no_label")
"""In place of each instruction of a statement whose label is not defined."""

FORMS: dict[str, dict[str, Form]] = {}
"""By mnemonic, then by shape. In a shape, r and f are registers, i is an integer and n is a label."""
COMPACT_FORMS: dict[tuple[str, str], Form] = {}
"""By mnemonic and shape, the shorter forms for a memory in which every address fits in an instruction."""


class OutOfRangeError(Exception):
    """Its message says what the operand must be."""


def define(mnemonics: str, shapes: str, form: Form, table: dict[str, dict[str, Form]] = FORMS) -> None:
    """The form gets the mnemonic, then the operands."""
    for mnemonic in mnemonics.split():
        for shape in shapes.split(" "):
            table.setdefault(mnemonic, {})[shape] = partial(form, mnemonic)


def is_short(value: int) -> bool:
    """Whether it fits in a 16-bit field that is sign-extended."""
    return -0x8000 <= value < 0x8000


def is_unsigned_short(value: int) -> bool:
    """Whether it fits in a 16-bit field that is zero-extended."""
    return 0 <= value <= 0xFFFF


def within(value: int, lowest: int, highest: int) -> int:
    """The value itself, or OutOfRangeError. Both ends are allowed."""
    if not lowest <= value <= highest:
        raise OutOfRangeError(f"a constant from {lowest} to {highest}")
    return value


def following(register: int) -> int:
    """The second register of a pair. Raises OutOfRangeError for the last register."""
    if register == 31:
        raise OutOfRangeError("a pair of registers, so not the last one")
    return register + 1


def load_in_halves(target: int, value: int) -> list[Basic]:
    """Always two instructions, however small the value. The upper half stays in $at."""
    return [Basic("lui", AT, value >> 16 & 0xFFFF), Basic("ori", target, AT, value & 0xFFFF)]


def constant_to_at(value: int) -> list[Basic]:
    """A pseudo-instruction's constant operand. Unlike `li`, it has no short form for unsigned values."""
    return [Basic("addi", AT, 0, value)] if is_short(value) else load_in_halves(AT, value)


def load_constant(target: int, value: int) -> list[Basic]:
    """What `li` becomes: one instruction if the value fits in 16 bits, signed or not, or else two."""
    if is_short(value):
        return [Basic("addiu", target, 0, value)]
    if is_unsigned_short(value):
        return [Basic("ori", target, 0, value)]
    return load_in_halves(target, value)
