from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common


def audit(
    assignment_name: common.AssignmentOption = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A correct solution. Default: the assignment's model.")
    ] = None,
    inputs: Annotated[int, typer.Option(min=0, metavar="N", help="Inputs to search, for each part.")] = 300,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Decides those inputs.")] = "0",
    jobs: common.JobsOption = None,
) -> None:
    """Find out whether the cases can be trusted. Exits 1 if anything needs mending."""
    from grader.app.audit import Auditor

    auditor = Auditor(common.open_assignment(assignment_name), model)
    raise typer.Exit(auditor.run(inputs, seed, jobs or common.default_jobs()))
