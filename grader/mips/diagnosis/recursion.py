"""Recognises a run that goes ever deeper into its own calls."""

from collections import Counter
from typing import NamedTuple

from grader.mips.diagnosis.effects import CALLS
from grader.mips.job import Job
from grader.mips.machine import A0, SP
from grader.mips.simulator.machine import Machine

_STEPS_WATCHED = 20_000
_DEPTH_OF_NO_RETURN, _CALLS_SHOWN = 40, 4


class Recursion(NamedTuple):
    """Endless, as far as the run shows."""

    call: int
    """The instruction that makes the most of the calls."""
    function: int
    first_calls: list[tuple[int, ...]]
    """$a0 to $a3, each time that the function was entered."""


def endless_recursion(machine: Machine, job: Job, steps: int) -> Recursion | None:
    """For a run that is ended by its limit or by a full stack after that many `steps`."""
    machine.begin(job)
    machine.advance(max(steps - _STEPS_WATCHED, 0))
    stack_pointer, open_calls = machine.registers[SP], list[tuple[int, int]]()
    for at, target in machine.moves(_STEPS_WATCHED):
        if machine.code.mnemonic_at(at) in CALLS and target != at + 4:
            open_calls.append((at, target))
        elif open_calls and target == open_calls[-1][0] + 4:
            open_calls.pop()
    # A jal that is meant as a jump never returns either, but it takes no stack.
    if len(open_calls) < _DEPTH_OF_NO_RETURN or machine.registers[SP] >= stack_pointer:
        return None
    (call, function), _ = Counter(open_calls).most_common(1)[0]
    machine.begin(job)
    first_calls: list[tuple[int, ...]] = []
    while len(first_calls) < _CALLS_SHOWN and not machine.advance(steps, until=function):
        first_calls.append(tuple(machine.registers[A0 : A0 + 4]))
        machine.advance(1)
    return Recursion(call, function, first_calls)
