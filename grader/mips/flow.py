"""Where control can go in a program, without running it."""

from collections.abc import Iterable

from grader.mips.assembler.assemble import Code
from grader.mips.machine import V0
from grader.mips.simulator.table import BRANCHES

_EXITS = ((0, 10), (0, 17))
"""$zero, and the number of a syscall that ends the program."""


def reachable(code: Code, starts: Iterable[int], enters_calls: bool = True) -> set[int]:
    """The instructions that those can lead to. A jump through a register is not followed."""
    reached: set[int] = set()
    waiting = list(starts)
    while waiting:
        address = waiting.pop()
        if address in reached or not (instruction := code.instructions.get(address)):
            continue
        reached.add(address)
        if instruction.name in BRANCHES and (enters_calls or instruction.name != "jal"):
            waiting.append(instruction.target)
        if is_exit(code, address):
            continue
        if instruction.name not in ("j", "jr"):
            waiting.append(address + 4)
        elif code.settings.delayed_branching:
            reached.add(address + 4)
    return reached


def is_exit(code: Code, address: int) -> bool:
    """Whether it is a syscall with an exit's number put in $v0 just before it, or before its argument."""
    if code.mnemonic_at(address) != "syscall":
        return False
    for before in (address - 4, address - 8):
        instruction = code.instructions.get(before)
        if before + 4 in code.labels or not instruction or instruction.name == "syscall":
            break
        if instruction.operands[:1] == (V0,):
            return instruction.name in ("addiu", "addi", "ori") and instruction.operands[1:] in _EXITS
    return False
