"""Finds out where C can run, by running each tool on a program with a fault in it."""

from contextlib import closing

from grader.c.building.builder import Recipe
from grader.c.building.compiler import Compiler
from grader.c.building.program import ProgramBuilder
from grader.c.memory.tools import MemoryTools, Subject
from grader.c.runner.container import NativeDockerEngine, image_name
from grader.c.runner.local import LocalNativeEngine
from grader.c.runner.worker import Command, NativeWorker
from grader.c.settings import Settings
from grader.c.source import Source
from grader.language import HealthCheck
from grader.sandbox.containers import connect, has_image
from grader.sandbox.engine import Engine
from grader.support.errors import EngineError

_OVERRUN = "#include <stdlib.h>\nint main(void) { char *block = malloc(1); block[1] = 0; free(block); }\n"


def _try(engine: Engine[NativeWorker]) -> str:
    with closing(engine.start()) as worker:
        builder = ProgramBuilder(Source({"overrun.c": _OVERRUN}), Compiler(Settings(), worker))
        if not (program := builder.build(Recipe()).program):
            raise EngineError(f"{worker.compiler} cannot build a program. Install the C library's headers")
        tools = MemoryTools(builder, worker.run)
        subject = Subject(Command(["./program"], {"program": program}))
        reports = {"valgrind": tools.valgrind(subject), "the sanitizers": tools.sanitizers(subject)}
        working = [name for name, report in reports.items() if report.problems]
        lacking = [name for name in reports if name not in working]
        if not working:
            return f"{worker.compiler}, but neither valgrind nor a sanitizer works, so memory is not checked"
        return f"{worker.compiler}, with {' and '.join(working)}" + "".join(
            f", but not {name}" for name in lacking
        )


def _try_local() -> str:
    return _try(LocalNativeEngine.prepare())


def _try_docker() -> str:
    with closing(connect()) as client:
        if not has_image(client, image_name()):
            raise EngineError("Docker answers, but the image is not built. Run `grader setup --c`.")
    return _try(NativeDockerEngine.prepare(say=lambda text: None))


HEALTH_CHECKS = [HealthCheck("C on this machine", _try_local), HealthCheck("C in Docker", _try_docker)]
