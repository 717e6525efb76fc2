"""Runs cases on changed copies of a program, thousands of times, and counts the work that it takes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from grader.layout.numbers import Word
from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic
from grader.mips.job import Dump, Ending
from grader.mips.judge.case import CaseJudge
from grader.mips.machine import REGISTER_NUMBERS
from grader.mips.simulator.machine import Machine, Start
from grader.mips.suite.call import Call
from grader.mips.suspects.lines import Line
from grader.results.model import CaseResult
from grader.support.words import signed

_SPARE_INSTRUCTIONS, _LONGEST_EDIT = 256, 16
_FINISHED = (Ending.RETURNED, Ending.EXITED, Ending.RAN_OFF_END, Ending.STOPPED)

# Work is counted, and never timed, so that every run says the same. A unit takes about a microsecond.
_FOR_A_RUN, _FOR_A_SERVICE, _FOR_A_PAGE, _INSTRUCTIONS_IN_A_UNIT = 25, 12, 2, 300
_FOR_A_FIRST_RUN, _FOR_A_VERDICT, _FOR_A_WORD_JUDGED = 400, 80, 2


class Edit(NamedTuple):
    """Runs `basics` in place of the instructions from `start` up to `end`."""

    start: int
    end: int
    basics: Sequence[Basic]
    line: Line
    """The one to name."""
    side: str = ""
    """`before` or `after` that line, for something that is missing there."""
    likelihood: float = 1
    """How far to trust it, among edits that mend the same cases."""


class Probe:
    """One public case, and how it stands under the edits that have been kept."""

    def __init__(self, call: Call, passes: bool, steps: int) -> None:
        self.call, self.passes, self.steps = call, passes, steps
        self.most_steps = call.job.limits.instructions
        """A trial is given up after that many."""
        self.times_run: dict[int, int] = {}
        self.has_finished = passes
        self.result: CaseResult | None = None
        """Of a failure."""
        self.start: Start | None = None
        self.verdicts: dict[object, bool] = {}
        """By outcome."""
        self.wrong_word: tuple[int, int] | None = None
        """The address of one, and what the failing run left there."""
        case = call.case
        self.results = {
            REGISTER_NUMBERS[f"${name}"]: signed(raw)
            for name, raw in case.returns.items()
            if name in ("v0", "v1")
            and isinstance(raw, int)
            and isinstance(case.signature.results[name], Word)
        }
        """By register, the integers that it must return."""

    @property
    def id(self) -> str:
        """Its case's."""
        return self.call.case.id


class Bench:
    """An edit that is longer than one instruction runs in spare room after the program."""

    def __init__(self, code: Code, judge: CaseJudge) -> None:
        self.code, self.judge = code, judge
        last = max(address for address in code.instructions if address in code.settings.memory_map.text)
        self._spare = range(last + 8, last + 8 + 4 * _SPARE_INSTRUCTIONS, 4)
        self.machine = Machine(
            replace(
                code,
                instructions=code.instructions | dict.fromkeys(self._spare, Basic("nop")),
                locations=code.locations | dict.fromkeys(self._spare, code.locations[last]),
            )
        )
        self.kept: list[Edit] = []
        self.work = 0

    def _apply(self, edit: Edit, number: int) -> None:
        if len(edit.basics) == 1 and edit.end == edit.start + 4:
            self.machine.patch(edit.start, edit.basics[0])
            return
        room = self._spare[_LONGEST_EDIT * number :]
        for address, basic in zip(room, [*edit.basics, Basic("j", edit.end)], strict=False):
            self.machine.patch(address, basic)
        self.machine.patch(edit.start, Basic("j", room[0]))

    def can_try(self, edit: Edit) -> bool:
        """It must fit, and must not undo one that is kept."""
        has_room = len(edit.basics) < _LONGEST_EDIT <= len(self._spare) - _LONGEST_EDIT * len(self.kept)
        return has_room and all(edit.end <= kept.start or kept.end <= edit.start for kept in self.kept)

    @contextmanager
    def trying(self, edit: Edit) -> Iterator[None]:
        """Until the block ends."""
        self._apply(edit, len(self.kept))
        try:
            yield
        finally:
            self.machine.patch(edit.start, self.code.instructions[edit.start])

    def keep(self, edit: Edit) -> None:
        """Later searches start from the mended program."""
        self._apply(edit, len(self.kept))
        self.kept.append(edit)

    @contextmanager
    def without(self, kept: Edit) -> Iterator[None]:
        """Until the block ends."""
        self.machine.patch(kept.start, self.code.instructions[kept.start])
        try:
            yield
        finally:
            self._apply(kept, self.kept.index(kept))

    def survey(self, probe: Probe) -> None:
        """Find out how it stands now."""
        job, machine = probe.call.job, self.machine
        most_output = min(job.limits.output_bytes, 1000 + 2 * len(str(probe.call.case.returns)))
        machine.begin(replace(job, limits=replace(job.limits, output_bytes=most_output)))
        has_ended = machine.advance(probe.most_steps)
        dump = machine.dump() if has_ended else Dump(Ending.STEP_LIMIT, instructions=machine.executed)
        self.count_run()
        self.work += _FOR_A_FIRST_RUN + self._cost_of_verdict(probe)
        result = self.judge.judge(probe.call, dump)
        probe.passes, probe.steps, probe.times_run = result.passed, dump.instructions, machine.times_run()
        probe.has_finished = dump.ending in _FINISHED
        probe.result = None if result.passed else result
        address = None if result.passed else result.findings[0].address
        probe.wrong_word = (address, machine.memory.word(address)) if address else None
        probe.start = machine.keep_start()

    def restart(self, probe: Probe) -> Machine:
        """For a probe that has been surveyed."""
        assert probe.start
        self.machine.restart(probe.start)
        return self.machine

    def passes(self, probe: Probe) -> bool:
        """As the program now is."""
        self.restart(probe)
        return self.finish(probe)

    def finish(self, probe: Probe) -> bool:
        """Whether the run that has begun passes. The judge is slow, so it is asked last."""
        machine = self.machine
        stop = machine.advance(probe.most_steps - machine.executed)
        self.count_run()
        if not stop or stop.ending not in _FINISHED:
            return False
        if any(machine.registers[register] != value for register, value in probe.results.items()):
            return False
        if probe.wrong_word and machine.memory.word(probe.wrong_word[0]) == probe.wrong_word[1]:
            return False
        if (outcome := machine.outcome()) not in probe.verdicts:
            self.work += self._cost_of_verdict(probe)
            probe.verdicts[outcome] = self.judge.judge(probe.call, machine.dump()).passed
        return probe.verdicts[outcome]

    def count_run(self) -> None:
        """Add the work of the machine's latest run."""
        machine = self.machine
        running = machine.executed // _INSTRUCTIONS_IN_A_UNIT + _FOR_A_SERVICE * machine.services
        self.work += _FOR_A_RUN + running + _FOR_A_PAGE * machine.memory.page_count

    def _cost_of_verdict(self, probe: Probe) -> int:
        return _FOR_A_VERDICT + _FOR_A_WORD_JUDGED * (
            len(probe.call.changeable) + self.machine.memory.store_count
        )
