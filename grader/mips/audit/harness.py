"""Finds the model solution's own test harness, which no case is meant to reach."""

from collections.abc import Iterable

from grader.mips.assembler.assemble import Code
from grader.mips.simulator.table import BRANCHES


def harness_of(code: Code, starts: Iterable[str | None]) -> set[int]:
    """The instructions that its `main` can lead to, and the labels at which parts start cannot."""
    mains = [address for address, label in code.labels.items() if label == "main"] or [code.start]
    tested = [code.start if label is None else code.functions[label] for label in starts]
    return _reachable(code, mains) - _reachable(code, tested)


def _reachable(code: Code, starts: Iterable[int]) -> set[int]:
    reached: set[int] = set()
    waiting = list(starts)
    while waiting:
        address = waiting.pop()
        if address in reached or not (instruction := code.instructions.get(address)):
            continue
        reached.add(address)
        if instruction.name in BRANCHES:
            waiting.append(instruction.target)
        if instruction.name not in ("j", "jr"):
            waiting.append(address + 4)
        elif code.settings.delayed_branching:
            reached.add(address + 4)
    return reached
