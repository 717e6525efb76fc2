"""What a comparison takes from grading: the assignment, and the results in the output folder."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from grader.app.assignments import open_assignment
from grader.app.default_assignment import default_assignment
from grader.app.events import Caution, Notify, Remark
from grader.app.grade.inputs import recall
from grader.app.similar.options import SimilarOptions
from grader.assignment.model import Assignment
from grader.intake.submission import Submission
from grader.results.json_file import RESULTS_FILE, read_json
from grader.results.ledger import Ledger
from grader.results.model import Results
from grader.similarity.telltales import wrong_answers_in
from grader.support.errors import AssignmentError, UsageError


def assignment_for(path: Path, options: SimilarOptions, ledger: Ledger, notify: Notify) -> Assignment | None:
    """Work can be compared without one."""
    try:
        assignment = open_assignment(options.assignment or _unnamed(path, options.out, ledger), notify)
    except UsageError as error:
        if options.assignment or isinstance(error, AssignmentError):
            raise
        if options.starters:  # they need no advice on how to get the assignment's
            notify(Remark("Comparing every source file, with no assignment"))
        else:
            notify(Caution(f"Comparing every source file, with no assignment, because: {error}"))
        return None
    if ledger.assignment not in ("", assignment.name):
        raise UsageError(
            f"{options.out} holds the reports of {ledger.assignment}. Give its --assignment, or another --out"
        )
    return assignment


def _unnamed(path: Path, out: Path, ledger: Ledger) -> str:
    """The assignment that the work points to, or else the one that the output folder was graded on."""
    try:
        return str(default_assignment(path, is_class=True, may_assume=False))
    except UsageError:
        if not ledger.assignment:
            raise
        return str(recall(ledger, "assignment", out) or ledger.assignment)


def results_in(out: Path) -> Results | None:
    """None unless a class has been graded there."""
    with suppress(UsageError):
        return read_json(out / RESULTS_FILE)
    return None


def require_same_class(
    results: Results, submissions: Sequence[Submission], assignment: Assignment | None, out: Path
) -> None:
    """The class page links to this report, and the folder's roster and groups are used."""
    digests = {result.work_id: result.digest for result in results.submissions}
    known = [one for one in submissions if one.id in digests]
    if assignment:  # without it, other files are read, and so the digests differ
        known = [one for one in known if one.receipt and one.receipt.digest == digests[one.id]]
    if not known:
        raise UsageError(f"{out} holds the grades of other submissions than these. Give another --out")


def wrong_answers_of(results: Results | None, submissions: Iterable[Submission]) -> dict[str, frozenset[str]]:
    """Only of the very files that were graded."""
    digests = {one.id: one.receipt.digest for one in submissions if one.receipt}
    graded = results.submissions if results else ()
    return {one.work_id: wrong_answers_in(one) for one in graded if one.digest == digests.get(one.work_id)}
