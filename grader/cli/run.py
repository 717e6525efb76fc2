import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli import common
from grader.mips.engines.select import EngineName
from grader.support.errors import UsageError

if TYPE_CHECKING:
    from grader.mips.job import Location, Unit

_NO_LIMIT = 2**62


def run(
    files: Annotated[
        list[Path], typer.Argument(help="The program. It starts at the first file's first instruction.")
    ],
    engine_name: common.EngineOption = EngineName.BUILTIN,
    count: Annotated[
        bool, typer.Option("--count", help="End stderr with the number of instructions.")
    ] = False,
) -> None:
    """Run a whole program, as MARS does. Exits with the program's code, or 1 after an error."""
    from grader.cli.terminal_host import TerminalHost
    from grader.mips import machine
    from grader.mips.job import Ending, Job, Limits, Program
    from grader.mips.judge.endings import explain_ending

    program = Program(tuple(_read(file) for file in files))
    registers = [0] * machine.REGISTER_COUNT
    registers[machine.GP], registers[machine.SP] = machine.GLOBAL_POINTER, machine.STACK_POINTER
    job = Job(None, tuple(registers), limits=Limits(instructions=_NO_LIMIT, syscall_bytes=_NO_LIMIT))
    host = TerminalHost(Path.cwd())
    with closing(common.engine_for_one(engine_name).start()) as worker:
        assembly = worker.assemble(program)
        for problem in assembly.errors or assembly.warnings:
            _tell(problem.location, "error" if assembly.errors else "warning", problem.message)
        if assembly.errors:
            raise typer.Exit(1)
        dump = worker.run_attached(job, host)

    went_wrong = dump.ending not in (Ending.EXITED, Ending.RAN_OFF_END)
    if host.is_mid_line and (went_wrong or count):
        common.say("")
    if went_wrong:
        _tell(dump.location, "error", explain_ending(dump, job.limits)[1])
    elif not dump.instructions:
        _tell(None, "note", "nothing ran. Instructions after .data are ignored until the next .text")
    if count:
        common.say(str(dump.instructions))
    raise typer.Exit(1 if went_wrong else dump.exit_code % 256)


def _read(file: Path) -> "Unit":
    from grader.intake.entries import NotGradableError
    from grader.intake.folder import require_path
    from grader.intake.submission import read_own_file
    from grader.mips.includes import IncludeError

    require_path(file)
    path, here = Path(os.path.abspath(file)), Path.cwd()  # noqa: PTH100 (resolving would lose /dev/stdin)
    try:
        sources = read_own_file(path, here if path.is_relative_to(here) else path.parent)
        unit = sources.unit()
    except NotGradableError as error:
        raise UsageError(str(error)) from None
    except IncludeError as error:
        _tell(error.problem.location, "error", error.problem.message)
        raise typer.Exit(1) from None
    for hint in sources.encoding_hints():
        _tell(None, "note", hint)
    return unit


def _tell(location: "Location | None", severity: str, message: str) -> None:
    from grader.support.text import name_odd_characters

    place = f"{location.file}:{location.line}: " if location else ""
    common.say(f"{place}{severity}: {name_odd_characters(message)}")
