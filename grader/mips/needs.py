"""Notices that a program was written for other settings than it ran under, and says what would mend that."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic
from grader.mips.diagnosis.effects import ACCESSES, STORES
from grader.mips.flow import reachable
from grader.mips.job import Cause, Dump, Ending, Job
from grader.mips.machine import RA
from grader.mips.script import Key, Moment, Script
from grader.mips.settings import DialectName, MemoryLayout, ReadChar, Settings
from grader.mips.simulator.machine import Machine
from grader.mips.simulator.table import BRANCHES
from grader.support.location import Location

_READ_CHAR = 12
_COMPACT_ADDRESSES = range(0x1000, 0x8000)
_STEPS_TO_FIND_A_POLL = 3_000_000
_A_LOOK_AT_THE_KEYBOARD = Script((Key(ord(" ")),), Moment(frame=3))


class Need(NamedTuple):
    """What happened for want of a setting."""

    fact: str
    in_source: str
    """How the program itself can be mended."""
    location: Location | None
    setting: str = ""
    """The field of Settings that would allow it as it is, if one would."""
    value: bool | str = True

    @property
    def for_case(self) -> str:
        """For a student, whose settings are the assignment's."""
        advice = f"{self.fact}. {self.in_source}"
        if not self.setting:
            return advice
        return (
            f"{advice}. (Staff can allow it with `settings: {{{self.setting}: {str(self.value).lower()}}}`)"
        )

    @property
    def for_run(self) -> str:
        """For someone who chooses the settings with options."""
        if not self.setting:
            return f"{self.fact}. {self.in_source}"
        option = "--" + self.setting.replace("_", "-") + ("" if self.value is True else f" {self.value}")
        if self.setting == "start_at_main":  # that needs no .globl
            option = "--start main"
        return f"{self.fact}. {self.in_source}, or run it with {option}"


def wrong_start(code: Code, job: Job) -> Need | None:
    """For a whole program that has failed. Nothing leads from where it starts to its `main`."""
    main = next((address for address, label in code.labels.items() if label == "main"), None)
    if job.entry or main is None or main not in code.instructions:
        return None
    reached = reachable(code, [code.start])
    if main in reached or any(_may_go_anywhere(code.instructions[at]) for at in reached):
        return None
    place = f"in {code.labels[code.start]}" if code.start in code.labels else "here"
    fact = f"the program starts at its first instruction, {place}, and never gets to main"
    location = code.locations.get(code.start)
    if code.settings.start_at_main:
        return Need(fact, "Add the line `.globl main`, since only a global main is started at", location)
    return Need(fact, "Make `j main` the first instruction", location, "start_at_main")


def _may_go_anywhere(instruction: Basic) -> bool:
    return instruction.name == "jalr" or (instruction.name == "jr" and instruction.target != RA)


def unwanted_return(code: Code, job: Job, dump: Dump) -> Need | None:
    """A whole program has jumped to the 0 that $ra starts with."""
    is_jump_to_zero = dump.fault and (dump.fault.cause, dump.fault.value) == (Cause.BAD_JUMP, 0)
    if job.is_call or not is_jump_to_zero or dump.registers[RA] or not _is_mains_return(code, dump.location):
        return None
    fact = "the program ends by returning, but nothing called it, so $ra is 0"
    return Need(fact, "End with `li $v0, 10` and `syscall`", dump.location, "main_may_return")


def _is_mains_return(code: Code, location: Location | None) -> bool:
    """A helper that has lost its $ra jumps to 0 too."""
    own = reachable(code, [code.start], enters_calls=False)
    if code.settings.delayed_branching:  # the last to run is the one after the jump
        return any(code.mnemonic_at(at - 4) == "jr" and code.locations.get(at) == location for at in own)
    return any(code.mnemonic_at(at) == "jr" and code.locations[at] == location for at in own)


