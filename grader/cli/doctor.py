from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from grader.mips.engines.worker import Engine
from grader.mips.job import Ending, Job, Location, Program, Unit
from grader.mips.machine import REGISTER_COUNT
from grader.support.errors import EngineError, GraderError
from grader.support.text import printable

if TYPE_CHECKING:
    from grader.mips.mars.jar import Jar


def doctor() -> None:
    """Say which engines work, and how to get what is missing."""
    _report("builtin engine", _try_builtin)
    _report("MARS jar", _describe_jar)
    _report("mars engine", _try_local)
    _report("docker engine", _try_docker)
    _report("C on this machine", _try_local_c)
    _report("C in Docker", _try_docker_c)


def _report(subject: str, examine: Callable[[], str]) -> None:
    try:
        verdict, detail = "ok", examine()
    except GraderError as error:
        verdict, detail = "missing", str(error)
    print(f"{verdict:<8}{subject}: {printable(detail)}")


def _jar() -> "Jar":
    from grader.mips.mars.jar import find_jar

    if jar := find_jar():
        return jar
    raise EngineError("it needs the jar. Run `grader setup`, or `grader setup --mars-jar Mars4_5.jar`.")


def _describe_jar() -> str:
    jar = _jar()
    return f"{jar.path} ({'the official 4.5' if jar.is_official else 'not the official 4.5'})"


def _try_builtin() -> str:
    from grader.mips.engines.builtin import BuiltinEngine

    _run_trial(BuiltinEngine())
    return "ran a program"


def _try_local() -> str:
    from grader.mips.mars.local import LocalEngine, find_jdk

    jdk = find_jdk()
    _run_trial(LocalEngine.prepare(_jar()))
    return f"ran a program on the Java in {jdk}"


def _try_docker() -> str:
    from grader.mips.mars.container import DockerEngine
    from grader.mips.mars.image import image_name
    from grader.sandbox.containers import connect, has_image

    with closing(connect()) as client:
        if not has_image(client, image := image_name(_jar())):
            raise EngineError("Docker answers, but the image is not built. Run `grader setup`.")
    _run_trial(DockerEngine.prepare(_jar(), print))
    return f"ran a program in {image}"


def _try_local_c() -> str:
    from grader.c.runner.local import LocalNativeEngine

    tools = LocalNativeEngine.prepare().tools
    return tools if "valgrind" in tools else f"{tools}, but no valgrind, so memory is not checked"


def _try_docker_c() -> str:
    from grader.c.runner.container import NativeDockerEngine, image_name
    from grader.c.runner.worker import Command
    from grader.sandbox.containers import connect, has_image

    with closing(connect()) as client:
        if not has_image(client, image_name()):
            raise EngineError("Docker answers, but the image is not built. Run `grader setup --c`.")
    with closing(NativeDockerEngine.prepare(print).start()) as worker:
        return worker.run(Command(["gcc", "--version"])).stdout.decode().partition("\n")[0]


def _run_trial(engine: Engine) -> None:
    lines = ("li $v0, 10", "syscall")
    with closing(engine.start()) as worker:
        worker.assemble(Program((Unit(lines, (Location("trial", 1), Location("trial", 2))),)))
        (dump,) = worker.run([Job(None, (0,) * REGISTER_COUNT)])
    if dump.ending is not Ending.EXITED:
        raise EngineError("a trial program went wrong. Run `grader setup --mars-jar` with the official jar.")
