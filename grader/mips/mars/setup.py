"""Gets MARS into the user's cache, and builds its Docker image."""

from pathlib import Path

from grader.mips.engines.select import DOCKER, MARS, prepare_real_mars, require_jar
from grader.mips.mars.jar import Jar, install_jar, open_jar
from grader.support.errors import EngineError
from grader.support.progress import Say


def set_up_jar(given: Path | None, say: Say) -> Jar:
    """The given jar, or else the official one, which is downloaded if it is not at hand."""
    jar = open_jar(given) if given else require_jar(say)
    if not jar.is_official:
        _try_out(jar, say)  # before it replaces a jar that works
    return install_jar(jar) if given else jar


def _try_out(jar: Jar, say: Say) -> None:
    try:
        prepare_real_mars(MARS, jar, say)
    except EngineError:
        prepare_real_mars(DOCKER, jar, say)