def other_setting(code: Code, dump: Dump, works_under: Callable[[Settings], bool]) -> Need | None:
    """For a run that has failed. Only a setting of which the program shows some sign is tried."""
    if code.settings.dialect is not DialectName.MARS:
        return None
    return next((need for settings, need in _suspected(code, dump) if works_under(settings)), None)


def _suspected(code: Code, dump: Dump) -> Iterator[tuple[Settings, Need]]:
    settings = code.settings
    if _READ_CHAR in dump.syscalls and settings.read_char is ReadChar.LINE:
        fact = (
            "syscall 12 takes a whole line here, as on MARS's command line, and not one key as in its window"
        )
        mend = "Read the line with syscall 8 and take its characters from memory"
        yield (
            replace(settings, read_char=ReadChar.KEY),
            Need(fact, mend, dump.syscalls[_READ_CHAR], "read_char", "key"),
        )

    branches = sorted(at for at, instruction in code.instructions.items() if instruction.name in BRANCHES)
    padded = [at for at in branches if code.mnemonic_at(at + 4) == "nop"]
    if settings.delayed_branching and (bare := [at for at in branches if at not in padded]):
        fact = "delayed branching is on, so the instruction after a branch or a jump always runs"
        need = Need(fact, "Put a nop after each", code.locations[bare[0]])
        yield replace(settings, delayed_branching=False), need
    elif not settings.delayed_branching and (filled := _delay_slots(code, branches, padded)):
        fact = "it works only with delayed branching, under which the instruction after a jump runs too"
        need = Need(
            fact, "Move that instruction before the jump", code.locations[filled[0]], "delayed_branching"
        )
        yield replace(settings, delayed_branching=True), need

    if settings.memory is MemoryLayout.DEFAULT and _uses_low_address(code, dump):
        for layout in (MemoryLayout.DATA_AT_ZERO, MemoryLayout.TEXT_AT_ZERO):
            fact = "this address exists only in one of MARS's compact memories"
            need = Need(fact, "Get addresses from labels", dump.location, "memory", layout.value)
            yield replace(settings, memory=layout), need


def _delay_slots(code: Code, branches: list[int], padded: list[int]) -> list[int]:
    """The jumps with an instruction after them that nothing else could run, or else the padded branches."""
    jumps = (at for at in branches if code.mnemonic_at(at) in ("j", "jr") and at not in padded)
    filled = [at for at in jumps if at + 4 in code.instructions and at + 4 not in code.labels]
    return filled or ([at for at in branches if at not in padded] if padded else [])


def _uses_low_address(code: Code, dump: Dump) -> bool:
    """A null pointer would work in a compact memory too, so it must be written out, or be far from 0."""
    if not dump.fault or dump.fault.cause not in (Cause.BAD_LOAD, Cause.BAD_STORE):
        return False
    on_line = [code.instructions[at] for at, place in code.locations.items() if place == dump.location]
    is_written_out = any(one.name in ACCESSES and one.base == 0 for one in on_line)
    return dump.fault.value in _COMPACT_ADDRESSES or is_written_out


def polls_keyboard(code: Code, job: Job) -> bool:
    """Whether it soon uses the memory-mapped keyboard or its display, if they are there."""
    limits = replace(job.limits, instructions=_STEPS_TO_FIND_A_POLL)
    machine = Machine(code)
    dump = machine.run(replace(job, script=_A_LOOK_AT_THE_KEYBOARD, limits=limits))
    writers = (code.mnemonic_at(at) for at, place in code.locations.items() if place == dump.first_output)
    # A bitmap at the same address is stored to, but never waited for.
    uses_display = any(name in STORES for name in writers) and _waits_for_ever(
        machine, replace(job, limits=limits)
    )
    return uses_display or (bool(machine.timeline.typed_in) and _READ_CHAR not in dump.syscalls)


def _waits_for_ever(machine: Machine, job: Job) -> bool:
    dump = machine.run(replace(job, script=None))
    return (
        dump.ending is Ending.STEP_LIMIT
        and machine.memory.stored_by(machine.memory.map.devices.start + 12) is None
    )
