"""What can be done with an output folder, running nothing: `report` and `release`."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.app.assignments import has_version, open_assignment
from grader.app.events import Notify, cautions
from grader.app.grade.inputs import Inputs, recall
from grader.app.grade.lock import locked
from grader.app.grade.publication import Publication, publish
from grader.app.languages import all_languages
from grader.app.options import CourseOptions
from grader.app.summary import scheme_of
from grader.assignment.model import Assignment
from grader.results.findings import Examined
from grader.results.json_file import RESULTS_FILE, read_json
from grader.results.ledger import read_ledger, write_ledger
from grader.results.model import Results, Status
from grader.support.errors import UsageError
from grader.support.files import require_writable


class Released(NamedTuple):
    """How many scores were final, of how many."""

    final: int
    total: int


def report_again(
    out: Path, assignment: str | None, options: CourseOptions, notify: Notify, may_wait: bool = True
) -> Publication:
    """Score the stored findings under the present policy, marks and points, and make every report again."""
    require_results(out)
    with locked(out, cautions(notify) if may_wait else None):
        results = read_json(out / RESULTS_FILE)
        ledger = read_ledger(out, results.assignment)
        wanted = assignment or str(recall(ledger, "assignment", out) or results.assignment)
        try:
            results, notices = _with_current_scheme(results, open_assignment(wanted, notify))
        except UsageError as error:
            if assignment:
                raise
            notices = [f"Points, costs and hidden cases are as they were when graded, because {error}"]

        inputs = Inputs(out, ledger, options, (results.assignment, results.title), notify)
        if _model_version(inputs) != results.model_helpers:
            raise UsageError("model_helpers has changed, which needs the cases run again. Use `grader grade`")
        return publish(results, list(map(Examined.from_stored, results.submissions)), inputs, notices)


def release_scores(out: Path, notify: Notify) -> Released:
    """Record the final scores as seen by students."""
    require_results(out)
    with locked(out, cautions(notify)):
        ledger = read_ledger(out)
        final = {id_: standing for id_, standing in ledger.latest.items() if standing.status == Status.GRADED}
        ledger.released |= final
        write_ledger(ledger, out)
    return Released(len(final), len(ledger.latest))


def require_results(out: Path) -> None:
    """Raise UsageError unless `grade` has written that folder, and it can be written again."""
    if not (out / RESULTS_FILE).is_file():
        raise UsageError(f"there is no {out / RESULTS_FILE}. Name the folder that `grader grade` wrote")
    require_writable(out)


def _with_current_scheme(results: Results, assignment: Assignment) -> tuple[Results, list[str]]:
    """Points, costs and the release of hidden cases can change without a new run."""
    stored_cases = {id_: info.part for id_, info in results.cases.items()}
    if {case.id: case.part for case in assignment.cases} != stored_cases:
        raise UsageError(f"{assignment.name} has other cases now. Run `grader grade` to use them")
    notices = []
    if results.suite and not has_version(assignment, results.suite):
        notices.append("The cases or rules have changed since the grading. Run `grader grade` to use them")
    worths = {part.id: float(part.points) for part in assignment.parts}
    return replace(results, title=assignment.title, parts=worths, scheme=scheme_of(assignment)), notices


def _model_version(inputs: Inputs) -> str | None:
    """The assignment may be gone, and results name no language, so any that can use a model reads it."""
    if inputs.policy.says.model_helpers:
        for language in all_languages():
            if substitution := language.substitution():
                return inputs.use_model(substitution.version_of)
    return None
