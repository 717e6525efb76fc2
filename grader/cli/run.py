"""`grader run`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.app.options import EngineName
from grader.cli import common
from grader.mips.settings import DialectName, Settings


def run(
    files: Annotated[
        list[Path], typer.Argument(help="The program. It starts at the first file's first instruction.")
    ],
    engine_name: common.EngineOption = EngineName.BUILTIN,
    dialect: DialectName = DialectName.MARS,
    count: Annotated[
        bool, typer.Option("--count", help="End stderr with the number of instructions.")
    ] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Run a whole program, as MARS does. Exits with the program's code, or 1 after an error."""
    from grader.cli.running import run_in_terminal

    raise typer.Exit(run_in_terminal(files, engine_name, Settings(dialect), count))
