"""The calling convention: where a function's arguments and results go."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.layout.base import Scalar
from grader.layout.function import Function
from grader.layout.numbers import Double, Float
from grader.layout.program import Checker, WholeProgram
from grader.mips.machine import A0
from grader.support.output import Comparison


class Homes(NamedTuple):
    """Where the arguments are at the call, by name."""

    registers: dict[str, int]
    floats: dict[str, int]
    stack: dict[str, int]
    """Offsets from $sp."""


@dataclass(frozen=True)
class Signature:
    """How a function is called. Unlike a Function, this holds none of the reference's rules."""

    name: str
    arguments: Mapping[str, Scalar]
    results: Mapping[str, Scalar]
    stack_offset: int = 0
    comparison: Comparison | Checker | None = None
    """Only a whole program has one."""
    start: str | None = None

    @property
    def is_program(self) -> bool:
        """Whether it is a whole program, which is run from its start and not called."""
        return self.comparison is not None

    @property
    def label(self) -> str | None:
        """Where it starts. None is the first instruction."""
        return self.start if self.is_program else self.name

    @cached_property
    def homes(self) -> Homes:
        """Two floats go in $f12 and $f14, four other arguments in $a0 to $a3, and the rest on the stack."""
        homes = Homes({}, {}, {})
        if self.is_program:
            return homes
        for name, layout in self.arguments.items():
            if isinstance(layout, Float) and len(homes.floats) < 2:
                homes.floats[name] = 12 + 2 * len(homes.floats)
            elif not isinstance(layout, Float) and len(homes.registers) < 4:
                homes.registers[name] = A0 + len(homes.registers)
            else:
                homes.stack[name] = self.stack_offset + 4 * len(homes.stack)
        return homes

    def result_place(self, name: str) -> str:
        """What reports call a result: a register such as `$v0`, or a program's `output`."""
        return name if self.is_program else f"${name}"


def signature_of(function: Function) -> Signature:
    """Results come back in $v0 and then $v1, and a float in $f0."""
    if isinstance(function, WholeProgram):
        results = dict(zip(("output", "exit_code"), function.returns, strict=True))
        return Signature(
            function.name, function.arguments, results, comparison=function.compare, start=function.start
        )
    results = {}
    for layout in function.returns:
        if isinstance(layout, Float):
            results["f0"] = layout
        else:
            results["v1" if "v0" in results else "v0"] = layout
    return Signature(function.name, function.arguments, results, function.stack_offset)


def why_not_callable(function: Function) -> str | None:
    """What the convention has no place for, if anything."""
    signature = signature_of(function)
    if len(signature.results) < len(function.returns):
        return f"{function.name} may have at most two results, and one more that is a float"
    if any(isinstance(function.arguments[name], Double) for name in signature.homes.stack):
        return f"{function.name}: a Double cannot go on the stack. Use a Pointer to it"
    return None
