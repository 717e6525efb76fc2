"""Which registers a basic instruction uses, copies and sets."""

from typing import NamedTuple

from grader.mips.assembler.forms import Basic
from grader.mips.machine import A0, RA, V0

LOADS = ("lw", "ll", "lh", "lhu", "lb", "lbu", "lwl", "lwr")
STORES = ("sw", "sc", "sh", "sb", "swl", "swr")
CALLS = ("jal", "jalr", "bgezal", "bltzal")
ACCESSES = (*LOADS, *STORES, "lwc1", "ldc1", "swc1", "sdc1")

_FROM_TWO = (
    "add",
    "addu",
    "sub",
    "subu",
    "mul",
    "and",
    "or",
    "xor",
    "nor",
    "slt",
    "sltu",
    "sllv",
    "srlv",
    "srav",
)
_FROM_ONE = ("addi", "addiu", "andi", "ori", "xori", "slti", "sltiu", "sll", "srl", "sra", "clz", "clo")
_FROM_ELSEWHERE = ("lui", "mfhi", "mflo", "mfc0", "mfc1")
_USES_TWO = ("beq", "bne", "mult", "multu", "div", "divu", "madd", "maddu", "msub", "msubu")
_USES_ONE = ("bgez", "bgtz", "blez", "bltz", "jr")
_SYSCALL_USES = {
    **dict.fromkeys((1, 4, 9, 11, 16, 17, 32, 34, 35, 36), (A0,)),
    **dict.fromkeys((8, 13), (A0, A0 + 1)),
    **dict.fromkeys((14, 15), (A0, A0 + 1, A0 + 2)),
    **dict.fromkeys((40, 42), (A0 + 1,)),
}
_SYSCALL_RESULTS = {**dict.fromkeys((5, 9, 12, 13, 14, 15), (V0,)), 30: (A0, A0 + 1), 41: (A0,), 42: (A0,)}


class Effect(NamedTuple):
    uses: tuple[int, ...] = ()
    """The registers whose values matter to the outcome. Saving or copying a value is not using it."""
    sets: tuple[int, ...] = ()
    copies: int | None = None


def effect_of(instruction: Basic) -> Effect:
    name, operands = instruction.name, instruction.operands
    if name in ACCESSES:
        return Effect((operands[2],), (operands[0],) if name in (*LOADS, "sc") else ())
    if name in _FROM_TWO:
        return _of_two_registers(name, *operands)
    if name in _FROM_ONE:
        target, source = operands[:2]
        if operands[2:] == (0,) and name not in ("slti", "sltiu"):
            return Effect((), (target,), None if name == "andi" else source or None)
        return Effect((source,), (target,))
    if name in _FROM_ELSEWHERE:
        return Effect((), (operands[0],))
    if name in _USES_TWO:
        return Effect(() if name[0] == "b" and operands[0] == operands[1] else operands[:2])
    if name in ("movn", "movz", "movt", "movf"):
        return Effect((operands[2],) if name in ("movn", "movz") else (), (operands[0],))
    if name == "jalr":
        return Effect((operands[1],), (operands[0],))
    if name in CALLS:
        return Effect(operands[:-1], (RA,))
    return Effect((operands[0],) if name in _USES_ONE else ())


def _of_two_registers(name: str, target: int, left: int, right: int) -> Effect:
    is_constant = left == right and name in ("xor", "sub", "subu", "slt", "sltu")
    if is_constant or (name in ("and", "mul") and 0 in (left, right)):
        return Effect((), (target,))
    if (name in ("add", "addu", "or", "xor") and 0 in (left, right)) or (
        name in ("sub", "subu") and right == 0
    ):
        return Effect((), (target,), left or right or None)
    return Effect((left, right), (target,))


def effect_of_syscall(service: int) -> Effect:
    return Effect((V0, *_SYSCALL_USES.get(service, ())), _SYSCALL_RESULTS.get(service, ()))
