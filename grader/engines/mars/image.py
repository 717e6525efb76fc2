"""Builds the image that holds Java, the jar and the runner."""

import io
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import docker
import docker.errors

from grader.engines.mars.jar import Jar, runner_sources
from grader.errors import EngineError

LOCAL_BASE_IMAGE = "mars-grader-base:latest"
"""An image with this name replaces the Dockerfile's default base, in every later build."""

_DOCKERFILE = Path(__file__).parent / "Dockerfile"


@contextmanager
def docker_errors(problem: str, fix: str = "Check that Docker is running.") -> Iterator[None]:
    try:
        yield
    except (docker.errors.DockerException, OSError) as error:  # the SDK's connection errors are OSErrors
        raise EngineError(f"{problem} ({_root_cause(error)}). {fix}") from None


def _root_cause(error: BaseException) -> str:
    while not getattr(error, "explanation", None) and (cause := error.__cause__ or error.__context__):
        error = cause
    return str(getattr(error, "explanation", None) or getattr(error, "strerror", None) or error)


def connect() -> docker.DockerClient:
    fix = "Install or start Docker, and check that your user may run `docker ps`."
    with docker_errors("Docker is not answering", fix):
        return docker.from_env()


def image_name(jar: Jar) -> str:
    return f"mars-grader:{jar.build_key(_DOCKERFILE.read_bytes())}"


def has_image(client: docker.DockerClient, name: str) -> bool:
    with docker_errors("Docker cannot look for an image"):
        try:
            client.images.get(name)
        except docker.errors.ImageNotFound:
            return False
    return True


def build_image(
    client: docker.DockerClient, jar: Jar, say: Callable[[str], None], base_image: str | None = None
) -> None:
    base = base_image or (LOCAL_BASE_IMAGE if has_image(client, LOCAL_BASE_IMAGE) else None)
    say(f"Building the Docker image {image_name(jar)}. The first build takes a few minutes.")
    fix = (
        "Where no image registry is reachable, make a base image with the project's "
        "scripts/make-base-image.sh, or name a Debian or JDK image with `grader setup --base-image NAME`."
    )
    with docker_errors("Docker cannot build the image", fix):
        try:
            client.images.build(
                fileobj=_build_context(jar),
                custom_context=True,
                tag=image_name(jar),
                buildargs={"BASE_IMAGE": base} if base else {},
                forcerm=True,
                rm=True,
            )
        except docker.errors.BuildError as error:
            if "-classpath mars.jar" in error.msg and not jar.is_official:
                raise jar.refusal("its classes differ from MARS 4.5's") from None
            raise
        if base_image:
            client.images.get(base_image).tag(*LOCAL_BASE_IMAGE.split(":"))


def _build_context(jar: Jar) -> io.BytesIO:
    files = {"Dockerfile": _DOCKERFILE, "mars.jar": jar.path}
    files |= {f"runner/{source.name}": source for source in runner_sources()}
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        for name, path in files.items():
            data = path.read_bytes()
            entry = tarfile.TarInfo(name)  # readable by all, whatever the file's own mode
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    context.seek(0)
    return context
