from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.engines.select import EngineName, prepare_engine
from grader.errors import GraderError, UsageError


def check(
    path: Annotated[Path, typer.Argument(help="Your source file, or the folder that holds it.")],
    assignment_name: common.AssignmentOption = None,
    part: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this part. Repeatable.")
    ] = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this case. Repeatable.")
    ] = None,
    engine_name: common.EngineOption = EngineName.AUTO,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write JUnit XML.")
    ] = None,
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write the results.")
    ] = None,
    show_hidden: Annotated[
        bool, typer.Option("--show-hidden", help="For staff: show hidden cases too.")
    ] = False,
) -> None:
    """Check one submission. Exits 0 on full marks, and 1 otherwise."""
    from grader.grading import collect_results, grade_submission
    from grader.intake.folder import own_submission
    from grader.report.student_view import student_view
    from grader.report.terminal import print_feedback
    from grader.results import Status

    submission = own_submission(path)
    assignment = common.open_assignment(assignment_name).select(part or (), case or ())
    for output in filter(None, (junit, json)):
        if output.suffix.lower() in (".asm", ".s") or output.resolve() == path.resolve():
            raise UsageError(f"a report would replace the source file {output}. Give the report another name")
        common.require_writable(output.parent)
    engine = prepare_engine(engine_name, common.say)
    print(f"Engine: {engine.info.name}")

    console = common.make_console()
    total = sum(len(selected.cases) for selected in assignment.parts)
    with common.progress_bar(console, "Checking", total) as advance, closing(engine.start()) as worker:
        result = grade_submission(assignment, submission, worker, lambda *_: advance())
    results = collect_results(assignment, engine.info, [result])
    if not show_hidden:
        results = student_view(results)

    if json:
        from grader.report.json_file import write_json

        write_json(results, json)
    if junit:
        from grader.report.junit import write_junit

        write_junit(results, junit)
    if result.status is Status.ERROR:
        raise GraderError(f"{result.reason}. This is the grader's failure, not yours.")
    if result.reason:
        if path.is_dir():
            raise UsageError(f"there is nothing to check in {path}: {result.reason}")
        common.say(f"Not graded: {result.reason}")
        raise typer.Exit(1)
    for note in result.notes:
        print(f"Note: {note}")
    console.print()
    print_feedback(console, results, in_full=bool(part or case))
    raise typer.Exit(0 if result.score == result.max_score else 1)
