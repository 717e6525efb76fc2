"""Makes the engine that a command asks for ready. Each engine's imports wait until it is chosen."""

from contextlib import closing
from typing import TYPE_CHECKING

from grader.mips.engines.worker import MipsEngine
from grader.mips.settings import DialectName
from grader.sandbox.engine import EngineRequest
from grader.support.errors import EngineError, UsageError
from grader.support.progress import Say

if TYPE_CHECKING:
    from grader.mips.mars.jar import Jar


AUTO, DOCKER, MARS, BUILTIN = "auto", "docker", "mars", "builtin"


def choose_engine(request: EngineRequest, dialect: DialectName, say: Say) -> MipsEngine:
    """No engine lets a MIPS program reach the machine, so the sandbox is only a second guard."""
    if dialect is not DialectName.MARS:
        _refuse_real_mars(request, dialect)
        return prepare_engine(BUILTIN, say)
    if request.cross_check:
        return prepare_cross_check(request.name, say)
    if request.name == AUTO and (request.is_own_work or request.no_sandbox):
        return prepare_engine(BUILTIN, say)
    return prepare_engine(request.name, say)


def _refuse_real_mars(request: EngineRequest, dialect: DialectName) -> None:
    if request.name in (DOCKER, MARS):
        raise UsageError(
            f"the {request.name} engine is real MARS, which cannot run the {dialect.value} dialect. "
            "Leave --engine out, or name builtin"
        )
    if request.cross_check:
        raise UsageError(f"--cross-check needs real MARS, which cannot run the {dialect.value} dialect")


def prepare_engine(name: str, say: Say) -> MipsEngine:
    """`auto` here is for a class: Docker if it needs no download or build, otherwise the builtin engine."""
    if name == AUTO:
        name = DOCKER
        if obstacle := _docker_obstacle():
            say(f"Using the builtin engine, because {obstacle}.")
            name = BUILTIN
    if name == BUILTIN:
        from grader.mips.engines.builtin import BuiltinEngine

        return BuiltinEngine()
    return prepare_real_mars(name, require_jar(say), say)


def prepare_cross_check(name: str, say: Say) -> MipsEngine:
    """Real MARS gives the scores. Unless one of its two engines is named, Docker is preferred."""
    from grader.mips.engines.cross_check import CrossCheckEngine

    if name == BUILTIN:
        raise UsageError(
            "--cross-check needs real MARS beside builtin. Leave --engine out, or name docker or mars"
        )
    if name == AUTO:
        name = MARS if _docker_obstacle() else DOCKER
    return CrossCheckEngine(prepare_engine(name, say), prepare_engine(BUILTIN, say))


def _docker_obstacle() -> str | None:
    from grader.mips.mars.jar import find_jar

    not_set_up = "the docker engine is not set up (see `grader setup`)"
    if not (jar := find_jar()):
        return not_set_up
    from grader.mips.mars.image import image_name
    from grader.sandbox.containers import connect, has_image

    try:
        with closing(connect()) as client:
            return None if has_image(client, image_name(jar)) else not_set_up
    except EngineError:
        return "Docker is not answering"


def require_jar(say: Say) -> "Jar":
    """The jar at hand, or else the official one, which is then downloaded."""
    from grader.mips.mars.jar import OFFICIAL_URL, download_jar, find_jar

    if jar := find_jar():
        return jar
    say(f"Downloading {OFFICIAL_URL}")
    return download_jar()


def prepare_real_mars(name: str, jar: "Jar", say: Say) -> MipsEngine:
    """In Docker, or on the local Java. An unofficial jar is started once, to see that it works."""
    from grader.mips.mars.local import LocalEngine
    from grader.sandbox.channel import ChannelError

    if name == DOCKER:
        from grader.mips.mars.container import DockerEngine

        engine: DockerEngine | LocalEngine = DockerEngine.prepare(jar, say)
    else:
        engine = LocalEngine.prepare(jar)
    if not jar.is_official:
        try:
            with closing(engine.start()) as worker:
                worker.connect()
        except ChannelError as error:
            raise jar.refusal(error.summary) from None
        say(f"Warning: {jar.path} is not the official MARS 4.5. Scores may differ.")
    return engine
