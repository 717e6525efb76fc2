"""Where control can go in a program, without running it."""

from collections.abc import Iterable

from grader.mips.assembler.assemble import Code
from grader.mips.simulator.table import BRANCHES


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
        if instruction.name not in ("j", "jr"):
            waiting.append(address + 4)
        elif code.settings.delayed_branching:
            reached.add(address + 4)
    return reached
