"""Runs an assembled program, and says how it ended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from grader.mips.assembler.assemble import Code, assemble
from grader.mips.by_hand.setup import Message, Setup, Tell
from grader.mips.engines.worker import Host, MipsWorker
from grader.mips.job import Dump, Ending, Job, Limits, Note, Program
from grader.mips.judge.endings import explain_ending
from grader.mips.needs import other_setting, polls_keyboard, unwanted_return, wrong_start
from grader.mips.screen import stated_screen
from grader.mips.script import Script
from grader.mips.settings import Settings
from grader.mips.simulator.machine import Machine
from grader.mips.startup import starting_job
from grader.results.recording import Film
from grader.support.errors import UsageError
from grader.support.text import count

_NO_LIMIT = 2**62
_INSTRUCTIONS_WITHOUT_A_STOP = 1_000_000_000
"""A script ends a game that waits, but not one that is always at work."""
_INSTRUCTIONS_OF_A_TRIAL = 5_000_000
_ENDED = (Ending.EXITED, Ending.RAN_OFF_END, Ending.RETURNED)


class Console(Host, Protocol):
    """A host that remembers its input, so that a run can be tried again under other settings."""

    @property
    def heard(self) -> bytes:
        """What has been read, up to a limit."""


class Ended(NamedTuple):
    """How a program's run ended."""

    exit_code: int
    """The program's own, or 1 after an error."""
    instructions: int
    messages: Sequence[Message]
    """The error that ended it, and any advice."""
    notes: Sequence[Note]
    film: Film | None


def run_attached(program: Program, setup: Setup, worker: MipsWorker, host: Console, tell: Tell) -> Ended:
    """For the program that the worker has. Raises UsageError if there is nothing to film."""
    code = assemble(program)[1]
    job = replace(
        starting_job(program.settings, setup.start, is_called=bool(setup.start)),
        limits=Limits(instructions=_NO_LIMIT, syscall_bytes=_NO_LIMIT),
    )
    screen = setup.screen or stated_screen(program.listing.lines, program.settings.memory_map)
    if setup.is_filmed and not screen:
        base = program.settings.memory_map.global_pointer
        raise UsageError(f"say where the program draws, as in --bitmap 16x16@0x{base:08x}")
    if script := _script_for(program, code, job, setup, tell):
        most = _NO_LIMIT if script.stop else _INSTRUCTIONS_WITHOUT_A_STOP
        job = replace(job, script=script, limits=replace(job.limits, instructions=most))
        job = replace(job, screen=screen.addresses if screen else range(0))

    film = Film(screen.width) if screen and setup.is_filmed else None
    watcher = None if film is None else lambda frame, time, memory: film.add(time, memory)
    dump = worker.run_attached(job, host, watcher)
    if dump.ending in (*_ENDED, Ending.STOPPED):
        return Ended(
            dump.exit_code % 256, dump.instructions, list(_remarks(code, job, dump)), dump.notes, film
        )
    errors = _errors(program, code, replace(job, stdin=host.heard), dump)
    return Ended(1, dump.instructions, list(errors), dump.notes, film)


def _script_for(program: Program, code: Code, job: Job, setup: Setup, tell: Tell) -> Script | None:
    """A film needs one for its frames. With it, a program that looks for a keyboard gets one."""
    script = setup.script or (Script() if setup.is_filmed else None)
    may_poll = any("ffff" in line.lower() for line in program.listing.lines)
    if (script and script.keys is not None) or not may_poll or not polls_keyboard(code, job):
        return script
    if script:
        return script._replace(keys=())
    tell(Message("note", "it needs the memory-mapped keyboard and display, which --keys plugs in"))
    return None


def _remarks(code: Code, job: Job, dump: Dump) -> Iterator[Message]:
    if dump.ending is Ending.STOPPED:
        why = (
            "" if job.script and job.script.stop else ", since it was only waiting. --stop sets another time"
        )
        yield Message("note", f"stopped after {count(dump.frames, 'frame')}{why}")
    elif not dump.instructions:
        yield Message("note", "nothing ran. Instructions after .data are ignored until the next .text")
    elif dump.ending is not Ending.EXITED and (need := wrong_start(code, job)):
        yield Message("note", need.for_run, need.location)


def _errors(program: Program, code: Code, job: Job, dump: Dump) -> Iterator[Message]:
    """The job's input is what the run has read."""
    if need := unwanted_return(code, job, dump):
        need = wrong_start(code, job) or need
        yield Message("error", need.for_run, need.location)
        return
    why = explain_ending(dump, job.limits, program.settings.memory_map)
    if dump.ending is Ending.STEP_LIMIT:
        why = why._replace(advice="To end a game that is always at work, give --stop")
    yield Message("error", why.message, dump.location)

    def ends_under(settings: Settings) -> bool:
        assembly, other = assemble(replace(program, settings=settings))
        start = starting_job(settings, job.entry, is_called=bool(job.entry))
        trial = replace(start, stdin=job.stdin, script=job.script, limits=Limits(_INSTRUCTIONS_OF_A_TRIAL))
        return not assembly.errors and Machine(other).run(trial).ending in (*_ENDED, Ending.STOPPED)

    if need := wrong_start(code, job) or other_setting(code, dump, ends_under):
        yield Message("note", need.for_run, need.location)
