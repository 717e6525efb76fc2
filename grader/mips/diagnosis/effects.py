"""Which registers a basic instruction uses, copies and sets."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from grader.mips.assembler.forms import Basic
from grader.mips.assembler.forms.table import AT
from grader.mips.machine import A0, RA, V0

LOADS = frozenset({"lw", "ll", "lh", "lhu", "lb", "lbu", "lwl", "lwr"})
STORES = frozenset({"sw", "sc", "sh", "sb", "swl", "swr"})
CALLS = frozenset({"jal", "jalr", "bgezal", "bltzal"})
INTEGER_ACCESSES = LOADS | STORES
ACCESSES = INTEGER_ACCESSES | {"lwc1", "ldc1", "swc1", "sdc1"}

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
    **dict.fromkeys((1, 4, 9, 11, 16, 17, 32, 34, 35, 36, 50, 51, 52, 53, 57, 58), (A0,)),
    **dict.fromkeys((8, 13, 55, 56, 59), (A0, A0 + 1)),
    **dict.fromkeys((14, 15, 54), (A0, A0 + 1, A0 + 2)),
    **dict.fromkeys((40, 42), (A0 + 1,)),
}
_SYSCALL_RESULTS = {
    **dict.fromkeys((5, 9, 12, 13, 14, 15), (V0,)),
    **dict.fromkeys((41, 42, 50), (A0,)),
    **dict.fromkeys((30, 51), (A0, A0 + 1)),
    **dict.fromkeys((52, 53, 54), (A0 + 1,)),
}


class Effect(NamedTuple):
    """What one instruction does with the general registers. `copies` is the source of a plain move."""

    uses: tuple[int, ...] = ()
    """The registers whose values matter to the outcome. Saving or copying a value is not using it."""
    sets: tuple[int, ...] = ()
    copies: int | None = None


def effect_of(instruction: Basic) -> Effect:
    """Sees through idioms: adding zero is a copy, and `xor` of a register with itself uses nothing."""
    name, operands = instruction.name, instruction.operands
    if name in LOADS or name == "sc":
        return Effect(uses=(instruction.base,), sets=(operands[0],))
    if name in ACCESSES:
        return Effect(uses=(instruction.base,))
    if name in _FROM_TWO:
        return _of_two_registers(name, *operands)
    if name in _FROM_ONE:
        return _of_one_register(name, *operands)
    if name in _FROM_ELSEWHERE or name in ("movt", "movf"):
        return Effect(sets=(operands[0],))
    if name in ("movn", "movz"):
        return Effect(uses=(operands[2],), sets=(operands[0],))
    if name == "jalr":
        return Effect(uses=(instruction.target,), sets=(operands[0],))
    if name in CALLS:
        return Effect(uses=operands[:-1], sets=(RA,))
    return Effect(uses=_only_used(name, operands))


def _only_used(name: str, operands: tuple[int, ...]) -> tuple[int, ...]:
    """For an instruction that sets no general register."""
    if name in ("beq", "bne") and operands[0] == operands[1]:
        return ()  # the outcome is the same whatever the register holds
    if name in _USES_TWO:
        return operands[:2]
    if name in _USES_ONE:
        return operands[:1]
    return ()


def _of_one_register(name: str, target: int, source: int, constant: int | None = None) -> Effect:
    if constant != 0 or name in ("slti", "sltiu"):
        return Effect(uses=(source,), sets=(target,))
    if name == "andi":
        return Effect(sets=(target,))
    return Effect(sets=(target,), copies=source or None)


def _of_two_registers(name: str, target: int, left: int, right: int) -> Effect:
    has_zero = 0 in (left, right)
    cancels_out = left == right and name in ("xor", "sub", "subu", "slt", "sltu")
    if cancels_out or (has_zero and name in ("and", "mul")):
        return Effect(sets=(target,))
    subtracts_zero = right == 0 and name in ("sub", "subu")
    if subtracts_zero or (has_zero and name in ("add", "addu", "or", "xor")):
        return Effect(sets=(target,), copies=left or right or None)
    return Effect(uses=(left, right), sets=(target,))


def effect_of_syscall(service: int) -> Effect:
    """Its uses are $v0, then its arguments in order. An unknown service uses only $v0."""
    return Effect((V0, *_SYSCALL_USES.get(service, ())), _SYSCALL_RESULTS.get(service, ()))


class Action(Enum):
    """What a step means to whoever follows values and frames."""

    COMPUTE = auto()
    COPY = auto()
    LOAD = auto()
    STORE = auto()
    CALL = auto()
    RETURN = auto()
    SYSCALL = auto()
    NOTHING = auto()


class Role(NamedTuple):
    """An instruction's effect, worked out once for all the times that it runs."""

    action: Action
    uses: tuple[int, ...]
    register: int
    """The one that it sets, stores or returns through."""
    source: int
    """The register that it copies, or its `only_input`."""
    name: str


class Roles(dict[int, Role]):
    """Those of one program, by address. Each is found when it is first needed."""

    def __init__(self, instructions: Mapping[int, Basic]) -> None:
        self._instructions = instructions

    def __missing__(self, at: int) -> Role:
        role = self[at] = _role_of(self._instructions[at])
        return role


def _role_of(instruction: Basic) -> Role:
    name, (uses, sets, copies) = instruction.name, effect_of(instruction)
    if name in INTEGER_ACCESSES:
        return Role(Action.LOAD if name in LOADS else Action.STORE, uses, instruction.operands[0], 0, name)
    if name == "jr":
        return Role(Action.RETURN, uses, instruction.target, 0, name)
    if not sets:
        return Role(Action.SYSCALL if name == "syscall" else Action.NOTHING, uses, 0, 0, name)
    if copies:
        return Role(Action.COPY, uses, sets[0], copies, name)
    return Role(Action.CALL if name in CALLS else Action.COMPUTE, uses, sets[0], only_input(uses), name)


def only_input(uses: tuple[int, ...]) -> int:
    """The one register that a result comes from, or else 0. $at counts only if it is alone."""
    inputs = [register for register in uses if register > AT]
    if not inputs and AT in uses:
        return AT
    return inputs[0] if len(inputs) == 1 else 0
