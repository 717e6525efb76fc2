"""Puts what a traced run remembers into words, at the student's own lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic
from grader.mips.assembler.forms.table import AT
from grader.mips.diagnosis.effects import ACCESSES, effect_of_syscall
from grader.mips.diagnosis.history import BadReturn, Breach, Frame, Origin, Suspicion
from grader.mips.diagnosis.loops import Loop
from grader.mips.diagnosis.recursion import Recursion
from grader.mips.diagnosis.tracer import Tracer
from grader.mips.job import Cause
from grader.mips.judge.verdict import Wrong
from grader.mips.machine import (
    RA,
    REGISTER_NAMES,
    REGISTER_NUMBERS,
    SP,
    V0,
)
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.results.finder import Finder
from grader.results.model import Finding, Kind, Note
from grader.support.text import count
from grader.support.words import WORD_MASK

_FRAMES_SHOWN = 6
_FILE_TRANSFERS = (14, 15)  # the syscalls that read and write


@dataclass(frozen=True)
class Narrator:
    """Words one case's findings. Where it is given a `fact`, that is the failure without advice."""

    code: Code
    finder: Finder
    call: Call

    def crash(self, finding: Finding, tracer: Tracer) -> Finding:
        """Adds where the bad value came from. It moves to the store that spoilt a pointer, if one did."""
        machine = tracer.machine
        if not machine.executed:  # under SPIM, it has no `main`
            return finding
        instruction = self.code.instructions[machine.last]
        subject, registers = _crash_inputs(instruction, machine)
        notes: list[Note] = []
        for register in registers:
            if register:  # $zero has no history
                notes += self._history(subject, tracer.origins[register], machine.last)
        notes += self._call_stack(tracer.frame)
        if instruction.name in ACCESSES and (spoiler := self._spoilt_pointer(tracer, instruction.base)):
            place, at = spoiler
            message = f"{finding.message}. The likely cause: this stores a bad pointer in {place}"
            return self._moved(finding, message, at, self._note("the crash is here", machine.last), *notes)
        return replace(finding, notes=tuple(notes), function=self._name(tracer.frame.function))

    def _spoilt_pointer(self, tracer: Tracer, register: int) -> tuple[str, int] | None:
        """A word that held a pointer when the function was called, and the store that put rubbish there."""
        origin, image = tracer.origins[register], self.call.image
        while origin.is_copy and origin.source:
            origin = origin.source
        value, memory = tracer.machine.registers[register], tracer.machine.memory.map
        is_rubbish = (
            value != 0 and not memory.heap_start <= value < memory.data.stop and not image.name_of(value)
        )
        if is_rubbish and origin.stored_at and origin.loaded_from:
            place = image.name_of(origin.loaded_from)
            if place and image.name_of(self.call.initial_word(origin.loaded_from)):
                return place, origin.stored_at
        return None

    def result(self, finding: Finding, tracer: Tracer) -> Finding:
        """Moves a wrong return value to the line that set it. Unchanged if no line did."""
        if finding.register not in REGISTER_NUMBERS:
            return finding
        origin = tracer.origins[REGISTER_NUMBERS[finding.register]]
        if origin.at is None:
            return finding
        earlier: list[Note] = []
        if origin.is_copy and origin.source:
            earlier += self._history("the value", origin.source, origin.at)
        return self._moved(finding, finding.message, origin.at, *earlier)

    def store(self, finding: Finding, tracer: Tracer) -> Finding:
        """Adds where a stored value came from."""
        address, stored_by = finding.address, tracer.machine.memory.stored_by
        if address is None:
            return finding
        if address in tracer.stores:
            store = tracer.stores[address]
            frame, value = store.frame, store.value
            notes: list[Note] = []
            if finding.kind is Kind.MEMORY and value.register:
                notes += self._history("the value", value, stored_by(address) or store.at)
            notes += self._call_stack(frame)
            return replace(finding, notes=tuple(notes), function=self._name(frame.function))
        return finding

    def broken_promise(self, finding: Finding, fact: str, breach: Breach, relied_at: int) -> Finding:
        """A failure that follows a helper's change to a register which its caller went on to use."""
        notes = [self._note("its caller then relies on it here", relied_at)]
        if finding.line:
            notes.append(Note("the failure shows here", finding.file, finding.line, finding.source))
        message = f"{fact}. The likely cause: {self._breach_text(breach)}"
        return self._moved(finding, message, breach.at, *notes)

    def bad_return(self, finding: Finding, fact: str, bad: BadReturn, stack_breach: Breach | None) -> Finding:
        """Moves the failure to the line that spoilt $ra, or jumped away, and says how."""
        function, origin = self._name(bad.frame.function), bad.origin
        assert origin.at is not None
        notes = [self._note("so this return goes to the wrong place", bad.at), *self._call_stack(bad.frame)]
        saved_at, slot = bad.frame.saves.get(RA, (None, None))
        if bad.frame.jumped_away:
            at, target = bad.frame.jumped_away
            cause = f"this jumps to {self._name(target)}, and is never returned to. Should it be jal?"
        elif origin.loaded_from is None:
            state = "does not restore it" if saved_at else "has not saved it"
            cause = f"this call overwrites $ra, and {function} {state}"
            at = origin.at
        elif stack_breach:
            cause = self._breach_text(stack_breach)
            at = stack_breach.at
            notes.insert(0, self._note("so this loads $ra from the wrong place", origin.at))
        elif slot == origin.loaded_from and origin.stored_at == saved_at:
            cause = "this loads only a part of the saved $ra"
            at = origin.at
        elif slot == origin.loaded_from and origin.stored_at:
            cause = f"this overwrites the $ra that {function} saved"
            at = origin.stored_at
        else:
            cause = f"this loads $ra from a place where {function} did not save it"
            at = origin.at
            if saved_at:
                notes.insert(0, self._note("$ra was saved here", saved_at))
        return self._moved(finding, f"{fact}. The cause: {cause}", at, *notes)

    def loop(self, finding: Finding, fact: str, loop: Loop) -> Wrong:
        """An endless run, shown at its loop. The loop's lines become part of the fact."""
        if loop.overwriting_call:
            note = self._note("so this return goes back to just after that call", loop.closing)
            message = f"{fact}. The cause: this call overwrites $ra"
            return Wrong(fact, self._moved(finding, message, loop.overwriting_call, note))
        file = self.code.locations[loop.closing].file
        lines = [place.line for at in loop.addresses if (place := self.code.locations[at]).file == file]
        first, last = min(lines), max(lines)
        extent = f"line {first}" if first == last else f"lines {first} to {last}"
        fact = f"{fact}, in a loop on {extent}"
        return Wrong(fact, replace(self._moved(finding, fact, loop.closing), span=(first, last)))

    def recursion(self, finding: Finding, fact: str, recursion: Recursion) -> Finding:
        """At the call that repeats, with the arguments of the first few."""
        name, signature = self._name(recursion.function), self.call.case.signature
        arguments = min(len(signature.homes.registers), 4) if name == signature.name else 1
        calls = (
            f"{name}({', '.join(map(self._value, words[:arguments]))})" for words in recursion.first_calls
        )
        message = f"{fact}, in an endless recursion: this calls {name} again and again, and no call returns"
        note = Note(f"the calls are {', '.join(calls)}, and so on. None of them reaches a case that ends it")
        return self._moved(finding, message, recursion.call, note)

    def _value(self, word: int) -> str:
        return self.call.image.name_of(word & WORD_MASK) or (
            str(word) if abs(word) < 1 << 24 else f"0x{word & WORD_MASK:08x}"
        )

    def breach(self, breach: Breach) -> Finding:
        """A finding at the line to blame, with notes at the save or at the other moves of $sp."""
        related = "$sp also moves here" if breach.register == SP else "it is saved here"
        notes = [self._note(related, at) for at in breach.related[:3]]
        finding = Finding(Kind.PRESERVED_REGISTER, "", register=REGISTER_NAMES[breach.register])
        return self._moved(finding, self._breach_text(breach), breach.at, *notes)

    def suspicion(self, suspicion: Suspicion) -> Finding:
        """A hint where the doubtful value was first read, or at the breach that made it doubtful."""
        doubt, used_at = suspicion
        assert doubt.read_at is not None and doubt.register is not None
        name = REGISTER_NAMES[doubt.register]
        is_elsewhere = self.code.locations[used_at] != self.code.locations[doubt.read_at]
        notes = [self._note("the value is used here", used_at)] if is_elsewhere else []
        if isinstance(doubt.why, Breach):
            note = self._note("its caller then relies on it here", doubt.read_at)
            return self._moved(
                Finding(Kind.HINT, "", register=name), self._breach_text(doubt.why), doubt.why.at, note
            )
        if doubt.call:
            message = (
                f"{name} is relied on across a call, which may change it. Set it again, or use an $s register"
            )
            notes.insert(0, self._note("the call is here", doubt.call))
        elif doubt.why == "unset":
            message = f"{name} is used before it is set"
        else:
            message = "this loads a stack word that nothing has stored to, and the value is then used"
        return self._moved(Finding(Kind.HINT, "", register=name), message, doubt.read_at, *notes)

    def fall(self, at: int, function: int) -> Finding:
        """A hint that the instruction `at` is followed by the start of another function."""
        message = f"execution runs on from here into {self._name(function)}. Is a jr $ra missing?"
        return self._moved(Finding(Kind.HINT, ""), message, at)

    def skip(self, at: int, frame: Frame) -> Finding:
        """A hint that the return `at` went past the caller of `frame`."""
        assert frame.call is not None
        function = self._name(frame.function)
        message = f"{function} returns past its caller here. Does it restore an $ra that it never saved?"
        return self._moved(Finding(Kind.HINT, ""), message, at, self._note("it was called here", frame.call))

    def _breach_text(self, breach: Breach) -> str:
        name, function = REGISTER_NAMES[breach.register], self._name(breach.function)
        return {
            "unsaved": f"{function} changes {name} here without having saved it",
            "only-restored": f"{function} restores {name} here, but never saved it",
            "unrestored": f"{function} changes {name} here, and returns without restoring it",
            "wrong-slot": f"{function} does not load {name} here as it saved it",
            "slot-overwritten": f"this overwrites the {name} that {function} saved",
            "jumped": f"{function} jumps away here before it has restored {name}. Should it be jal?",
            "unbalanced": f"{function} returns with $sp {count(abs(breach.drift), 'byte')} too "
            f"{'high' if breach.drift > 0 else 'low'}. Pop exactly what was pushed",
        }[breach.how]

    def _history(self, subject: str, origin: Origin, seen_at: int) -> Iterator[Note]:
        """The last line that set a value, and where it began if that is only a copy or an offset."""
        line = self.code.locations[seen_at]
        while origin.register == AT and origin.source and self.code.locations.get(origin.at or 0) == line:
            origin = origin.source  # the student never wrote the $at of a pseudo-instruction
        if origin.register == AT:
            return
        root = origin
        while root.source and root.source.register != AT:
            root = root.source
        yield self._describe(f"{subject} is in {REGISTER_NAMES[origin.register]}", origin)
        if root is not origin and root.at != origin.at:
            yield self._describe(f"that came from {REGISTER_NAMES[root.register]}", root)
        if root.stored_at and root.stored_at != seen_at:
            yield self._note("which was stored here", root.stored_at)

    def _describe(self, lead: str, origin: Origin) -> Note:
        if origin.at is None:
            arguments = {number: name for name, number in self.call.case.signature.homes.registers.items()}
            if origin.register in arguments:
                return Note(f"{lead}, the argument {arguments[origin.register]}")
            if self.call.case.signature.is_program:
                return Note(f"{lead}, as it was when the program started")
            if origin.register in (SP, RA):
                return Note(f"{lead}, as it was at the call")
            return Note(f"{lead}, which was never set")
        if origin.loaded_from is None:
            return self._note(f"{lead}, set here", origin.at)
        is_stack = origin.loaded_from in self.code.settings.memory_map.likely_stack
        place = "the stack" if is_stack else f"0x{origin.loaded_from:08x}"
        return self._note(
            f"{lead}, loaded here from {self.call.image.name_of(origin.loaded_from) or place}", origin.at
        )

    def _call_stack(self, frame: Frame) -> Iterator[Note]:
        for _ in range(_FRAMES_SHOWN):
            if frame.caller and frame.call:
                yield self._note(
                    f"in {self._name(frame.function)}, called from {self._name(frame.caller.function)}",
                    frame.call,
                )
                frame = frame.caller
        if frame.caller:
            yield Note("and so on, through more calls")

    def _name(self, function: int) -> str:
        return self.code.labels.get(function, f"the code at 0x{function:08x}")

    def _note(self, message: str, at: int) -> Note:
        found = self.finder(Kind.HINT, message, self.code.locations[at])
        return Note(found.message, found.file, found.line, found.source)

    def _moved(self, finding: Finding, message: str, at: int, *notes: Note) -> Finding:
        moved = self.finder(finding.kind, message, self.code.locations[at])
        return replace(moved, register=finding.register, address=finding.address, notes=notes)


def _crash_inputs(instruction: Basic, machine: Machine) -> tuple[str, tuple[int, ...]]:
    """What to call the values that made this instruction crash, and the registers that hold them."""
    cause = machine.stop.fault.cause if machine.stop and machine.stop.fault else None
    if instruction.name in ACCESSES:
        return "the address", (instruction.base,)
    if instruction.name in ("jr", "jalr"):
        return "the address", (instruction.target,)
    if instruction.name == "syscall":
        return "the value", (_syscall_input(machine.registers[V0], cause),)
    if cause is Cause.OVERFLOW:
        _, left, right = instruction.operands
        if instruction.name == "addi":  # its right operand is a constant
            return "an operand", (left,)
        return "an operand", (left, right)
    return "the address", ()


def _syscall_input(service: int, cause: Cause | None) -> int:
    """The register most likely at fault: a file's buffer, or else the first argument, or else $v0."""
    _, *arguments = effect_of_syscall(service).uses
    if cause is Cause.UNKNOWN_SYSCALL or not arguments:
        return V0
    if service in _FILE_TRANSFERS:
        return arguments[1]
    return arguments[0]
