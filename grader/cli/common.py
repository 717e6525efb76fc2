"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from grader.app.options import USUAL_OUT, EngineName
from grader.cli.output import show_log
from grader.support.errors import UsageError


def _log_if(is_wanted: bool) -> None:
    if is_wanted:
        show_log()


VerboseOption = Annotated[
    bool, typer.Option("--verbose", "-v", callback=_log_if, help="Log what is being done, to stderr.")
]
AssignmentOption = Annotated[
    str | None,
    typer.Option(
        "--assignment",
        metavar="NAME|DIR",
        help="A name or a folder. Default: the course's only one, or the one that the work points to.",
    ),
]
EngineOption = Annotated[EngineName, typer.Option("--engine", help="Where the code runs.")]
NoSuspectsOption = Annotated[
    bool, typer.Option("--no-suspects", help="Do not search for the lines that are wrong. It is quicker.")
]
JobsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: one a core, up to 8.")
]
PolicyOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Lateness, rubric and overrides. Default: the last run's.")
]
RosterOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The LMS's export of the class, to fill. Default: the last run's."),
]
GroupsOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="A table of who is in which group. Default: the last run's, or the roster's."
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Such as cp1250, for tables and names in a zip that are not Unicode. Default: the last run's.",
    ),
]
ColumnOption = Annotated[str | None, typer.Option(metavar="TITLE", help="The roster's column to fill.")]
ForgetOption = Annotated[
    bool, typer.Option("--forget", help="Do not take the last run's policy, roster, groups or encoding.")
]
ReportsArgument = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="The folder that `grade` wrote. Default: reports.")
]
ReportsOption = Annotated[Path | None, typer.Option(metavar="DIR", help="Names DIR as `grade` does.")]


def reports_folder(argument: Path | None, option: Path | None) -> Path:
    """The folder that either names. Its results.json will do for it."""
    from grader.results.json_file import RESULTS_FILE

    if argument and argument.name == RESULTS_FILE:
        argument = argument.parent
    if argument and option and argument.resolve() != option.resolve():
        raise UsageError("the reports stay beside their results, so name one folder only")
    return argument or option or USUAL_OUT
