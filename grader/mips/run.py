"""Runs a whole program by hand, as MARS's command line does."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from grader.intake.entries import NotGradableError
from grader.mips.engines.worker import Host, MipsWorker
from grader.mips.includes import IncludeError
from grader.mips.job import Ending, Limits, Program
from grader.mips.judge.endings import explain_ending
from grader.mips.settings import Settings
from grader.mips.sources import encoding_hints, read_own_file, unit_of
from grader.mips.startup import starting_job
from grader.support.errors import UsageError
from grader.support.files import require_path
from grader.support.location import Location

_NO_LIMIT = 2**62


class Message(NamedTuple):
    """Something to say about the program, apart from its own output."""

    severity: Literal["error", "warning", "note"]
    text: str
    location: Location | None = None


class Ended(NamedTuple):
    """How a program's run ended."""

    exit_code: int
    """The program's own, or 1 after an error."""
    instructions: int
    message: Message | None
    """The error that ended it, or a note that nothing ran."""


def read_program(
    files: Sequence[Path], settings: Settings, tell: Callable[[Message], None]
) -> Program | None:
    """None if an include fails. Includes reach the current folder, or a file's own if that lies elsewhere."""
    units = []
    for file in files:
        require_path(file)
        path, here = Path(os.path.abspath(file)), Path.cwd()  # noqa: PTH100 (resolving would lose /dev/stdin)
        try:
            sources = read_own_file(path, here if path.is_relative_to(here) else path.parent)
            units.append(unit_of(sources))
        except NotGradableError as error:
            raise UsageError(str(error)) from None
        except IncludeError as error:
            tell(Message("error", error.problem.message, error.problem.location))
            return None
        for hint in encoding_hints(sources):
            tell(Message("note", hint))
    return Program(tuple(units), (), settings)


def run_attached(
    program: Program, worker: MipsWorker, host: Host, tell: Callable[[Message], None]
) -> Ended | None:
    """With no limit on its steps. None if it does not assemble."""
    assembly = worker.assemble(program)
    for problem in assembly.errors or assembly.warnings:
        tell(Message("error" if assembly.errors else "warning", problem.message, problem.location))
    if assembly.errors:
        return None

    job = replace(
        starting_job(program.settings), limits=Limits(instructions=_NO_LIMIT, syscall_bytes=_NO_LIMIT)
    )
    dump = worker.run_attached(job, host)
    if dump.ending not in (Ending.EXITED, Ending.RAN_OFF_END, Ending.RETURNED):
        return Ended(
            1,
            dump.instructions,
            Message(
                "error", explain_ending(dump, job.limits, program.settings.memory_map).message, dump.location
            ),
        )
    if not dump.instructions:
        return Ended(
            0, 0, Message("note", "nothing ran. Instructions after .data are ignored until the next .text")
        )
    return Ended(dump.exit_code % 256, dump.instructions, None)
