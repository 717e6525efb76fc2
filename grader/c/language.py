"""C, as grader/languages.py asks for it."""

from contextlib import closing

from grader.assignment.model import Assignment
from grader.c.attempt import Attempt
from grader.c.load import load_c
from grader.c.project import choose_project
from grader.c.runner.local import LocalNativeEngine
from grader.c.runner.worker import NativeWorker
from grader.intake.choice import Wanted
from grader.intake.folder import find_sources
from grader.intake.submission import Submission
from grader.language import CaseListener
from grader.mips.engines.select import EngineName, EngineRequest, Say
from grader.mips.engines.worker import BaseEngine, BaseWorker
from grader.results.model import SubmissionResult
from grader.support.errors import EngineError, UsageError

load = load_c


def wanted(assignment: Assignment) -> Wanted:
    return Wanted(assignment.submission, (), choose_project)


def engine(request: EngineRequest, say: Say) -> BaseEngine:
    if request.cross_check or request.name not in (EngineName.AUTO, EngineName.DOCKER):
        raise UsageError("that engine runs MIPS, and this is C. Leave --engine and --cross-check out")
    if request.name is EngineName.AUTO and (request.is_own_work or request.no_sandbox):
        local = LocalNativeEngine.prepare()
        if not request.is_own_work:
            local.warn_of_reach(request.private, say)
        return local
    from grader.c.runner.container import NativeDockerEngine
    from grader.sandbox.containers import connect

    try:
        connect().close()
    except EngineError as error:
        raise EngineError(
            f"{error} A C program can do whatever its user can, so it is graded in a container. "
            "On a machine that you can throw away, --no-sandbox does without"
        ) from None
    return NativeDockerEngine.prepare(say)


def grade(
    assignment: Assignment,
    submission: Submission,
    worker: BaseWorker,
    on_case: CaseListener | None,
    budget: float,
) -> SubmissionResult:
    assert isinstance(worker, NativeWorker)
    with closing(worker):  # the next submission gets a fresh container
        return Attempt(assignment, find_sources(submission, wanted(assignment)), worker).grade(
            submission, on_case
        )
