"""`grader init`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import tell
from grader.cli.printer import Printer
from grader.support.errors import UsageError
from grader.support.text import one_line


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="NAME", help="The new folder, and its assignment's name.")
    ],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="NAME|DIR", help="Copy this assignment. One in MIPS gets fresh cases."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=N", help="Change a parameter. Repeatable.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Decides the cases. Default: random.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your own solution, to make the assignment from.")
    ] = None,
    tests: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --model: your drivers, inputs and outputs.")
    ] = None,
    verbose: common.VerboseOption = False,
) -> None:
    """Start a course folder with a working assignment."""
    from grader.app.authoring.adopt import adopt_course
    from grader.app.authoring.init import init_course

    if model or tests:
        if not model or source or settings or seed:
            raise UsageError("give --model with --tests, and without --from, --set or --seed")
        can_be_audited, work = adopt_course(folder, model, tests, Printer()), "PATH-TO-THE-CLASS"
    else:
        can_be_audited = init_course(folder, source, settings or (), seed, Printer())
        work = f"submissions/{folder.resolve().name}"
    tell(f"\nMade {one_line(str(folder))}. In it, try:\n  grader grade {work}")
    if can_be_audited:
        tell("  grader audit")
