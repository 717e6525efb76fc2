"""The calling convention: where a function's arguments and results go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.layout.base import Scalar
from grader.layout.bitmap import Bitmap, bitmap_in
from grader.layout.files import Files
from grader.layout.function import Function
from grader.layout.numbers import Double, Float, Word
from grader.layout.pointers import Variable
from grader.layout.program import Checker, CommandLine, ExitCode, Text, WholeProgram
from grader.mips.machine import A0
from grader.mips.screen import Screen
from grader.support.output import Comparison

RESULT_REGISTERS = ("v0", "v1", "f0")
UNDECLARED_ARGUMENTS = {name: Word() for name in ("a0", "a1", "a2", "a3")}
"""The words that a case may give to a function which nothing declares."""
SURROUNDINGS: Mapping[str, Scalar] = {"stdin": Text(), "files": Files()}
"""What any case may give, unless an argument has the same name."""


class Homes(NamedTuple):
    """Where the arguments are at the call, by name."""

    registers: dict[str, int]
    floats: dict[str, int]
    stack: dict[str, int]
    """Offsets from $sp."""


@dataclass(frozen=True)
class Signature:
    """How a function is called, or a program run. Unlike a Function, this holds none of the rules."""

    name: str
    arguments: Mapping[str, Scalar]
    """All that a case can give. Variables, input and files are among them, but are not passed."""
    results: Mapping[str, Scalar]
    stack_offset: int = 0
    comparison: Comparison | Checker | None = None
    """None if it must print nothing."""
    start: str | None = None
    may_return: bool = False
    """A program that is called at its `start`, and so may end by returning."""
    registers: Mapping[str, int] = field(default_factory=dict)
    """The arguments that do not go where the convention would put them."""
    note_fields: Sequence[str] = ()
    """What is judged of each note that it plays. If there are any, `notes` is among its results."""
    may_end_or_run_on: bool = False
    """Under a script, it is no fault to end when the model does not, or the other way round."""

    @property
    def is_program(self) -> bool:
        """Whether it is a whole program, which is run from its start and not called."""
        return "exit_code" in self.results

    @property
    def label(self) -> str | None:
        """Where it starts. None is the first instruction."""
        return self.start if self.is_program else self.name

    @property
    def output_name(self) -> str:
        """The name of the result that is what it prints."""
        return "stdout" if "output" in self.arguments else "output"

    @property
    def variables(self) -> dict[str, Variable]:
        """Those among its arguments."""
        return {name: layout for name, layout in self.arguments.items() if isinstance(layout, Variable)}

    @property
    def bitmaps(self) -> dict[str, Bitmap]:
        """Those that its arguments and variables lead to."""
        return {name: bitmap for name, layout in self.arguments.items() if (bitmap := bitmap_in(layout))}

    @property
    def screen(self) -> Screen | None:
        """The first bitmap at a fixed address, which is what a display would show."""
        for layout in self.variables.values():
            if (bitmap := bitmap_in(layout)) and layout.address is not None:
                return Screen(bitmap.width, bitmap.height, layout.address)
        return None

    @cached_property
    def homes(self) -> Homes:
        """Two floats go in $f12 and $f14, four other arguments in $a0 to $a3, and the rest on the stack."""
        homes = Homes({}, {}, {})
        for name, layout in self.arguments.items():
            if not layout.is_passed or name in self.registers:
                continue
            if isinstance(layout, Float) and len(homes.floats) < 2:
                homes.floats[name] = 12 + 2 * len(homes.floats)
            elif not isinstance(layout, Float) and len(homes.registers) < 4:
                homes.registers[name] = A0 + len(homes.registers)
            else:
                homes.stack[name] = self.stack_offset + 4 * len(homes.stack)
        homes.registers.update(self.registers)
        return homes

    def result_place(self, name: str) -> str:
        """What reports call a result: a register such as `$v0`, or `output`."""
        return f"${name}" if name in RESULT_REGISTERS else name

    def printing(self, comparison: Comparison | None) -> "Signature":
        """With its output compared in that way. With None, it must print nothing."""
        results = {name: layout for name, layout in self.results.items() if name != self.output_name}
        if comparison:
            results = {self.output_name: Text()} | results
        return replace(self, results=results, comparison=comparison)


def function_signature(name: str, arguments: Mapping[str, Scalar], returns: Sequence[Scalar]) -> Signature:
    """Results come back in $v0 and then $v1, and a float in $f0."""
    results: dict[str, Scalar] = {}
    for layout in returns:
        if isinstance(layout, Float):
            results["f0"] = layout
        else:
            results["v1" if "v0" in results else "v0"] = layout
    return Signature(name, _with_surroundings(arguments), results)


def program_signature(name: str, variables: Mapping[str, Scalar]) -> Signature:
    """Its output is compared exactly."""
    arguments = {"stdin": Text(), "arguments": CommandLine()}
    signature = Signature(
        name, _with_surroundings({**arguments, **variables, **arguments}), {"exit_code": ExitCode()}
    )
    return signature.printing("exact")


def _with_surroundings(arguments: Mapping[str, Scalar]) -> dict[str, Scalar]:
    return {**arguments, **{name: layout for name, layout in SURROUNDINGS.items() if name not in arguments}}


def signature_of(function: Function) -> Signature:
    """That of one of a reference's functions."""
    if isinstance(function, WholeProgram):
        signature = program_signature(function.name, function.arguments)
        return replace(signature, comparison=function.compare, start=function.start)
    signature = function_signature(function.name, function.arguments, function.returns)
    return replace(signature, stack_offset=function.stack_offset)


def why_not_callable(signature: Signature, results: int) -> str | None:
    """What the convention has no place for, if anything, in a function that has that many results."""
    if len(signature.results) < results:
        return f"{signature.name} may have at most two results, and one more that is a float"
    if any(isinstance(signature.arguments[name], Double) for name in signature.homes.stack):
        return f"{signature.name}: a Double cannot go on the stack. Use a Pointer to it"
    return None
