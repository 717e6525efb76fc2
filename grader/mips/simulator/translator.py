"""Compiles the code into Python functions, a trace at a time, as a run first reaches it.

A trace runs straight on through branches that are not taken, and loops in place when it jumps to its own
start. It takes the number of instructions that are left, and returns the next address, the number now
left, and the address of the last instruction that it ran.
"""

from collections.abc import Callable
from types import CodeType
from typing import Any

from grader.mips.assembler.assemble import Code
from grader.mips.machine import RETURN_ADDRESS
from grader.mips.simulator import semantics

LONGEST_TRACE = 64

Trace = Callable[[int], tuple[int, int, int]]


class Translator:
    """Remembers which instruction each line of its Python came from, so that a fault can be placed."""

    def __init__(self, code: Code, namespace: dict[str, Any]) -> None:
        self._instructions = code.instructions
        self._namespace = namespace
        self._watched = set(code.functions.values())
        # A trace ends where another must start anyway, so that no code is compiled twice.
        self._joins = {RETURN_ADDRESS, *self._watched} | {
            instruction.target
            for instruction in code.instructions.values()
            if instruction.name in semantics.BRANCH_TESTS
        }
        self._addresses_by_line: dict[CodeType, list[int]] = {}

    def compile(self, start: int, longest: int) -> Trace:
        """A trace of at most `longest` instructions. With 1, it is a single step and never loops."""
        lines = [f"def trace_{start}_{longest}(left):", " while True:"]
        if start in self._watched:
            lines.append(f"  visits[{start}] += 1")
        addresses_by_line = [start] * (len(lines) + 1)
        for count, address in enumerate(range(start, start + 4 * longest, 4), start=1):
            translation, goes_on = self._translate(address, count, start if longest > 1 else None)
            lines += [f"  {line}" for line in translation]
            addresses_by_line += [address] * len(translation)
            if not goes_on or address + 4 in self._joins or address + 4 not in self._instructions:
                break
        if goes_on:
            lines.append(f"  return {address + 4}, left - {count}, {address}")
        scope: dict[str, Any] = {}
        exec("\n".join(lines), self._namespace, scope)
        trace: Trace = scope.popitem()[1]
        self._addresses_by_line[trace.__code__] = addresses_by_line
        return trace

    def _translate(self, address: int, count: int, loop_start: int | None) -> tuple[list[str], bool]:
        """The lines, and whether the next instruction can follow them."""
        instruction = self._instructions[address]
        if jump := semantics.computed_jump(instruction, address):
            before, destination = jump
            return [f"{before}return {destination}, left - {count}, {address}"], False
        if instruction.name not in semantics.BRANCH_TESTS:
            return semantics.statement(instruction, address).split("\n"), True
        test, before = semantics.branch(instruction, address)
        target = instruction.target & ~3
        if target == loop_start:
            again = [f" {before}left -= {count}", f" if left >= {LONGEST_TRACE}: continue"]
            return [f"if {test}:", *again, f" return {target}, left, {address}"], test != "True"
        return [f"if {test}: {before}return {target}, left - {count}, {address}"], test != "True"

    def locate(self, error: Exception) -> tuple[int, int]:
        """For an exception from a trace: the instruction that raised it, and the number left after it."""
        traceback = error.__traceback__
        while traceback and traceback.tb_frame.f_code not in self._addresses_by_line:
            traceback = traceback.tb_next
        assert traceback
        addresses = self._addresses_by_line[traceback.tb_frame.f_code]
        address = addresses[traceback.tb_lineno]
        return address, traceback.tb_frame.f_locals["left"] - (address - addresses[0]) // 4 - 1
