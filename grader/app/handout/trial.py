"""Tries an export on the model solution, before anyone is graded by it."""

from grader.app.examine import check_staff_work
from grader.assignment.model import Assignment
from grader.intake.folder import own_submission
from grader.results.model import Kind
from grader.support.errors import UsageError
from grader.support.progress import Say
from grader.support.text import points


def try_model(original: Assignment, exported: Assignment, cases: str, advice: str, say: Say) -> None:
    """On the engine that an export uses. Raises UsageError unless the model gets full marks."""
    if not original.model or not original.model.exists():
        say("The export is untried, because the assignment has no model solution.")
        return
    (result,) = check_staff_work(exported, own_submission(original.model), say).submissions
    if result.score != result.max_score:
        of_cases = (found for part in result.parts for case in part.failures for found in case.findings)
        findings = (*result.findings, *(found for part in result.parts for found in part.findings), *of_cases)
        why = result.reason or next(found.message for found in findings if found.kind is not Kind.HINT)
        raise UsageError(
            f"the model solution gets {points(result.score or 0)} of {points(result.max_score)} "
            f"on {cases}: {why}. {advice}"
        )
