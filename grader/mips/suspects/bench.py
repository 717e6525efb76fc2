"""Runs cases on changed copies of a program, thousands of times, and counts the work that it takes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic
from grader.mips.job import Dump, Ending
from grader.mips.judge.case import CaseJudge
from grader.mips.simulator.machine import Machine, Start
from grader.mips.suite.call import Call
from grader.mips.suspects.lines import Line
from grader.mips.suspects.verdicts import Verdicts
from grader.results.model import CaseResult, Kind

LONGEST_RUN = 1_000_000
_MOST_SERVICES, _SPARE_BYTES = 6000, 2000
_SPARE_INSTRUCTIONS, _LONGEST_EDIT = 256, 16

# Work is counted, and never timed, so that every run says the same. A unit takes about a microsecond.
_FOR_A_RUN, _FOR_A_SERVICE, _FOR_A_PAGE, _INSTRUCTIONS_IN_A_UNIT = 25, 12, 2, 300
_FOR_A_FIRST_RUN, _FOR_A_WORD_JUDGED = 400, 2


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

    def __init__(self, call: Call, result: CaseResult, judge: CaseJudge) -> None:
        self.call, self.id, self.result = call, call.case.id, result
        self.most_steps = call.job.limits.instructions
        """A trial is given up after that many."""
        self.verdicts = Verdicts(call, judge)
        self.times_run: dict[int, int] = {}
        """This and the next are there once it has been surveyed."""
        self.start: Start | None = None

    @property
    def passes(self) -> bool:
        """Whatever conventions it breaks."""
        return self.result.passed

    @property
    def steps(self) -> int:
        """How many instructions it runs."""
        return self.result.instructions

    @property
    def has_finished(self) -> bool:
        """It has neither crashed nor reached a limit."""
        return self.passes or self.result.findings[0].kind not in (Kind.CRASH, Kind.LIMIT)

    @property
    def is_short_enough(self) -> bool:
        """Only the start of one that never ends is run."""
        return self.steps <= LONGEST_RUN or (not self.has_finished and not self.call.job.script)

    @property
    def wrong_word(self) -> int | None:
        """The address of the first, if a word in memory is why it fails."""
        return None if self.passes else self.result.findings[0].address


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
        self.machine.most_services = _MOST_SERVICES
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

    def surveyed(self, probe: Probe, most_steps: int) -> Probe:
        """The same case as it stands now, ready for trials. Only a kept edit can change its result."""
        job, machine = probe.call.job, self.machine
        most_output = min(job.limits.output_bytes, 1000 + 2 * len(str(probe.call.case.returns)))
        machine.begin(replace(job, limits=replace(job.limits, output_bytes=most_output)))
        has_ended = machine.advance(most_steps)
        self.count_run()
        self.work += _FOR_A_FIRST_RUN
        times_run, result = machine.times_run(), probe.result
        if any(edit.start in times_run for edit in self.kept):
            dump = machine.dump() if has_ended else Dump(Ending.STEP_LIMIT, instructions=machine.executed)
            result = self.judge.judge(probe.call, dump)
            self.work += _FOR_A_WORD_JUDGED * (len(probe.call.changeable) + len(dump.stores))
        fresh = Probe(probe.call, result, self.judge)
        most_bytes = min(
            job.limits.syscall_bytes,
            2 * machine.bytes_moved + _SPARE_BYTES + sum(map(len, job.files.values())),
        )
        start = machine.keep_start()
        limits = replace(start.job.limits, syscall_bytes=most_bytes)
        fresh.times_run, fresh.start = times_run, start._replace(job=replace(job, limits=limits))
        if fresh.passes and self.restart(fresh).advance(most_steps):
            fresh.verdicts.note_pass(machine)
            self.count_run()
        return fresh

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
        """Whether the run that has begun passes."""
        self.machine.advance(probe.most_steps - self.machine.executed)
        self.count_run()
        passes, work = probe.verdicts.on(self.machine)
        self.work += work
        return passes

    def count_run(self) -> None:
        """Add the work of the machine's latest run."""
        machine = self.machine
        running = machine.executed // _INSTRUCTIONS_IN_A_UNIT + _FOR_A_SERVICE * machine.services
        self.work += _FOR_A_RUN + running + machine.bytes_moved + _FOR_A_PAGE * machine.memory.page_count
