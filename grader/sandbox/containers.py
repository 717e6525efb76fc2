"""Docker, for any engine: building an image, and running one locked down."""

import io
import logging
import os
import socket
import tarfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import docker
import docker.errors
import docker.types
from docker.utils.socket import STDOUT, SocketError, frames_iter

from grader.sandbox.channel import Runner
from grader.support.errors import EngineError
from grader.support.progress import Say

LOCAL_BASE_IMAGE = "mars-grader-base:latest"
"""An image with this name replaces the Dockerfile's default base, in every later build."""
LABEL = "mars-grader"
"""Marks every container. Its value tells one run of the grader from another."""

_log = logging.getLogger(__name__)
_SANDBOX: dict[str, Any] = {
    "network_mode": "none",
    "read_only": True,
    "cap_drop": ["ALL"],
    "security_opt": ["no-new-privileges"],
    "user": "65534:65534",
    "mem_limit": "640m",
    "memswap_limit": "640m",
    "pids_limit": 128,
    "log_config": docker.types.LogConfig(type="none"),  # or Docker keeps a copy of every dump
}


class BuildStepError(EngineError):
    """A step of a Dockerfile failed. `step` is Docker's own account, which quotes the command."""

    def __init__(self, message: str, step: str) -> None:
        super().__init__(message)
        self.step = step


@contextmanager
def docker_errors(problem: str, fix: str = "Check that Docker is running.") -> Iterator[None]:
    """Turn whatever the Docker SDK raises into an EngineError with the problem, its cause and the fix."""
    try:
        yield
    except (docker.errors.DockerException, OSError) as error:  # the SDK's connection errors are OSErrors
        raise EngineError(f"{problem} ({_root_cause(error)}). {fix}") from None


def _root_cause(error: BaseException) -> str:
    while not getattr(error, "explanation", None) and (cause := error.__cause__ or error.__context__):
        error = cause
    return str(getattr(error, "explanation", None) or getattr(error, "strerror", None) or error)


def connect() -> docker.DockerClient:
    """A client for the caller to close. Raises EngineError if Docker does not answer."""
    fix = "Install or start Docker, and check that your user may run `docker ps`."
    with docker_errors("Docker is not answering", fix):
        return docker.from_env()


def has_image(client: docker.DockerClient, name: str) -> bool:
    """Whether it is on this machine. No registry is asked."""
    with docker_errors("Docker cannot look for an image"):
        try:
            client.images.get(name)
        except docker.errors.ImageNotFound:
            return False
    return True


def build(
    client: docker.DockerClient,
    name: str,
    files: Mapping[str, Path],
    say: Say,
    base_image: str | None,
) -> None:
    """Build the image `name` from these files alone. A `base_image` is remembered for later builds."""
    base = base_image or (LOCAL_BASE_IMAGE if has_image(client, LOCAL_BASE_IMAGE) else None)
    say(f"Building the Docker image {name}. The first build takes a few minutes.")
    fix = (
        "Where no image registry is reachable, make a base image with the project's "
        "scripts/make-base-image.sh, or name a Debian or JDK image with `grader setup --base-image NAME`."
    )
    problem = "Docker cannot build the image"
    with docker_errors(problem, fix):
        try:
            client.images.build(
                fileobj=_build_context(files),
                custom_context=True,
                tag=name,
                buildargs={"BASE_IMAGE": base} if base else {},
                forcerm=True,
                rm=True,
            )
        except docker.errors.BuildError as error:
            raise BuildStepError(f"{problem} ({error.msg}). {fix}", error.msg) from None
        if base_image:
            client.images.get(base_image).tag(*LOCAL_BASE_IMAGE.split(":"))


def _build_context(files: Mapping[str, Path]) -> io.BytesIO:
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        for name, path in files.items():
            data = path.read_bytes()
            entry = tarfile.TarInfo(name)  # readable by all, whatever the file's own mode
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    context.seek(0)
    return context


def new_run_id() -> str:
    """A label for the containers of one run, so that it removes no other run's."""
    return f"{os.getpid()}-{uuid.uuid4().hex}"


def remove_containers(run_id: str) -> None:
    """Remove what that run has left. This is tidying, so it never raises."""
    with suppress(EngineError, docker.errors.DockerException, OSError), closing(connect()) as client:
        for container in client.api.containers(all=True, filters={"label": f"{LABEL}={run_id}"}):
            _remove(client, container["Id"])


def _remove(client: docker.DockerClient, name: str) -> None:
    with suppress(docker.errors.DockerException, OSError):  # it may be gone already
        try:
            client.api.remove_container(name, force=True)
        except docker.errors.APIError as error:
            if error.status_code == HTTPStatus.CONFLICT:  # Docker is removing it right now
                client.api.wait(name, timeout=10, condition="removed")


class ContainerRunner(Runner):
    """Docker closes the runner's input when our connection drops, and removes the container when the
    runner then exits. So the container goes away even if the grader is killed outright."""

    def __init__(self, image: str, command: list[str], run_id: str, **options: Any) -> None:
        self.name = f"mars-grader-{uuid.uuid4().hex[:12]}"  # known even if creation is interrupted
        self._client = connect()
        self._log = bytearray()
        self._stream: Any = None
        try:
            with docker_errors("Docker cannot start the container"):
                container = self._client.containers.create(
                    image,
                    command,
                    name=self.name,
                    labels={LABEL: run_id},
                    stdin_open=True,
                    auto_remove=True,
                    **(_SANDBOX | options),
                )
                self._stream = container.attach_socket(
                    params={"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                )
                self._socket().settimeout(None)  # the channel keeps its own time
                container.start()
                _log.debug("started the container %s from %s", self.name, image)
        except BaseException:
            self.destroy()
            raise

    def write(self, data: bytes) -> None:
        """Down the socket that is attached to the container."""
        self._socket().sendall(data)

    def read(self) -> Iterator[bytes]:
        """Both streams share the socket, so this also gathers the log."""
        with suppress(SocketError):
            for stream, data in frames_iter(self._stream, tty=False):
                if stream == STDOUT:
                    yield data
                else:
                    self._log += data

    def log(self) -> bytes:
        """As much as `read` has met."""
        return bytes(self._log)

    def destroy(self) -> None:
        """It is safe at any stage, also when the container was never made."""
        _remove(self._client, self.name)
        if self._stream:
            with suppress(OSError, AttributeError):
                self._socket().shutdown(socket.SHUT_RDWR)
            # The SDK's response owns the stream, and complains at collection if it finds it closed.
            getattr(self._stream, "_response", self._stream).close()
        self._client.close()

    def _socket(self) -> Any:
        # On a Unix socket the SDK hands over a read-only wrapper; on a pipe or TLS, the socket itself.
        return getattr(self._stream, "_sock", self._stream)
