"""`grader export`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import tell
from grader.cli.printer import Printer
from grader.support.text import one_line, points

export = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Make what is handed out.")
OutOption = Annotated[
    Path | None, typer.Option(metavar="FILE", dir_okay=False, help="The zip file to write.")
]


@export.command()
def student(
    assignment_name: common.AssignmentOption = None,
    out: OutOption = None,
    with_reference: Annotated[
        bool, typer.Option("--with-reference", help="Include the reference, for --explore and --cases.")
    ] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """The bundle with which students check their work, without hidden cases or the model solution."""
    from grader.app.handout.export import export_student

    exported = export_student(assignment_name, out, with_reference, Printer())
    tell(f"Wrote {one_line(str(exported.path))}")


@export.command()
def gradescope(
    assignment_name: common.AssignmentOption = None,
    out: OutOption = None,
    verbose: common.VerboseOption = False,
) -> None:
    """An autograder for Gradescope. It holds the hidden cases, so it is not for students."""
    from grader.app.handout.export import export_gradescope

    exported = export_gradescope(assignment_name, out, Printer())
    tell(f"Wrote {one_line(str(exported.path))}")
    tell(f"Set the autograder's points to {points(float(exported.assignment.points))}.")


@export.command()
def schemas(
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)] = Path(".schemas"),
    verbose: common.VerboseOption = False,
) -> None:
    """JSON Schemas of the YAML files, for an editor."""
    from grader.app.authoring.schemas import export_schemas

    tell(f"Wrote {', '.join(export_schemas(out))} in {one_line(str(out))}")
