"""The `builtin` engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.mips.assembler.assemble import Code, assemble
from grader.mips.engines.worker import Host, MipsEngine, MipsWorker, Watcher
from grader.mips.job import Assembly, Dump, Job, Program
from grader.mips.simulator.machine import Machine
from grader.sandbox.engine import EngineInfo


class BuiltinWorker(MipsWorker):
    """Assembles and simulates in this process, with no Java."""

    def __init__(self) -> None:
        self.machine = Machine(Code())

    def assemble(self, program: Program) -> Assembly:
        """Each program gets a fresh machine."""
        assembly, code = assemble(program)
        self.machine = Machine(code)
        return assembly

    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """Each job runs only when its dump is asked for."""
        for job in jobs:
            yield self.machine.run(job)

    def run_attached(self, job: Job, host: Host, watcher: Watcher | None = None) -> Dump:
        """On the same machine as any other job."""
        return self.machine.run(job, host, watcher)

    def close(self) -> None:
        """It holds nothing but memory."""


@dataclass(frozen=True)
class BuiltinEngine(MipsEngine):
    """The engine that is always ready, since it needs nothing installed."""

    @property
    def info(self) -> EngineInfo:
        """It has no jar to name."""
        return EngineInfo("builtin")

    def start(self) -> BuiltinWorker:
        """This costs next to nothing, since no process starts."""
        return BuiltinWorker()
