"""Prepares this machine for the engines, and finds out what it lacks."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from grader.app.events import Notify, Remark, cautions
from grader.app.languages import all_languages
from grader.sandbox.containers import connect, has_image
from grader.support.errors import EngineError, GraderError


class Health(NamedTuple):
    """The outcome of one health check."""

    subject: str
    is_ok: bool
    detail: str
    """What was found, or how to get what is missing."""


def examine_machine() -> Iterator[Health]:
    """Every language's checks, each as soon as it is done."""
    for language in all_languages():
        for check in language.health_checks():
            try:
                yield Health(check.subject, True, check.examine())
            except GraderError as error:
                yield Health(check.subject, False, str(error))


def set_up_c(base_image: str | None, notify: Notify) -> str:
    """Build the image for C if it is needed, and give its name."""
    from grader.c.runner.container import NativeDockerEngine, image_name

    NativeDockerEngine.prepare(cautions(notify), base_image)
    return image_name()


def set_up_mars(given_jar: Path | None, base_image: str | None, notify: Notify) -> str | None:
    """Get the jar, build its image if that is needed, and give the image's name. None without Docker."""
    from grader.mips.mars.image import build_image, image_name
    from grader.mips.mars.setup import set_up_jar

    jar = set_up_jar(given_jar, cautions(notify))
    unofficial = "" if jar.is_official else " (not the official 4.5, but the grader can drive it)"
    notify(Remark(f"MARS: {jar.path}{unofficial}"))
    try:
        client = connect()
    except EngineError as error:
        if base_image:
            raise
        notify(Remark(f"No image was built: {error} The other engines do not need it."))
        return None
    with closing(client):
        if base_image or not has_image(client, image_name(jar)):
            build_image(client, jar, cautions(notify), base_image)
    return image_name(jar)
