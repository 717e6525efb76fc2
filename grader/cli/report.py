from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli import common
from grader.support.errors import UsageError

if TYPE_CHECKING:
    from grader.results.model import Results


def report(
    folder: common.ReportsArgument = None,
    out: common.ReportsOption = None,
    assignment_name: Annotated[
        str | None, typer.Option("--assignment", metavar="NAME|DIR", help="Default: the one that was graded.")
    ] = None,
    policy: common.PolicyOption = None,
    roster: common.RosterOption = None,
    column: common.ColumnOption = None,
    forget: common.ForgetOption = False,
) -> None:
    """Make every report again from stored results, running nothing."""
    from grader.app.grade.inputs import Inputs, recall
    from grader.app.grade.lock import locked
    from grader.app.grade.publish import publish
    from grader.assignment.version import unit_version
    from grader.results.json_file import RESULTS_FILE, read_json
    from grader.results.ledger import read_ledger

    out = common.reports_folder(folder, out)
    with locked(out, common.say):
        results = read_json(out / RESULTS_FILE)
        ledger = read_ledger(out, results.assignment)
        wanted = assignment_name or str(recall(ledger, "assignment", out) or results.assignment)
        try:
            results, notices = _with_current_scheme(results, wanted)
        except UsageError as error:
            if assignment_name:
                raise
            notices = [f"Points, costs and hidden cases are as they were when graded, because {error}"]
        options = common.CourseOptions(policy, roster, column, forget)
        inputs = Inputs(out, ledger, options, (results.assignment, results.title))
        model = inputs.model_helpers(())
        if (model and unit_version(model)) != results.model_helpers:
            raise UsageError("model_helpers has changed, which needs the cases run again. Use `grader grade`")
        publish(results, inputs, notices)


def _with_current_scheme(results: "Results", wanted: str) -> tuple["Results", list[str]]:
    """Points, costs and the release of hidden cases can change without a new run."""
    from grader.app.summary import scheme_of
    from grader.assignment.version import suite_version

    assignment = common.open_assignment(wanted)
    cases = {case.id: part.id for part in assignment.parts for case in part.cases}
    if cases != {id_: info.part for id_, info in results.cases.items()}:
        raise UsageError(f"{assignment.name} has other cases now. Run `grader grade` to use them")
    points = {part.id: float(part.points) for part in assignment.parts}
    is_stale = results.suite not in (None, suite_version(assignment))
    notices = ["The cases or rules have changed since the grading. Run `grader grade` to use them"]
    scheme = scheme_of(assignment)
    return replace(results, title=assignment.title, parts=points, scheme=scheme), notices if is_stale else []
