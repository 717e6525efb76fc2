from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.intake.layouts import LayoutName
from grader.mips.engines.select import EngineName


def grade(
    path: Annotated[
        Path,
        typer.Argument(
            help="An LMS's download, or a folder or archive with a subfolder or file for each student."
        ),
    ],
    assignment_name: common.AssignmentOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the reports go.")] = Path("reports"),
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
    policy: common.PolicyOption = None,
    roster: common.RosterOption = None,
    column: common.ColumnOption = None,
    forget: common.ForgetOption = False,
    layout: Annotated[
        LayoutName, typer.Option(help="Whose way of naming files to expect.")
    ] = LayoutName.AUTO,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show who is matched with what. Run and write nothing.")
    ] = False,
) -> None:
    """Grade a class and write its reports."""
    from grader.app.grade.class_run import ClassRun, check_outcome
    from grader.app.grade.lock import locked
    from grader.intake.download import require_apart
    from grader.intake.folder import require_path
    from grader.language import language_of
    from grader.mips.engines.select import EngineRequest

    assignment = common.open_assignment(assignment_name)
    require_path(path)
    options = common.CourseOptions(policy, roster, column, forget)
    if dry_run:
        ClassRun(assignment, path, layout, out, options).show_matches()
        return
    require_apart(path, out)
    common.require_writable(out)
    with locked(out, common.say):
        run = ClassRun(assignment, path, layout, out, options)
        private = (
            assignment.folder,
            *([assignment.reference.folder] if assignment.reference else []),
            path,
            out,
        )
        request = EngineRequest(engine_name, cross_check=cross_check, no_sandbox=no_sandbox, private=private)
        engine = language_of(assignment).engine(request, common.say)
        common.tell(f"Engine: {engine.info.name}")
        results = run.grade(engine, jobs)
    check_outcome(results, cross_check)
