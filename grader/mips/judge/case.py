"""Compares one dump with what its case expects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.layout.base import Scalar, draw_value
from grader.layout.inspection import Inspection, Problem
from grader.layout.pointers import Within
from grader.layout.raw import Broken
from grader.layout.strings import File, file_name
from grader.mips import machine
from grader.mips.job import Dump, Ending
from grader.mips.judge.program import judge_program
from grader.mips.judge.verdict import Verdict, Wrong, verdict_on, wrong_ending
from grader.mips.suite.call import Call
from grader.mips.suite.model import Conditions
from grader.results.drawing import Drawing
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding, Kind
from grader.support.text import count, sentences, shorten
from grader.support.words import signed

_PROBLEMS_SHOWN = 4
_OUTPUT_SHOWN = 60

_WrongValue = tuple[str, Drawing, list[Wrong]]
"""A value's name, what it is, and how that differs."""


@dataclass(frozen=True)
class CaseJudge:
    """Judges the dumps of one assembled program, which is free to write to its own `static_data`."""

    conditions: Conditions
    static_data: Sequence[range]
    finding: Finder

    def judge(self, call: Call, dump: Dump) -> CaseResult:
        """The result alone, for a caller that will not explain it."""
        return self.verdict(call, dump).result

    def verdict(self, call: Call, dump: Dump) -> Verdict:
        """Values and conventions are judged only if the function returned."""
        if call.case.signature.is_program:
            return judge_program(call.case, dump, self.conditions.limits, self.finding)
        wrong: list[Wrong] = []
        conventions: list[Finding] = []
        actual: dict[str, Drawing] = {}
        if dump.ending is Ending.RETURNED:
            for name, drawing, differences in self._wrong_values(call, dump):
                actual[name] = drawing
                wrong += differences
            conventions += [*self.stray_writes(call, dump), *self._changed_registers(call, dump)]
        else:
            wrong.append(wrong_ending(dump, self.conditions.limits, self.finding))
        return verdict_on(call.case.id, dump, wrong, actual, [*conventions, *self._output(dump)])

    def _wrong(self, kind: Kind, problem: Problem, remark: str, register: str | None = None) -> Wrong:
        message = sentences(problem.fact, problem.advice, remark)
        finding = self.finding(kind, message, problem.location, register=register, address=problem.address)
        return Wrong(problem.fact, finding)

    def _wrong_values(self, call: Call, dump: Dump) -> Iterator[_WrongValue]:
        memory, results = call.inspection(dump), call.case.signature.results
        inner = [name for name, layout in results.items() if isinstance(layout, Within)]
        yield from self._wrong_results([name for name in results if name not in inner], call, dump, memory)
        yield from self._wrong_arguments(call, dump, memory)
        yield from self._wrong_results(inner, call, dump, memory)  # last, since nodes may have moved

    def _wrong_results(
        self, names: Sequence[str], call: Call, dump: Dump, memory: Inspection
    ) -> Iterator[_WrongValue]:
        case = call.case
        for name in names:
            layout = case.signature.results[name]
            place = f"${name}"
            word = _result(name, layout, dump.registers, dump.floats)
            before = _result(name, layout, call.job.registers, call.job.floats)
            raw = layout.inspect_word(memory, word, None, case.returns[name], place)
            if problems := memory.take_problems():
                kind = (
                    Kind.MEMORY if layout.is_in_memory and not isinstance(raw, Broken) else Kind.RETURN_VALUE
                )
                unset = "The function never sets it" if word == before else ""
                findings = [
                    self._wrong(kind, problem, unset, None if problem.address else place)
                    for problem in problems[:_PROBLEMS_SHOWN]
                ]
                yield place, draw_value(layout, raw), findings

    def _wrong_arguments(self, call: Call, dump: Dump, memory: Inspection) -> Iterator[_WrongValue]:
        case = call.case
        # Arguments that are right as given need no walk, unless a store or a result has touched them.
        is_untouched = (
            call.changeable.keys().isdisjoint(dump.stores) and not memory.has_claims and not dump.files
        )
        if case.changes_nothing and is_untouched:
            return
        for name, layout in case.signature.arguments.items():
            if name in case.leaves:
                raw = layout.inspect_word(memory, call.arguments[name], None, case.leaves[name], name)
                if problems := memory.take_problems():
                    findings = []
                    for problem in problems[:_PROBLEMS_SHOWN]:
                        remark = "It is never stored to" if problem.address and not problem.location else ""
                        findings.append(self._wrong(Kind.MEMORY, problem, remark))
                    yield name, draw_value(layout, raw), findings

    def stray_writes(self, call: Call, dump: Dump) -> Iterator[Finding]:
        """One finding for all the memory that the call should have left alone, and one for each such file."""
        if strays := self._stray_addresses(call, dump):
            others = f", and {count(len(strays) - 1, 'other word')}" if len(strays) > 1 else ""
            message = (
                f"changed {_name_place(call, dump, strays[0])}{others}, which this call must leave alone"
            )
            word = strays[0] & ~3
            yield self.finding(Kind.STRAY_WRITE, message, dump.stores[word].location, address=word)
        for file in _overwritten_files(call, dump):
            yield self.finding(Kind.STRAY_WRITE, f"wrote to the file {file}, which it may only read")

    def _stray_addresses(self, call: Call, dump: Dump) -> list[int]:
        """Whole words first, and then the bytes that share a word with the end of something changeable."""
        words = sorted(
            address
            for address in dump.stores.keys() - call.changeable.keys()
            if not machine.HEAP_START <= address < dump.heap_break
            and dump.stores[address].word != call.initial_word(address)
            and not any(region.start <= address < region.stop for region in self.static_data)
        )
        return words + [end for end in call.ends if _is_changed_past(end, call, dump)]

    def _changed_registers(self, call: Call, dump: Dump) -> Iterator[Finding]:
        before, after = call.job.registers, dump.registers
        changed = [
            number for number in self.conditions.preserved_registers if after[number] != before[number]
        ]
        if machine.SP in changed:
            drift = signed(after[machine.SP] - before[machine.SP])
            message = (
                f"$sp is {count(abs(drift), 'byte')} {'higher' if drift > 0 else 'lower'} than at the call"
            )
            yield self.finding(
                Kind.PRESERVED_REGISTER, f"{message}. Pop exactly what was pushed", dump.location
            )
        if names := [machine.REGISTER_NAMES[number] for number in changed if number != machine.SP]:
            message = (
                f"returned here with {', '.join(names)} changed, by this function or by one that it calls"
            )
            yield self.finding(Kind.PRESERVED_REGISTER, f"{message}. Save it, and restore it", dump.location)

    def _output(self, dump: Dump) -> Iterator[Finding]:
        if printed := dump.stdout + dump.stderr:
            text = shorten(printed[: 4 * _OUTPUT_SHOWN].decode(errors="backslashreplace"), _OUTPUT_SHOWN)
            yield self.finding(Kind.OUTPUT, f'printed "{text}", but must print nothing', dump.first_output)


