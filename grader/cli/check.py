from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli import common
from grader.engines.select import EngineName
from grader.errors import GraderError, UsageError

if TYPE_CHECKING:
    from rich.console import Console

    from grader.assignment.model import Case
    from grader.grading import CaseListener
    from grader.results import CaseResult


def check(
    path: Annotated[Path, typer.Argument(help="Your source file, or the folder that holds it.")],
    assignment_name: common.AssignmentOption = None,
    part: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this part. Repeatable.")
    ] = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this case. Repeatable.")
    ] = None,
    engine_name: common.EngineOption = EngineName.BUILTIN,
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
    engine = common.engine_for_one(engine_name)
    common.tell(f"Engine: {engine.info.name}")

    console = common.make_console()
    total = sum(len(selected.cases) for selected in assignment.parts)
    with common.progress_bar(console, "Checking", total) as advance, closing(engine.start()) as worker:
        result = grade_submission(assignment, submission, worker, _listener(console, advance))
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
        if path.is_dir() and result.status is Status.MISSING:
            raise UsageError(f"there is nothing to check in {path}: {result.reason}")
        common.say(f"Not graded: {result.reason}")
        raise typer.Exit(1)
    for note in result.notes:
        common.tell(f"Note: {note}")
    console.print()
    print_feedback(console, results, in_full=bool(part or case))
    raise typer.Exit(0 if result.score == result.max_score else 1)


def _listener(console: "Console", advance: Callable[[], None]) -> "CaseListener":
    """An endless loop makes the whole run slow, so the first failure is shown as soon as one is met."""
    from grader.grading import describe_case
    from grader.report.terminal import print_case
    from grader.results import Kind

    failures: list[tuple[Case, CaseResult]] = []
    has_shown = False

    def on_case(case: "Case", result: "CaseResult") -> None:
        nonlocal has_shown
        advance()
        if not result.passed and not case.hidden:
            failures.append((case, result))
        if failures and not has_shown and any(finding.kind is Kind.LIMIT for finding in result.findings):
            has_shown = True
            console.print()
            print_case(console, failures[0][1], describe_case(failures[0][0]), with_values=False)
            console.print("Cases that reach a limit are slow. Wait for the score, or press Ctrl-C.")

    return on_case
