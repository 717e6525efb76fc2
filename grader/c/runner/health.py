"""Finds out where C can run, by running each tool on a program with a fault in it."""

from contextlib import closing

from grader.c.build import Builder
from grader.c.memory import MemoryTools, Subject
from grader.c.model import Settings
from grader.c.runner.container import NativeDockerEngine, image_name
from grader.c.runner.local import LocalNativeEngine
from grader.c.runner.worker import Command, NativeWorker
from grader.c.source import Source
from grader.language import HealthCheck
from grader.sandbox.containers import connect, has_image
from grader.sandbox.engine import Engine
from grader.support.errors import EngineError

_OVERRUN = "#include <stdlib.h>\nint main(void) { char *block = malloc(1); block[1] = 0; free(block); }\n"
_SETTINGS = Settings(
    flags=(), libraries=(), seconds=2, output_bytes=1000, rules=(), evidence={}, witnesses={}
)


def _try(engine: Engine[NativeWorker]) -> str:
    with closing(engine.start()) as worker:
        source = Source({"overrun.c": _OVERRUN})
        builder = Builder(source, _SETTINGS, worker)
        if not (program := builder.program().program):
            raise EngineError(f"{worker.compiler} cannot build a program. Install the C library's headers")
        tools = MemoryTools(source, builder, worker.run)
        subject = Subject(Command(["./program"], {"program": program}), None)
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
