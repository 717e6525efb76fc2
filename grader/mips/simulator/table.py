"""Reads instructions.txt, and turns an assembled instruction into a slot for the core."""

import struct
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.mips.machine import V0
from grader.mips.simulator import core_map
from grader.support.words import WORD_MASK

_SLOT = struct.Struct("<4HI4x")


class Row(NamedTuple):
    """One basic instruction. Operation 0 is left for a slot that holds none."""

    operation: int
    operands: list[str]
    meaning: str


class Register(NamedTuple):
    """A kind of operand that names a register."""

    type: str
    """WebAssembly's, for what it holds."""
    places: Mapping[int, int]
    """By its number."""
    otherwise: int | None = None
    """The place for any other number. Without one, the instruction faults."""


_GENERAL = {number: 4 * number for number in range(32)}
_FLOATS = {number: core_map.FLOATS + 4 * number for number in range(32)}
_PAIRS = {number: _FLOATS[number] for number in range(0, 32, 2)}
_FLAGS = {number: core_map.FLAGS + 4 * number for number in range(core_map.FLAG_COUNT)}
_CONTROLS = {8: core_map.BAD_ADDRESS, 12: core_map.STATUS, 13: core_map.CAUSE, 14: core_map.EXCEPTION_ADDRESS}
REGISTERS = {
    "d": Register("i32", _GENERAL | {0: core_map.NOWHERE}),
    **dict.fromkeys(("s", "t"), Register("i32", _GENERAL)),
    **dict.fromkeys(("fd", "fs", "ft"), Register("f32", _FLOATS)),
    **dict.fromkeys(("dd", "ds", "dt"), Register("f64", _PAIRS)),
    **dict.fromkeys(("wd", "ws"), Register("i32", _FLOATS)),
    **dict.fromkeys(("pd", "ps"), Register("i64", _PAIRS)),
    "flag": Register("i32", _FLAGS, core_map.FLAGS),  # MARS reads flag 0 in place of one that does not exist
    "new_flag": Register("i32", _FLAGS, core_map.NOWHERE),
    "control": Register("i32", _CONTROLS, core_map.ZERO),
    "new_control": Register("i32", _CONTROLS, core_map.NOWHERE),
}


def text_of(name: str, changes: Path | None) -> str:
    """That file of the simulator's, and then that of a dialect's folder of changes."""
    folders = [Path(__file__).parent, *filter(None, [changes])]
    return "".join((folder / name).read_text(encoding="ascii") for folder in folders)


@cache
def rows_with(changes: Path | None) -> dict[str, Row]:
    """By name. A later line replaces an earlier one."""
    lines = {}
    for line in text_of("instructions.txt", changes).splitlines():
        if line and not line.startswith("#"):
            name, operands, meaning = line.split("|")
            lines[name.strip()] = operands.split(), meaning
    return {name: Row(operation, *lines[name]) for operation, name in enumerate(lines, start=1)}


ROWS = rows_with(None)
BRANCHES = frozenset(name for name, row in ROWS.items() if "label" in row.operands)
"""All that go to an address of their own, `j` and `jal` among them."""


@lru_cache(maxsize=1 << 14)  # a class writes the same instructions again and again
def slot_of(name: str, operands: tuple[int, ...], changes: Path | None = None) -> bytes:
    """Only the table's own places go in it, so no program can name any other part of the core's memory."""
    row, places, number = rows_with(changes)[name], [], 0
    for kind, operand in zip(row.operands, operands, strict=False):
        if register := REGISTERS.get(kind):
            place = register.places.get(operand, register.otherwise)
            if place is None:
                return slot_of("odd_pair", ())
            places.append(place)
        else:
            number = operand & ~3 if kind == "label" else operand
    # The record has a step's first register. For one with none, such as a syscall, $v0 says the most.
    unused = [_GENERAL[V0]] * (3 - len(places))
    return _SLOT.pack(row.operation, *places, *unused, number & WORD_MASK)
