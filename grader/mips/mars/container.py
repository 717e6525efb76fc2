"""The `docker` engine: the runner in a locked-down container."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from grader.mips.engines.worker import MipsEngine
from grader.mips.mars.image import build_image, image_name
from grader.mips.mars.jar import Jar
from grader.mips.mars.worker import JVM_OPTIONS, MarsWorker
from grader.sandbox.containers import ContainerRunner, connect, has_image, new_run_id, remove_containers
from grader.sandbox.engine import EngineInfo

_COMMAND = [
    "java",
    *JVM_OPTIONS,
    "-XX:ActiveProcessorCount=2",  # keeps a large machine's JVM within the process limit
    "-Djava.util.prefs.userRoot=/tmp",
    *("-classpath", "classes:mars.jar", "Runner"),
]


@dataclass(frozen=True)
class DockerEngine(MipsEngine):
    """Each worker has a container of its own, which `run_id` marks as belonging to this run."""

    jar: Jar
    image: str
    run_id: str

    @classmethod
    def prepare(cls, jar: Jar, say: Callable[[str], None]) -> "DockerEngine":
        """Build the image for this jar, unless Docker has it already."""
        with closing(connect()) as client:
            if not has_image(client, image_name(jar)):
                build_image(client, jar, say)
        return cls(jar, image_name(jar), new_run_id())

    @property
    def info(self) -> EngineInfo:
        """It names the jar by its digest."""
        return EngineInfo("docker", self.jar.sha256)

    def start(self) -> MarsWorker:
        """The container starts only when the worker first needs it."""
        return MarsWorker(self.launch)

    def launch(self) -> ContainerRunner:
        """Start a container with the runner in it. A worker does so again if that one dies."""
        preferences = {"/tmp": "size=1m,noexec,mode=1777"}  # Java wants to write them
        return ContainerRunner(self.image, _COMMAND, self.run_id, tmpfs=preferences)

    def clean_up(self) -> None:
        """Remove this run's containers, even those whose workers never closed."""
        remove_containers(self.run_id)
