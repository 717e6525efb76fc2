"""Runs everything on two engines, and notes where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

from grader.mips.engines.worker import Engine, EngineInfo, Host, UnsupportedError, Worker
from grader.mips.job import Assembly, Dump, Job, Program

DISAGREEMENT = "the engines disagree"
NOT_CHECKED = "not cross-checked"


def assembly_difference(one: Assembly, other: Assembly) -> str | None:
    """Each engine words its messages in its own way, so the words are not compared."""
    if one.errors or other.errors:
        return None if one.errors and other.errors else "whether it assembles"
    if {warning.location for warning in one.warnings} != {warning.location for warning in other.warnings}:
        return "the lines with warnings"
    return (
        None
        if (one.functions, one.static_data) == (other.functions, other.static_data)
        else "its labels or data"
    )


def dump_difference(one: Dump, other: Dump) -> str | None:
    return (
        ", ".join(
            field.name for field in fields(Dump) if getattr(one, field.name) != getattr(other, field.name)
        )
        or None
    )


class CrossCheckWorker(Worker):
    """Answers as the first worker does."""

    def __init__(self, first: Worker, second: Worker) -> None:
        self._first, self._second = first, second
        self._remarks: list[str] = []
        self._is_comparing = False

    def assemble(self, program: Program) -> Assembly:
        assembly = self._first.assemble(program)
        difference = assembly_difference(assembly, self._second.assemble(program))
        self._remarks = [f"{DISAGREEMENT} on {difference}"] if difference else []
        self._is_comparing = not difference
        return assembly

    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        for number, (job, dump) in enumerate(zip(jobs, self._first.run(jobs), strict=True), start=1):
            if self._is_comparing:
                try:
                    if difference := dump_difference(dump, next(self._second.run([job]))):
                        self._remarks.append(f"{DISAGREEMENT} on case {number} of {job.entry}: {difference}")
                except UnsupportedError as error:
                    self._remarks.append(f"{NOT_CHECKED}, because it uses {error.args[0]}")
                    self._is_comparing = False
            yield dump

    def take_remarks(self) -> list[str]:
        remarks, self._remarks = self._remarks, []
        return (
            remarks
            if len(remarks) <= 3
            else [*remarks[:3], f"{DISAGREEMENT} on {len(remarks) - 3} more cases"]
        )

    def run_attached(self, job: Job, host: Host) -> Dump:
        return self._first.run_attached(job, host)

    def close(self) -> None:
        self._first.close()
        self._second.close()


@dataclass(frozen=True)
class CrossCheckEngine(Engine):
    first: Engine
    second: Engine

    @property
    def info(self) -> EngineInfo:
        return self.first.info

    def start(self) -> CrossCheckWorker:
        return CrossCheckWorker(self.first.start(), self.second.start())

    def clean_up(self) -> None:
        self.first.clean_up()
