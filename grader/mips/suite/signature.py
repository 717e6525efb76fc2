"""How a function is called. Unlike a Function, this holds none of the reference's rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from grader.layout.base import Scalar
from grader.layout.numbers import Float
from grader.mips.machine import A0

Comparison = Literal["exact", "spacing", "pattern"]
Checker = Callable[[str, list[str], str], str | None]
"""Takes standard input, the arguments and the output. Says what is wrong, or returns None."""


class Homes(NamedTuple):
    """Where the arguments are at the call, by name."""

    registers: dict[str, int]
    floats: dict[str, int]
    stack: dict[str, int]
    """Offsets from $sp."""


@dataclass(frozen=True)
class Signature:
    name: str
    arguments: Mapping[str, Scalar]
    results: Mapping[str, Scalar]
    stack_offset: int = 0
    comparison: Comparison | Checker | None = None
    """Only a whole program has one."""
    start: str | None = None

    @property
    def is_program(self) -> bool:
        return self.comparison is not None

    @property
    def label(self) -> str | None:
        """Where it starts. None is the first instruction."""
        return self.start if self.is_program else self.name

    @cached_property
    def homes(self) -> Homes:
        homes = Homes({}, {}, {})
        for name, layout in () if self.is_program else self.arguments.items():
            if isinstance(layout, Float) and len(homes.floats) < 2:
                homes.floats[name] = 12 + 2 * len(homes.floats)
            elif not isinstance(layout, Float) and len(homes.registers) < 4:
                homes.registers[name] = A0 + len(homes.registers)
            else:
                homes.stack[name] = self.stack_offset + 4 * len(homes.stack)
        return homes

    def result_place(self, name: str) -> str:
        return name if self.is_program else f"${name}"
