from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli import common
from grader.support.errors import UsageError
from grader.support.text import one_line, points

if TYPE_CHECKING:
    from grader.assignment.model import Assignment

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
) -> None:
    """The bundle with which students check their work, without hidden cases or the model solution."""
    from grader.app.handout.student import student_bundle

    assignment = _original(assignment_name)
    _write(
        student_bundle(assignment, with_reference, common.tell), out or Path(f"{assignment.name}-student.zip")
    )


@export.command()
def gradescope(assignment_name: common.AssignmentOption = None, out: OutOption = None) -> None:
    """An autograder for Gradescope. It holds the hidden cases, so it is not for students."""
    from grader.app.handout.gradescope import autograder

    assignment = _original(assignment_name)
    _write(autograder(assignment), out or Path(f"{assignment.name}-gradescope.zip"))
    common.tell(f"Set the autograder's points to {points(float(assignment.points))}.")


@export.command()
def schemas(out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)] = Path(".schemas")) -> None:
    """JSON Schemas of the YAML files, for an editor."""
    from grader.app.authoring.course import write_files
    from grader.app.authoring.schemas import schema_files

    write_files(out, files := schema_files())
    common.tell(f"Wrote {', '.join(files)} in {one_line(str(out))}")


def _original(name: str | None) -> "Assignment":
    assignment = common.open_assignment(name)
    if assignment.bundle:
        raise UsageError("this is a student's bundle. Export the assignment that it was made from")
    return assignment


def _write(files: dict[str, bytes], path: Path) -> None:
    from grader.app.handout.packing import write_zip

    write_zip(files, path)
    common.tell(f"Wrote {one_line(str(path))}")
