"""`grader audit`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import tell


def audit(
    assignment_name: common.AssignmentOption = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A correct solution. Default: the assignment's model.")
    ] = None,
    inputs: Annotated[int, typer.Option(min=0, metavar="N", help="Inputs to search, for each part.")] = 300,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Decides those inputs.")] = "0",
    jobs: common.JobsOption = None,
    verbose: common.VerboseOption = False,
) -> None:
    """Find out whether the cases can be trusted. Exits 1 if anything needs mending."""
    from grader.app.audit import audit_suite
    from grader.cli.audit_output import AuditPrinter

    problems = audit_suite(assignment_name, model, inputs, seed, jobs, AuditPrinter())
    tell(f"\nTo mend: {'; '.join(problems)}." if problems else "\nNothing was found to mend.")
    raise typer.Exit(1 if problems else 0)
