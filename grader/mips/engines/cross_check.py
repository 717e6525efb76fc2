"""Runs everything on two engines, and notes where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

from grader.mips.engines.worker import Host, MipsEngine, MipsWorker, Remark, Watcher
from grader.mips.job import Assembly, Dump, Job, Program
from grader.results.findings import CrossCheck
from grader.sandbox.engine import EngineInfo

_REMARKS_KEPT = 3


def assembly_difference(one: Assembly, other: Assembly) -> str | None:
    """Each engine words its messages in its own way, so the words are not compared."""
    if one.errors or other.errors:
        return None if one.errors and other.errors else "whether it assembles"
    if {warning.location for warning in one.warnings} != {warning.location for warning in other.warnings}:
        return "the lines with warnings"
    if (one.functions, one.static_data) != (other.functions, other.static_data):
        return "its labels or data"
    return None


def dump_difference(one: Dump, other: Dump) -> str | None:
    """The names of the fields that differ, or None if the dumps agree."""
    names = [field.name for field in fields(Dump) if getattr(one, field.name) != getattr(other, field.name)]
    return ", ".join(names) or None


def _disagreement(subject: str) -> Remark:
    return Remark(f"the engines disagree on {subject}", CrossCheck.DIFFERENCE)


class CrossCheckWorker(MipsWorker):
    """Answers as the first worker does."""

    def __init__(self, first: MipsWorker, second: MipsWorker) -> None:
        self._first, self._second = first, second
        self._remarks: list[Remark] = []
        self._is_comparing = False

    def assemble(self, program: Program) -> Assembly:
        """Earlier remarks are dropped. Runs are compared only if the assemblies agree."""
        assembly = self._first.assemble(program)
        difference = assembly_difference(assembly, self._second.assemble(program))
        self._remarks = [_disagreement(difference)] if difference else []
        self._is_comparing = not difference
        return assembly

    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """Each difference becomes a remark."""
        for number, (job, dump) in enumerate(zip(jobs, self._first.run(jobs), strict=True), start=1):
            if self._is_comparing and (difference := dump_difference(dump, next(self._second.run([job])))):
                self._remarks.append(_disagreement(f"case {number} of {job.entry}: {difference}"))
            yield dump

    def take_remarks(self) -> list[Remark]:
        """The first few differences, and how many more there were."""
        remarks, self._remarks = self._remarks, []
        if len(remarks) <= _REMARKS_KEPT:
            return remarks
        return [*remarks[:_REMARKS_KEPT], _disagreement(f"{len(remarks) - _REMARKS_KEPT} more cases")]

    def run_attached(self, job: Job, host: Host, watcher: Watcher | None = None) -> Dump:
        """Only the first runs it, since input cannot be read twice."""
        return self._first.run_attached(job, host, watcher)

    def close(self) -> None:
        """Close both workers."""
        self._first.close()
        self._second.close()


@dataclass(frozen=True)
class CrossCheckEngine(MipsEngine):
    """Two engines, of which the first gives the verdicts and the second is compared with it."""

    first: MipsEngine
    second: MipsEngine

    @property
    def info(self) -> EngineInfo:
        """That of the engine which gives the verdicts."""
        return self.first.info

    def start(self) -> CrossCheckWorker:
        """One worker of each engine, behind one face."""
        return CrossCheckWorker(self.first.start(), self.second.start())

    def clean_up(self) -> None:
        """Only the first can leave anything behind, since the second is the builtin one."""
        self.first.clean_up()
