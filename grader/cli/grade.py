import os
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.engines.select import EngineName, prepare_cross_check, prepare_engine
from grader.errors import GraderError
from grader.text import count, one_line

_MAX_DEFAULT_JOBS = 8


def grade(
    path: Annotated[
        Path, typer.Argument(help="A folder with a subfolder or a source file for each student.")
    ],
    assignment_name: common.AssignmentOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the reports go.")] = Path("reports"),
    engine_name: common.EngineOption = EngineName.AUTO,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Submissions at a time. Default: one a core, up to 8."),
    ] = None,
    cross_check: Annotated[
        bool,
        typer.Option(
            "--cross-check", help="Run real MARS and the builtin engine, and report any difference."
        ),
    ] = False,
) -> None:
    """Grade a class and write its reports."""
    from grader.engines.cross_check import DISAGREEMENT, NOT_CHECKED
    from grader.intake.choice import Wanted
    from grader.intake.folder import find_submissions
    from grader.pool import grade_all
    from grader.report.folder import write_reports
    from grader.report.terminal import print_class
    from grader.results import Status
    from grader.summary import collect_results

    assignment = common.open_assignment(assignment_name)
    submissions, ignored = find_submissions(path, Wanted(assignment.submission, assignment.functions), out)
    common.require_writable(out)
    engine = (prepare_cross_check if cross_check else prepare_engine)(engine_name, common.say)
    common.tell(f"Engine: {engine.info.name}")

    console = common.make_console()
    graded = {}
    try:
        with (
            common.progress_bar(console, "Grading", len(submissions)) as advance,
            closing(grade_all(assignment, submissions, engine, jobs or _default_jobs())) as finished,
        ):
            for result in finished:
                graded[result.id] = result
                advance()
    except KeyboardInterrupt:
        common.say(
            f"Stopped after {len(graded)} of {len(submissions)}. Any reports in {out} are an earlier run's."
        )
        raise
    results = collect_results(assignment, engine.info, [graded[item.id] for item in submissions], ignored)
    write_reports(results, out)

    console.print()
    print_class(console, results)
    common.tell(f"\nReports: {one_line(str(out / 'index.html'))}")
    if failed := sum(result.status is Status.ERROR for result in results.submissions):
        raise GraderError(
            f"the grader failed on {count(failed, 'submission')}. See the reasons above, then run it again."
        )
    if cross_check:
        if differing := sum(
            any(DISAGREEMENT in note for note in result.notes) for result in results.submissions
        ):
            raise GraderError(
                f"{DISAGREEMENT} on {count(differing, 'submission')}. The scores are real MARS's."
            )
        checked = sum(
            bool(result.parts) and NOT_CHECKED not in " ".join(result.notes) for result in results.submissions
        )
        common.tell(f"Cross-check: no disagreement on {checked} of {len(submissions)} submissions.")


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_DEFAULT_JOBS)
