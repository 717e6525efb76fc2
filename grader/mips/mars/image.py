"""Builds the image that holds Java, the jar and the runner."""

from collections.abc import Callable
from pathlib import Path

import docker
import docker.errors

from grader.mips.mars.jar import Jar, runner_sources
from grader.sandbox.containers import BuildStepError, build

_DOCKERFILE = Path(__file__).parent / "Dockerfile"


def image_name(jar: Jar) -> str:
    """Its tag changes with the jar, the runner and the Dockerfile, so no stale image is used."""
    return f"mars-grader:{jar.build_key(_DOCKERFILE.read_bytes())}"


def build_image(
    client: docker.DockerClient, jar: Jar, say: Callable[[str], None], base_image: str | None = None
) -> None:
    """If the runner does not compile against an unofficial jar, the error blames that jar."""
    files = {"Dockerfile": _DOCKERFILE, "mars.jar": jar.path}
    files |= {f"runner/{source.name}": source for source in runner_sources()}
    try:
        build(client, image_name(jar), files, say, base_image)
    except BuildStepError as error:
        if "-classpath mars.jar" in error.step and not jar.is_official:
            raise jar.refusal("its classes differ from MARS 4.5's") from None
        raise
