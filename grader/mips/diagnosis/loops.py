"""Finds the loop that a run is caught in, from its record for a while beyond the step limit."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from grader.mips.diagnosis.effects import CALLS
from grader.mips.job import Job
from grader.mips.simulator.machine import Machine

_STEPS_WATCHED = 8000
_STEPS_IN_FIRST_STRETCH = 2000


class Loop(NamedTuple):
    """The instructions that an endless run keeps repeating."""

    addresses: list[int]
    """Its own instructions, without those of the functions that it calls."""
    closing: int
    """The jump that goes furthest back."""
    overwriting_call: int | None
    """The call whose return address a `jr $ra` keeps going back to."""


class Endless(NamedTuple):
    """What a run that reaches the step limit does."""

    steps_before_repeating: int
    """After about that many, it reaches no instruction that it has not run before."""
    loop: Loop | None
    """None if it ends while it is watched, or no jump closes a loop."""


def watch_endless(machine: Machine, job: Job) -> Endless:
    """Runs the job afresh."""
    limit = job.limits.instructions
    machine.begin(replace(job, limits=replace(job.limits, instructions=limit + _STEPS_WATCHED)))
    steps = reached = 0
    while machine.executed < limit and not machine.stop:
        stretch = max(machine.executed // 2, _STEPS_IN_FIRST_STRETCH)
        machine.advance(min(stretch, limit - machine.executed))
        if machine.instructions_reached() > reached:
            steps, reached = machine.executed, machine.instructions_reached()
    return Endless(steps, _find_loop(machine, limit))


def _find_loop(machine: Machine, limit: int) -> Loop | None:
    code = machine.code
    returns: list[int] = []
    outermost: Counter[int] = Counter()
    backward: dict[int, int] = {}
    left_to: set[int] = set()
    for at, target in machine.moves(_STEPS_WATCHED):
        name = code.instructions[at].name
        if not returns:
            outermost[at] += 1
        if name in CALLS and target != at + 4:
            returns.append(at + 4)
        elif name == "jr" and target in returns:
            del returns[returns.index(target) :]
        elif name == "jr" and code.mnemonic_at(target - 4) in CALLS:
            if target in left_to:
                return Loop(sorted(outermost), at, target - 4)
            left_to.add(target)  # watching began inside a function that the loop calls
            outermost, backward = Counter(), {}
        elif target <= at and not returns:
            backward[at] = at - target
    if machine.executed < limit + _STEPS_WATCHED or not backward:
        return None
    return _widest_loop(outermost, backward)


def _widest_loop(outermost: Counter[int], backward: dict[int, int]) -> Loop:
    """From how often each instruction ran, and how far each backward jump went."""
    repeated = sorted(at for at, times in outermost.items() if times > 1) or sorted(outermost)
    closing = max(backward, key=lambda at: (at in repeated, backward[at]))
    return Loop(repeated, closing, None)
