"""gcc and valgrind in a locked-down container."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.c.runner.worker import NativeWorker, supervisor_command
from grader.sandbox.containers import (
    ContainerRunner,
    build,
    connect,
    docker_errors,
    has_image,
    new_run_id,
    remove_containers,
)
from grader.sandbox.engine import Engine, EngineInfo

_HERE = Path(__file__).parent
_FILES = {path.name: path for path in (_HERE / "Dockerfile", *sorted(_HERE.glob("supervisor/*.py")))}
_COMMAND = supervisor_command("python3", "/opt/grader", "container")
_SCRATCH = "size=64m,exec,mode=1777"


def options_for(version: Mapping[str, Any], info: Mapping[str, Any]) -> dict[str, Any]:
    """Those that an engine which says this of itself will accept. The supervisor has limits of its own."""
    is_podman = any("Podman" in component["Name"] for component in version.get("Components") or ())
    options = {
        "tmpfs": {"/tmp": _SCRATCH if is_podman else f"{_SCRATCH},nr_inodes=16k"},
        "ipc_mode": "none",
        "init": False,
    }
    if info.get("CpuCfsQuota"):  # a rootless engine, or the kernel, may have none
        options["nano_cpus"] = 1_000_000_000  # so that a fork bomb leaves the other cores to other students
    return options


def image_name() -> str:
    """Its tag is a digest of the Dockerfile and the supervisor, so a stale image is never used."""
    content = b"".join(line for file in _FILES.values() for line in file.read_bytes().splitlines())
    return f"mars-grader-c:{hashlib.sha256(content).hexdigest()[:16]}"


@dataclass(frozen=True)
class NativeDockerEngine(Engine[NativeWorker]):
    """Each worker has a container of its own, labelled with `run_id` so that it can be found again."""

    image_id: str
    run_id: str
    options: Mapping[str, Any]
    compiler: str = ""

    @classmethod
    def prepare(cls, say: Callable[[str], None], base_image: str | None = None) -> "NativeDockerEngine":
        """Build the image if it is absent, or afresh if a `base_image` is given."""
        with closing(connect()) as client:
            if base_image or not has_image(client, image_name()):
                build(client, image_name(), _FILES, say, base_image)
            with docker_errors("Docker cannot describe itself"):
                options = options_for(client.version(), client.info())
                engine = cls(str(client.images.get(image_name()).id), new_run_id(), options)
        with closing(engine.start()) as worker:
            return replace(engine, compiler=worker.compiler)

    @property
    def info(self) -> EngineInfo:
        """The image's id stands for the versions of its tools."""
        return EngineInfo("docker", tools=self.image_id, compiler=self.compiler)

    def start(self) -> NativeWorker:
        """Its container starts only with its first command."""
        return NativeWorker(lambda: ContainerRunner(self.image_id, _COMMAND, self.run_id, **self.options))

    def clean_up(self) -> None:
        """Remove any container that this run's workers have left."""
        remove_containers(self.run_id)
