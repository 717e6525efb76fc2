"""The `builtin` engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.mips.assembler.assemble import Code, assemble
from grader.mips.engines.worker import Host, MipsEngine, MipsWorker
from grader.mips.job import Assembly, Dump, Job, Program
from grader.mips.simulator.machine import Machine
from grader.sandbox.engine import EngineInfo


class BuiltinWorker(MipsWorker):
    def __init__(self) -> None:
        self.machine = Machine(Code())

    def assemble(self, program: Program) -> Assembly:
        assembly, code = assemble(program)
        self.machine = Machine(code)
        return assembly

    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        for job in jobs:
            yield self.machine.run(job)

    def run_attached(self, job: Job, host: Host) -> Dump:
        return self.machine.run(job, host)

    def close(self) -> None:
        """It holds nothing but memory."""


@dataclass(frozen=True)
class BuiltinEngine(MipsEngine):
    @property
    def info(self) -> EngineInfo:
        return EngineInfo("builtin")

    def start(self) -> BuiltinWorker:
        return BuiltinWorker()
