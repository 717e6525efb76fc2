"""MIPS, as grader/languages.py asks for it."""

from grader.assignment.model import Assignment
from grader.intake.choice import Wanted
from grader.intake.submission import Submission
from grader.language import CaseListener
from grader.mips.attempt import Attempt
from grader.mips.engines.select import EngineName, EngineRequest, Say, prepare_cross_check, prepare_engine
from grader.mips.engines.worker import BaseWorker, Engine, Worker
from grader.mips.suite.load import load_mips
from grader.results.model import SubmissionResult
from grader.support.document import Document


def load(document: Document) -> Assignment:
    return load_mips(document)


def wanted(assignment: Assignment) -> Wanted:
    return Wanted(assignment.submission, assignment.functions)


def engine(request: EngineRequest, say: Say) -> Engine:
    """No engine lets a MIPS program reach the machine, so the sandbox is only a second guard."""
    if (
        request.name is EngineName.AUTO
        and (request.is_own_work or request.no_sandbox)
        and not request.cross_check
    ):
        return prepare_engine(EngineName.BUILTIN, say)
    return (prepare_cross_check if request.cross_check else prepare_engine)(request.name, say)


def grade(
    assignment: Assignment,
    submission: Submission,
    worker: BaseWorker,
    on_case: CaseListener | None,
    budget: float,
) -> SubmissionResult:
    assert isinstance(worker, Worker)
    return Attempt(assignment, submission, worker).grade(on_case, budget)
