"""`grader report`."""

from typing import Annotated

import typer

from grader.app.options import CourseOptions
from grader.cli import common
from grader.cli.printer import Printer


def report(
    folder: common.ReportsArgument = None,
    out: common.ReportsOption = None,
    assignment_name: Annotated[
        str | None, typer.Option("--assignment", metavar="NAME|DIR", help="Default: the one that was graded.")
    ] = None,
    policy: common.PolicyOption = None,
    roster: common.RosterOption = None,
    column: common.ColumnOption = None,
    groups: common.GroupsOption = None,
    encoding: common.EncodingOption = None,
    forget: common.ForgetOption = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Make every report again from stored results, running nothing."""
    from grader.app.grade.stored import report_again
    from grader.cli.class_output import print_publication

    options = CourseOptions(policy, roster, column, forget, groups, encoding)
    print_publication(report_again(common.reports_folder(folder, out), assignment_name, options, Printer()))
