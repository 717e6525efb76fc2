from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from grader.cli import common
from grader.mips.engines.select import EngineName, EngineRequest
from grader.support.errors import UsageError


def _file_option(help_text: str) -> Any:
    return typer.Option(metavar="FILE", dir_okay=False, help=help_text)


def check(
    path: Annotated[Path, typer.Argument(help="Your source file, or the folder that holds it.")],
    assignment_name: common.AssignmentOption = None,
    part: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this part. Repeatable.")
    ] = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this case. Repeatable.")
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
    engine_name: common.EngineOption = EngineName.AUTO,
    html: Annotated[Path | None, _file_option("Also write a page.")] = None,
    junit: Annotated[Path | None, _file_option("Also write JUnit XML.")] = None,
    json: Annotated[Path | None, _file_option("Also write the results.")] = None,
    gradescope: Annotated[Path | None, _file_option("Also write results for Gradescope.")] = None,
    show_hidden: Annotated[
        bool, typer.Option("--show-hidden", help="For staff: show hidden cases too.")
    ] = False,
) -> None:
    """Check one submission. Exits 0 on full marks, and 1 otherwise."""
    from grader.app.check import Checker, Request
    from grader.intake.folder import require_path
    from grader.language import language_of

    if explore and (case or cases):
        raise UsageError(
            "--explore makes its own cases. Leave out --case and --cases, or narrow it with --part"
        )
    if explore and (html or junit or json or gradescope):
        raise UsageError("--explore writes no reports. Save the case that it finds, and run it with --cases")
    if export and not explore and len(case or ()) != 1:
        raise UsageError("--export writes one case. Name it with --case ID")
    for output in filter(None, (html, junit, json, gradescope)):
        if output.suffix.lower() in (".asm", ".s", ".c", ".h") or output.resolve() in (
            path.resolve(),
            cases and cases.resolve(),
        ):
            raise UsageError(f"a report would replace the source file {output}. Give the report another name")
        common.require_writable(output.parent)
    require_path(path)
    assignment = common.open_assignment(assignment_name)
    suffixes = {file.suffix.lower() for file in (path.iterdir() if path.is_dir() else [path])}
    if ".c" in suffixes and suffixes.isdisjoint((".asm", ".s")) and assignment.language != "c":
        raise UsageError(f"{path} is C, and {assignment.name} is not. Name its assignment with --assignment")
    for option in (
        name for name, given in (("--explore", explore), ("--cases", cases), ("--export", export)) if given
    ):
        common.require_mips(assignment, option)
    if (explore or cases) and not assignment.reference:
        raise UsageError(
            f"{'--explore' if explore else '--cases'} needs the reference to work out what new cases expect, "
            "and the instructor has left it out of this bundle"
        )
    request = Request(path, part or [], case or [], cases, explore, export, html, junit, json, gradescope)
    engine = language_of(assignment).engine(EngineRequest(engine_name, is_own_work=True), common.say)
    common.tell(f"Engine: {engine.info.name}")
    with closing(engine.start()) as worker:
        checker = Checker(assignment.released() if show_hidden else assignment, request, engine.info, worker)
        raise typer.Exit(checker.watch() if watch else checker.check())
