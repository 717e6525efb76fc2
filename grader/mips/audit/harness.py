"""Finds the model solution's own test harness, which no case is meant to reach."""

from collections.abc import Iterable

from grader.mips.assembler.assemble import Code
from grader.mips.flow import reachable


def harness_of(code: Code, starts: Iterable[str | None]) -> set[int]:
    """The instructions that its `main` can lead to, and the labels at which parts start cannot."""
    mains = [address for address, label in code.labels.items() if label == "main"] or [code.start]
    tested = [code.start if label is None else code.functions[label] for label in starts]
    return reachable(code, mains) - reachable(code, tested)
