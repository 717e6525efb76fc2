"""Compares one dump with what its case expects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.layout.files import File, Files, file_name
from grader.layout.raw import as_fields
from grader.mips import machine
from grader.mips.job import Dump, Ending
from grader.mips.judge.console import what_was_printed, wrong_output
from grader.mips.judge.notes import notes_played, wrong_notes
from grader.mips.judge.values import ValueJudge
from grader.mips.judge.verdict import Verdict, Wrong, verdict_on, wrong_ending
from grader.mips.suite.call import Call
from grader.mips.suite.model import Conditions
from grader.results.drawing import Drawing, draw_text
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding, Kind
from grader.support.text import count, shorten
from grader.support.words import signed

_OUTPUT_SHOWN = 60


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
        """Values and conventions are judged only if the run ended as it should."""
        case, signature = call.case, call.case.signature
        wrong: list[Wrong] = []
        conventions: list[Finding] = []
        actual: dict[str, Drawing] = {}
        if not self.has_ended(call, dump):
            wrong.append(wrong_ending(dump, call.job.limits, call.memory_map, self.finding))
        else:
            wrong += wrong_output(case, dump, self.finding)
            if signature.note_fields and (off_notes := list(wrong_notes(case, dump, self.finding))):
                wrong += off_notes
                actual["notes"] = draw_text(notes_played(case, dump))
            for name, drawing, differences in ValueJudge(self.finding).wrong_values(call, dump):
                actual[name] = drawing
                wrong += differences
            if not signature.is_program:
                conventions += [*self.stray_writes(call, dump), *self._changed_registers(call, dump)]
        if not signature.comparison:
            conventions += self._output(dump)
        elif wrong:
            actual |= what_was_printed(case, dump)
        return verdict_on(case.id, dump, wrong, actual, conventions)

    def has_ended(self, call: Call, dump: Dump) -> bool:
        """A function must return. A program must exit or run past its end, unless it may run on."""
        signature = call.case.signature
        if dump.ending is Ending.STOPPED:
            return call.case.may_run_on
        if dump.ending is Ending.RETURNED:
            return call.job.registers[machine.RA] == machine.RETURN_ADDRESS
        return signature.is_program and dump.ending in (Ending.EXITED, Ending.RAN_OFF_END)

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
        memory = call.memory_map
        # In a compact memory, the call's own stack cannot be told from the heap, and so is in the dump.
        free = range(memory.heap_start, call.own_stack_end if memory.is_compact else dump.heap_break)
        words = sorted(
            address
            for address in dump.stores.keys() - call.changeable.keys()
            if address not in free
            and dump.stores[address].word != call.initial_word(address)
            and not self._is_own_data(address)
        )
        ends = [end for end in call.ends if not self._is_own_data(end) and _is_changed_past(end, call, dump)]
        return [*self._changed_variables(call, dump), *words, *ends]

    def _is_own_data(self, address: int) -> bool:
        return any(region.start <= address & ~3 < region.stop for region in self.static_data)

    def _changed_variables(self, call: Call, dump: Dump) -> Iterator[int]:
        """The first changed byte of each variable that the case set among the program's own data."""
        case = call.case
        for block in call.image.variables:
            if block.place not in (*case.leaves, *case.handed_over) and self._is_own_data(block.address):
                memory, addresses = call.inspection(dump), range(block.address, block.address + block.length)
                if memory.has_changed(block.address, block.length):
                    yield next(address for address in addresses if memory.has_changed(address, 1))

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
    case, writable = call.case, set[str]()
    for name, layout in case.signature.arguments.items():
        if isinstance(layout, File) and name in (*case.leaves, *case.handed_over):
            writable.add(file_name(case.given[name]))
        elif isinstance(layout, Files) and name in case.leaves:
            writable |= set(as_fields(case.leaves[name]))
    named = [
        file_name(case.given[name])
        for name, layout in case.signature.arguments.items()
        if isinstance(layout, File)
    ]
    for file in dict.fromkeys([*named, *call.job.files]):
        if file in dump.files and file not in writable and dump.files[file] != call.job.files.get(file):
            yield file


def _name_place(call: Call, dump: Dump, address: int) -> str:
    if name := call.image.name_of(address):
        return name
    memory, stack_pointer = call.memory_map, call.job.registers[machine.SP]
    if stack_pointer <= address < memory.stack.stop:
        return f"the caller's stack at {address - stack_pointer}($sp)"
    if memory.extern_start <= address < 2 * memory.global_pointer - memory.extern_start:
        return f"the word at {address - memory.global_pointer}($gp)"
    if dump.heap_break <= address < call.job.heap_end:
        return f"heap memory that sbrk has not allocated (0x{address:08x})"
    return f"the word at 0x{address:08x}"
