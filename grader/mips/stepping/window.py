"""Chooses the stretch of a run that a page shows, and finds the calls that are open as it begins."""

from typing import NamedTuple

from grader.mips.assembler.assemble import Code
from grader.mips.diagnosis.effects import CALLS
from grader.mips.job import Job
from grader.mips.simulator.machine import Machine

MOST_STEPS = 2000
_STEPS_AFTER_THE_FOCUS = 300
LONGEST_RUN_READ, _CALLS_KEPT = 300_000, 30


class Window(NamedTuple):
    """Steps are counted from 0, at the start of the run."""

    steps: range
    focus: int
    """The one to open at."""
    open_calls: list[tuple[int, int]]
    """Each call that has not returned when it begins, and its function. The innermost is last."""


def window_of(machine: Machine, job: Job, suspect: set[int], is_endless: bool) -> Window:
    """Around the last visit to the `suspect` instructions, or an endless run's first. Otherwise the end."""
    machine.begin(job)
    addresses: list[int] = []
    for record in machine.record(LONGEST_RUN_READ):
        addresses += record.addresses
        if is_endless and not suspect.isdisjoint(addresses):
            break
    length = len(addresses)
    order = range(length) if is_endless else reversed(range(length))
    focus = next((step for step in order if addresses[step] in suspect), length) if suspect else length
    if is_endless and focus == length:
        focus = min(length, MOST_STEPS - _STEPS_AFTER_THE_FOCUS)
    start = max(0, min(focus + _STEPS_AFTER_THE_FOCUS, length) - MOST_STEPS)
    return Window(
        range(start, min(start + MOST_STEPS, length)),
        focus,
        _open_calls(machine.code, addresses[: start + 1]),
    )


def _open_calls(code: Code, addresses: list[int]) -> list[tuple[int, int]]:
    calls = {at for at, instruction in code.instructions.items() if instruction.name in CALLS}
    landings = calls | {at + 4 for at in calls}
    stack: list[tuple[int, int]] = []
    for step in [step for step, at in enumerate(addresses) if at in landings]:
        at = addresses[step]
        if stack and at == stack[-1][0] + 4:
            stack.pop()
        if at in calls and step + 1 < len(addresses) and addresses[step + 1] != at + 4:
            stack.append((at, addresses[step + 1]))
    return stack[-_CALLS_KEPT:]
