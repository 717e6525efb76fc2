"""gcc and valgrind in a locked-down container."""

import hashlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.c.runner.worker import NativeWorker
from grader.sandbox.containers import (
    ContainerRunner,
    build,
    connect,
    has_image,
    new_run_id,
    remove_containers,
)
from grader.sandbox.engine import Engine, EngineInfo

_FILES = {name: Path(__file__).with_name(name) for name in ("Dockerfile", "supervisor.py")}
_COMMAND = ["python3", "-I", "-S", "/opt/grader/supervisor.py", "container"]
_OPTIONS = {
    "tmpfs": {"/tmp": "size=64m,nr_inodes=16k,exec,mode=1777"},
    "ipc_mode": "none",  # or /dev/shm would outlast a case
    "init": False,
    "nano_cpus": 1_000_000_000,  # so that a fork bomb leaves the other cores to the other students
}


def image_name() -> str:
    """Its tag is a digest of the Dockerfile and the supervisor, so a stale image is never used."""
    content = b"".join(line for file in _FILES.values() for line in file.read_bytes().splitlines())
    return f"mars-grader-c:{hashlib.sha256(content).hexdigest()[:16]}"


@dataclass(frozen=True)
class NativeDockerEngine(Engine[NativeWorker]):
    """Each worker has a container of its own, labelled with `run_id` so that it can be found again."""

    image_id: str
    run_id: str

    @classmethod
    def prepare(cls, say: Callable[[str], None], base_image: str | None = None) -> "NativeDockerEngine":
        """Build the image if it is absent, or afresh if a `base_image` is given."""
        with closing(connect()) as client:
            if base_image or not has_image(client, image_name()):
                build(client, image_name(), _FILES, say, base_image)
            return cls(str(client.images.get(image_name()).id), new_run_id())

    @property
    def info(self) -> EngineInfo:
        """The image's id stands for the versions of its tools."""
        return EngineInfo("docker", tools=self.image_id)

    def start(self) -> NativeWorker:
        """Its container starts only with its first command."""
        return NativeWorker(lambda: ContainerRunner(self.image_id, _COMMAND, self.run_id, **_OPTIONS))

    def clean_up(self) -> None:
        """Remove any container that this run's workers have left."""
        remove_containers(self.run_id)
