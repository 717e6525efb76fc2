"""Finds out which MIPS engines work, by running a program on each."""

from contextlib import closing

from grader.language import HealthCheck
from grader.mips.engines.worker import MipsEngine
from grader.mips.job import Ending, Job, Program, Unit
from grader.mips.machine import REGISTER_COUNT
from grader.mips.mars.jar import Jar, find_jar
from grader.support.errors import EngineError
from grader.support.location import Location


def _jar() -> Jar:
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
    from grader.sandbox.containers import connect, has_image, new_run_id

    with closing(connect()) as client:
        if not has_image(client, image := image_name(_jar())):
            raise EngineError("Docker answers, but the image is not built. Run `grader setup`.")
    _run_trial(DockerEngine(_jar(), image, new_run_id()))
    return f"ran a program in {image}"


def _run_trial(engine: MipsEngine) -> None:
    lines = ("li $v0, 10", "syscall")
    with closing(engine.start()) as worker:
        worker.assemble(Program((Unit(lines, (Location("trial", 1), Location("trial", 2))),)))
        (dump,) = worker.run([Job(None, (0,) * REGISTER_COUNT)])
    if dump.ending is not Ending.EXITED:
        raise EngineError("a trial program went wrong. Run `grader setup --mars-jar` with the official jar.")


HEALTH_CHECKS = [
    HealthCheck("builtin engine", _try_builtin),
    HealthCheck("MARS jar", _describe_jar),
    HealthCheck("mars engine", _try_local),
    HealthCheck("docker engine", _try_docker),
]
