"""`grader check`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from grader.app.options import CheckOptions, EngineName
from grader.cli import common


def _file_option(help_text: str) -> Any:
    return typer.Option(metavar="FILE", dir_okay=False, help=help_text)


def check(
    path: Annotated[Path, typer.Argument(help="Your source file, or the folder that holds it.")],
    assignment_name: common.AssignmentOption = None,
    part: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Run only this part: its name, a piece of that, or its number."),
    ] = None,
    case: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Run only this case, or those with this in their names."),
    ] = None,
    cases: Annotated[Path | None, _file_option("Run your own cases in place of the assignment's.")] = None,
    explore: Annotated[
        bool, typer.Option("--explore", help="Search for the smallest input that fails.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write one --case as a program for MARS."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever you save.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every cause in full, and every hint.")
    ] = False,
    editor: Annotated[bool, typer.Option("--editor", help="Print only `file:line: message`.")] = False,
    no_suspects: common.NoSuspectsOption = False,
    engine_name: common.EngineOption = EngineName.AUTO,
    html: Annotated[Path | None, _file_option("Also write a page.")] = None,
    junit: Annotated[Path | None, _file_option("Also write JUnit XML.")] = None,
    json: Annotated[Path | None, _file_option("Also write the results.")] = None,
    gradescope: Annotated[Path | None, _file_option("Also write results for Gradescope.")] = None,
    show_hidden: Annotated[
        bool, typer.Option("--show-hidden", help="For staff: show hidden cases too.")
    ] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Check one submission. Exits 0 on full marks, and 1 otherwise."""
    from grader.cli.checking import View, check_in_terminal

    options = CheckOptions(
        assignment=assignment_name,
        engine=engine_name,
        part_ids=part or (),
        case_ids=case or (),
        own_cases=cases,
        explore=explore,
        export=export,
        html=html,
        junit=junit,
        json=json,
        gradescope=gradescope,
        show_hidden=show_hidden,
        no_suspects=no_suspects,
    )
    view = View.EDITOR if editor else View.ALL if everything else View.FIRST_SCREEN
    raise typer.Exit(check_in_terminal(path, options, view, watch))
