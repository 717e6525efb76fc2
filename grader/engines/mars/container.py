"""The `docker` engine: the runner in a locked-down container."""

import os
import socket
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import docker.errors
import docker.types
from docker.utils.socket import STDOUT, SocketError, frames_iter

from grader.engines.mars.channel import JVM_OPTIONS, Jvm
from grader.engines.mars.image import build_image, connect, docker_errors, has_image, image_name
from grader.engines.mars.jar import Jar
from grader.engines.mars.worker import MarsWorker
from grader.engines.worker import Engine, EngineInfo
from grader.errors import EngineError

LABEL = "mars-grader"
"""Marks every container. Its value tells one run of the grader from another."""

_SANDBOX: dict[str, Any] = {
    "network_mode": "none",
    "read_only": True,
    "cap_drop": ["ALL"],
    "security_opt": ["no-new-privileges"],
    "user": "65534:65534",
    "mem_limit": "640m",
    "memswap_limit": "640m",
    "pids_limit": 128,
    "tmpfs": {"/tmp": "size=1m,noexec,mode=1777"},  # for Java's preferences
    "log_config": docker.types.LogConfig(type="none"),  # or Docker keeps a copy of every dump
}
_COMMAND = [
    "java",
    *JVM_OPTIONS,
    "-XX:ActiveProcessorCount=2",  # keeps a large machine's JVM within the process limit
    "-Djava.util.prefs.userRoot=/tmp",
    *("-classpath", "classes:mars.jar", "Runner"),
]


@dataclass(frozen=True)
class DockerEngine(Engine):
    jar: Jar
    image: str
    run_id: str

    @classmethod
    def prepare(cls, jar: Jar, say: Callable[[str], None]) -> "DockerEngine":
        with closing(connect()) as client:
            if not has_image(client, image_name(jar)):
                build_image(client, jar, say)
        return cls(jar, image_name(jar), f"{os.getpid()}-{uuid.uuid4().hex}")

    @property
    def info(self) -> EngineInfo:
        return EngineInfo("docker", self.jar.sha256)

    def start(self) -> MarsWorker:
        return MarsWorker(self.launch)

    def launch(self) -> "ContainerJvm":
        return ContainerJvm(self)

    def clean_up(self) -> None:
        with suppress(EngineError, docker.errors.DockerException, OSError), closing(connect()) as client:
            for container in client.api.containers(all=True, filters={"label": f"{LABEL}={self.run_id}"}):
                _remove(client, container["Id"])


def _remove(client: docker.DockerClient, name: str) -> None:
    with suppress(docker.errors.DockerException, OSError):  # it may be gone already
        try:
            client.api.remove_container(name, force=True)
        except docker.errors.APIError as error:
            if error.status_code == HTTPStatus.CONFLICT:  # Docker is removing it right now
                client.api.wait(name, timeout=10, condition="removed")


class ContainerJvm(Jvm):
    """Docker closes the runner's input when our connection drops, and removes the container when the
    runner then exits. So the container goes away even if the grader is killed outright."""

    def __init__(self, engine: DockerEngine) -> None:
        self.name = f"mars-grader-{uuid.uuid4().hex[:12]}"  # known even if creation is interrupted
        self._client = connect()
        self._log = bytearray()
        self._stream: Any = None
        try:
            with docker_errors("Docker cannot start the MARS container"):
                container = self._client.containers.create(
                    engine.image,
                    _COMMAND,
                    name=self.name,
                    labels={LABEL: engine.run_id},
                    stdin_open=True,
                    auto_remove=True,
                    **_SANDBOX,
                )
                self._stream = container.attach_socket(
                    params={"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                )
                self._socket().settimeout(None)  # the channel keeps its own time
                container.start()
        except BaseException:
            self.destroy()
            raise

    def write(self, data: bytes) -> None:
        self._socket().sendall(data)

    def read(self) -> Iterator[bytes]:
        with suppress(SocketError):
            for stream, data in frames_iter(self._stream, tty=False):
                if stream == STDOUT:
                    yield data
                else:
                    self._log += data

    def log(self) -> bytes:
        return bytes(self._log)

    def destroy(self) -> None:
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
