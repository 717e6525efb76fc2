"""Counts the landmarks that a driver reaches with any right solution."""

from collections import Counter

from grader.mips.built import Built
from grader.mips.job import LANDMARK, Job
from grader.mips.machine import RA, SP
from grader.mips.simulator.machine import Machine
from grader.support.words import WORD_MASK


def landmarks_due(model: Built, machine: Machine, job: Job) -> int:
    """Those reached while the model is at work are left out, since it may call helpers as it likes."""
    code = model.code
    landmarks = Counter(address for name, address in code.functions.items() if name.startswith(LANDMARK))
    reached = 0
    machine.begin(job)
    while not machine.stop:
        location = code.locations.get(machine.address)
        if location and model.is_own(location):
            _finish_call(machine, job)
        else:
            reached += landmarks[machine.address]
            machine.advance(1)
    return reached


def _finish_call(machine: Machine, job: Job) -> None:
    """A call from deeper in the stack may come back to the same address."""
    return_address, stack_pointer = machine.registers[RA] & WORD_MASK, machine.registers[SP]
    while not machine.advance(1) and not machine.advance(job.limits.instructions, until=return_address):
        if machine.registers[SP] >= stack_pointer:
            return
