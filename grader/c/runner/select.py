"""Decides where C runs."""

from grader.c.runner.local import LocalNativeEngine
from grader.c.runner.worker import NativeWorker
from grader.sandbox.engine import Engine, EngineRequest
from grader.support.errors import EngineError, UsageError
from grader.support.progress import Say


def choose_engine(request: EngineRequest, say: Say) -> Engine[NativeWorker]:
    """Other people's programs run in Docker, unless the instructor has asked to do without."""
    if request.cross_check or request.name not in ("auto", "docker"):
        raise UsageError("that engine runs MIPS, and this is C. Leave --engine and --cross-check out")
    if request.name == "auto" and (request.is_own_work or request.no_sandbox):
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
