"""Says whether a trial passes, as the judge would, but turns most of them down at a glance."""

from collections import deque
from collections.abc import Callable
from typing import Any

from grader.layout.inspection import Inspection
from grader.layout.numbers import Word
from grader.mips.job import Ending
from grader.mips.judge.case import CaseJudge
from grader.mips.judge.console import wrong_output
from grader.mips.judge.notes import wrong_notes
from grader.mips.judge.values import ValueJudge
from grader.mips.machine import REGISTER_NUMBERS
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.support.words import signed

FINISHED = (Ending.RETURNED, Ending.EXITED, Ending.RAN_OFF_END, Ending.STOPPED)
_WORDS_OF_A_FAULT, _FAULTS_REMEMBERED = 40, 6
_FOR_A_VERDICT, _FOR_A_WORD_READ = 60, 2
"""In the bench's units of work."""


class _FirstProblem(Exception):
    def __init__(self, addresses: list[int]) -> None:
        self.addresses = addresses


class _Impatient(Inspection):
    """It stops at the first problem, and says which words it has read."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.read: list[int] = []

    def word(self, address: int) -> int:
        self.read.append(address)
        return super().word(address)

    def report(self, fact: str, address: int | None, advice: str = "") -> None:
        raise _FirstProblem([*self.read[-_WORDS_OF_A_FAULT:], address & ~3] if address else [])


class Verdicts:
    """For the runs of one case on one machine, each begun with `restart`."""

    def __init__(self, call: Call, judge: CaseJudge) -> None:
        self._call, self._judge, case = call, judge, call.case
        self.results = {
            REGISTER_NUMBERS[f"${name}"]: signed(raw)
            for name, raw in case.returns.items()
            if name in ("v0", "v1")
            and isinstance(raw, int)
            and isinstance(case.signature.results[name], Word)
        }
        """By register, the integers that it must return."""
        self._by_outcome: dict[object, bool] = {}
        self._faults: deque[tuple[Callable[[], object], object]] = deque(maxlen=_FAULTS_REMEMBERED)
        """Each reads the words that led to a problem, and has the values that they had then."""

    def note_pass(self, machine: Machine) -> None:
        """For a run that is known to pass."""
        self._by_outcome[machine.outcome()] = True

    def on(self, machine: Machine) -> tuple[bool, int]:
        """Whether the machine's run has passed, and the work that it took to say so."""
        if not machine.stop or machine.stop.ending not in FINISHED:
            return False, 0
        if any(machine.registers[register] != value for register, value in self.results.items()):
            return False, 0
        if any(read() == values for read, values in self._faults):
            return False, 0
        if (outcome := machine.outcome()) in self._by_outcome:
            return self._by_outcome[outcome], machine.memory.page_count
        self._by_outcome[outcome], words_read = self._judged(machine)
        work = _FOR_A_VERDICT + _FOR_A_WORD_READ * words_read + machine.memory.store_count // 2
        return self._by_outcome[outcome], work

    def _judged(self, machine: Machine) -> tuple[bool, int]:
        call, dump, finding = self._call, machine.dump(), self._judge.finding
        if not self._judge.has_ended(call, dump) or any(wrong_output(call.case, dump, finding)):
            return False, len(dump.stdout) // 4
        if call.case.signature.note_fields and any(wrong_notes(call.case, dump, finding)):
            return False, len(dump.notes)
        memory = call.inspection(dump, _Impatient)
        assert isinstance(memory, _Impatient)
        try:
            return ValueJudge(finding).are_right(call, dump, memory), len(memory.read)
        except _FirstProblem as problem:
            if read := machine.memory.reader_of(problem.addresses):
                self._faults.appendleft((read, read()))
            return False, len(memory.read)
