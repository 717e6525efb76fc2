from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.common import say
from grader.mips.engines.select import EngineName, prepare_real_mars, require_jar
from grader.support.errors import EngineError

if TYPE_CHECKING:
    from grader.mips.mars.jar import Jar


def setup(
    mars_jar: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this jar, and download nothing.")
    ] = None,
    base_image: Annotated[
        str | None, typer.Option(metavar="NAME", help="Build on this Debian or JDK image, now and later.")
    ] = None,
    for_c: Annotated[bool, typer.Option("--c", help="Build the image for C assignments instead.")] = False,
) -> None:
    """Get MARS into the user's cache, and build its Docker image."""
    if for_c:
        from grader.c.runner import container

        container.NativeDockerEngine.prepare(say, base_image)
        print(f"Docker image: {container.image_name()}")
        return
    from grader.mips.mars.jar import install_jar, open_jar

    jar = open_jar(mars_jar) if mars_jar else require_jar(say)
    if not jar.is_official:
        _try_out(jar)  # before it replaces a jar that works
    if mars_jar:
        jar = install_jar(jar)
    print(
        f"MARS: {jar.path}{'' if jar.is_official else ' (not the official 4.5, but the grader can drive it)'}"
    )

    from grader.mips.mars.image import build_image, image_name
    from grader.sandbox.containers import connect, has_image

    try:
        client = connect()
    except EngineError as error:
        if base_image:
            raise
        print(f"No image was built: {error} The other engines do not need it.")
        return
    with closing(client):
        if base_image or not has_image(client, image_name(jar)):
            build_image(client, jar, say, base_image)
    print(f"Docker image: {image_name(jar)}")


def _try_out(jar: "Jar") -> None:
    try:
        prepare_real_mars(EngineName.MARS, jar, say)
    except EngineError:
        prepare_real_mars(EngineName.DOCKER, jar, say)
