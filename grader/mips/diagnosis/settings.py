"""Adds to a part's failures what the assignment's settings and scripts have to do with them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.mips.assembler.assemble import Code
from grader.mips.job import Dump, Ending
from grader.mips.judge.verdict import Verdict
from grader.mips.needs import other_setting, polls_keyboard, unwanted_return, wrong_start
from grader.mips.settings import Settings
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsCase
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding, Kind
from grader.support.text import count


@dataclass(frozen=True)
class SettingsAdviser:
    """It never changes whether a case passed, and says nothing of a hidden one."""

    code: Code
    finding: Finder
    passes_under: Callable[[Settings, MipsCase], bool]

    def advised(
        self, calls: Sequence[Call], verdicts: Sequence[Verdict], results: Sequence[CaseResult]
    ) -> list[CaseResult]:
        """Only the shortest failure is run again, since that is the one which reports lead with."""
        advised = list(results)
        failures = [index for index, result in enumerate(results) if not result.passed]
        failures = [index for index in failures if not calls[index].case.hidden]
        failures.sort(key=lambda index: results[index].instructions)
        for index in failures:
            call, dump, result = calls[index], verdicts[index].dump, results[index]
            if cause := self._cause(call, dump, result.findings[0].kind):
                advised[index] = replace(result, findings=(cause,), is_traced=True)
            elif index == failures[0]:
                advised[index] = replace(result, findings=(*result.findings, *self._hints(call, dump)))
        return advised

    def _cause(self, call: Call, dump: Dump, kind: Kind) -> Finding | None:
        """What is so plainly the reason that nothing else is worth saying."""
        if not call.case.signature.is_program:
            return None
        need = unwanted_return(self.code, call.job, dump)
        if need or self.code.start in self.code.entries:  # it starts in something that is meant to be called
            need = wrong_start(self.code, call.job) or need
        return self.finding(kind, need.for_case, need.location) if need else None

    def _hints(self, call: Call, dump: Dump) -> Iterator[Finding]:
        need = wrong_start(self.code, call.job) or other_setting(
            self.code, dump, lambda settings: self.passes_under(settings, call.case)
        )
        if need:
            yield self.finding(Kind.HINT, need.for_case, need.location)
        script = call.job.script
        if script and script.keys is not None:
            yield from self._about_time(call, dump)
        elif dump.ending in (Ending.STEP_LIMIT, Ending.STOPPED) and polls_keyboard(self.code, call.job):
            message = (
                "it waits for the memory-mapped keyboard, but this case has none. Read with a syscall. "
                "(Staff can plug one in by giving the case `keys`)"
            )
            yield self.finding(Kind.HINT, message, dump.location)

    def _about_time(self, call: Call, dump: Dump) -> Iterator[Finding]:
        if dump.ending not in (Ending.STOPPED, Ending.STEP_LIMIT):
            return
        assert call.job.script
        machine, keys, memory = Machine(self.code), call.job.script.keys or (), self.code.settings.memory_map
        machine.run(call.job)
        timeline, control = machine.timeline, f"0x{memory.devices.start:08x}"
        taken = f"it took only {len(timeline.typed_in)} of the {count(len(keys), 'key')}"
        if (
            timeline.is_key_due
            and not timeline.typed_in
            and memory.exception_handler in self.code.instructions
        ):
            yield self.finding(Kind.HINT, f"{taken}. To have a key interrupt it, store 2 at {control}")
        elif timeline.stalled_in:
            message = (
                f"from frame {timeline.stalled_in} on, it neither sleeps nor looks for a key. It is here"
            )
            yield self.finding(Kind.HINT, message, dump.location)
        elif dump.ending is Ending.STEP_LIMIT:
            message = (
                f"it was still playing, in frame {dump.frames}. If it is only slow, staff can raise `limits`"
            )
            yield self.finding(Kind.HINT, message)
        elif timeline.is_key_due:
            yield self.finding(
                Kind.HINT, f"{taken}. When {control} holds 1, load the key from the word after it"
            )