def _is_changed_past(end: int, call: Call, dump: Dump) -> bool:
    """Whether any byte differs from the address `end` to the end of its word."""
    store = dump.stores.get(end & ~3)
    if store is None:
        return False
    changed_bits = store.word ^ call.initial_word(end & ~3)
    return changed_bits >> 8 * (end % 4) != 0


def _overwritten_files(call: Call, dump: Dump) -> Iterator[str]:
    if not dump.files:
        return
    for name, layout in call.case.signature.arguments.items():
        if isinstance(layout, File) and name not in (*call.case.leaves, *call.case.handed_over):
            file = file_name(call.case.given[name])
            if file in dump.files and dump.files[file] != call.job.files.get(file):
                yield file


def _result(name: str, layout: Scalar, registers: Sequence[int], floats: Sequence[int]) -> int:
    if name == "f0":
        return floats[0] | (floats[1] << 32 if layout.size(None) == 8 else 0)
    return registers[machine.REGISTER_NUMBERS[f"${name}"]]


def _name_place(call: Call, dump: Dump, address: int) -> str:
    if name := call.image.name_of(address):
        return name
    if machine.STACK_POINTER <= address < machine.STACK_END:
        return f"the caller's stack at {address - machine.STACK_POINTER}($sp)"
    if machine.EXTERN_START <= address < machine.STATIC_START:
        return f"the word at {address - machine.GLOBAL_POINTER}($gp)"
    if dump.heap_break <= address < call.job.heap_end:
        return f"heap memory that sbrk has not allocated (0x{address:08x})"
    return f"the word at 0x{address:08x}"
