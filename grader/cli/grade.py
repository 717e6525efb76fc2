"""`grader grade`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.app.options import USUAL_OUT, CourseOptions, EngineName, GradeOptions
from grader.cli import common
from grader.cli.printer import Printer
from grader.intake.layouts import LayoutName


def grade(
    path: Annotated[
        Path,
        typer.Argument(
            help="An LMS's download, or a folder or archive with a subfolder or file for each student."
        ),
    ],
    assignment_name: common.AssignmentOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the reports go.")] = USUAL_OUT,
    engine_name: common.EngineOption = EngineName.AUTO,
    jobs: common.JobsOption = None,
    cross_check: Annotated[
        bool,
        typer.Option(
            "--cross-check", help="Run real MARS and the builtin engine, and report any difference."
        ),
    ] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Do without Docker. C programs then run on this machine.")
    ] = False,
    no_suspects: common.NoSuspectsOption = False,
    policy: common.PolicyOption = None,
    roster: common.RosterOption = None,
    column: common.ColumnOption = None,
    groups: common.GroupsOption = None,
    encoding: common.EncodingOption = None,
    forget: common.ForgetOption = False,
    layout: Annotated[
        LayoutName, typer.Option(help="Whose way of naming files to expect.")
    ] = LayoutName.AUTO,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show who is matched with what. Run and write nothing.")
    ] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Grade a class and write its reports."""
    from grader.app.grade.class_run import grade_class, preview_class
    from grader.cli.class_output import finish_grading, print_preview, print_publication

    options = GradeOptions(
        assignment=assignment_name,
        out=out,
        engine=engine_name,
        jobs=jobs,
        cross_check=cross_check,
        no_sandbox=no_sandbox,
        no_suspects=no_suspects,
        layout=layout,
        course=CourseOptions(policy, roster, column, forget, groups, encoding),
    )
    if dry_run:
        print_preview(preview_class(path, options, Printer()))
        return
    publication = grade_class(path, options, Printer())
    print_publication(publication)
    finish_grading(publication, cross_check)
