"""Makes the engine that a command asks for ready. Each engine's imports wait until it is chosen."""

from collections.abc import Callable
from contextlib import closing
from enum import Enum

from grader.engines.mars.jar import OFFICIAL_URL, Jar, download_jar, find_jar
from grader.engines.worker import Engine
from grader.errors import EngineError

Say = Callable[[str], None]


class EngineName(str, Enum):
    AUTO = "auto"
    DOCKER = "docker"
    MARS = "mars"


def prepare_engine(name: EngineName, say: Say) -> Engine:
    if name is EngineName.AUTO:
        try:
            return prepare_engine(EngineName.DOCKER, say)
        except EngineError as error:
            say(f"Using the mars engine, because {error}")
            return prepare_engine(EngineName.MARS, say)
    return prepare_real_mars(name, require_jar(say), say)


def require_jar(say: Say) -> Jar:
    if jar := find_jar():
        return jar
    say(f"Downloading {OFFICIAL_URL}")
    return download_jar()


def prepare_real_mars(name: EngineName, jar: Jar, say: Say) -> Engine:
    from grader.engines.mars.channel import ChannelError
    from grader.engines.mars.local import LocalEngine

    if name is EngineName.DOCKER:
        from grader.engines.mars.container import DockerEngine

        engine: DockerEngine | LocalEngine = DockerEngine.prepare(jar, say)
    else:
        engine = LocalEngine.prepare(jar)
    if not jar.is_official:
        try:
            with closing(engine.start()) as worker:
                worker.connect()
        except ChannelError as error:
            raise jar.refusal(str(error).partition("\n")[0]) from None
        say(f"Warning: {jar.path} is not the official MARS 4.5. Scores may differ.")
    return engine
