"""Steps through one call, following every value and every frame."""

from collections.abc import Sequence

from grader.mips.assembler.forms import Basic
from grader.mips.diagnosis.effects import (
    CALLS,
    INTEGER_ACCESSES,
    LOADS,
    STORES,
    Effect,
    effect_of,
    effect_of_syscall,
)
from grader.mips.diagnosis.history import BadReturn, Breach, Doubt, Frame, Origin, Suspicion
from grader.mips.job import Job
from grader.mips.machine import A0, GP, HEAP_START, RA, RETURN_ADDRESS, SP, STACK_START, V0
from grader.mips.simulator.machine import Machine
from grader.mips.suite.signature import Signature
from grader.support.words import WORD_MASK

_AT = 1
_TEMPORARIES = (*range(A0, 16), 24, 25)
_RESULTS = (V0, V0 + 1)
_MAX_SUSPICIONS = 20


class Tracer:
    """Begins the job on the machine when it is made. After `run`, its attributes say what it saw."""

    def __init__(self, machine: Machine, job: Job, signature: Signature, preserved: Sequence[int]) -> None:
        machine.begin(job)
        self.machine = machine
        self.origins = [Origin(None, register) for register in range(32)]
        self.frame = Frame(machine.address, None, RETURN_ADDRESS, None, machine.registers[:], self.origins[:])
        self.suspicions: dict[tuple[int | None, int | None], Suspicion] = {}
        self.breaches: list[Breach] = []
        """Those of the latest return."""
        self.stack_breach: Breach | None = None
        self.bad_return: BadReturn | None = None
        self.fell_into: tuple[int, int] | None = None
        """The last instruction of one function, and the function that follows it with no jump between."""
        self.skipped: tuple[int, Frame] | None = None
        """A return that went past its own caller, and the frame that never returned."""
        self.stores: dict[int, tuple[Frame, Origin]] = {}
        """By address: who last stored there, and what."""
        self._top = job.registers[SP]
        self._preserved = frozenset(preserved)
        self._results = _RESULTS[: len(signature.results.keys() & {"v0", "v1"})]
        arguments = range(32) if signature.is_program else signature.homes.registers.values()
        given = {0, _AT, GP, SP, RA, *arguments}
        self._doubts = [None if register in given else Doubt("unset") for register in range(32)]
        self._stack: dict[int, tuple[Origin, Doubt | None]] = {}
        self._effects: dict[int, Effect] = {}

    def run(self, steps: int) -> None:
        """Stops at a return that goes astray, since whatever follows is noise."""
        machine, instructions = self.machine, self.machine.code.instructions
        while steps and not machine.stop and not self.bad_return and machine.address in instructions:
            self._step(machine.address, instructions[machine.address])
            steps -= 1

    def _step(self, at: int, instruction: Basic) -> None:
        machine, name = self.machine, instruction.name
        effect = self._effects.get(at) or self._find_effect(at, instruction)
        for register in effect.uses:
            if doubt := self._doubts[register]:
                self._suspect(doubt, register, at)
        register = address = 0
        if name in INTEGER_ACCESSES:  # before it runs, since a load can overwrite its own base
            register, offset, base = instruction.operands
            address = (machine.registers[base] + offset) & WORD_MASK & ~3

        stop = machine.advance(1)
        if stop and stop.fault and name != "jr":
            return

        has_jumped = machine.address != at + 4 or name == "jal"
        if name in STORES:
            self._store(at, register, address, is_whole=name == "sw")
        elif name in LOADS:
            self._load(at, register, address, is_whole=name == "lw")
        elif has_jumped or name not in CALLS:
            self._compute(at, effect)
        self._follow_control(at, instruction, has_jumped)

    def _find_effect(self, at: int, instruction: Basic) -> Effect:
        if instruction.name == "syscall":  # it depends on $v0, so it cannot be remembered
            return effect_of_syscall(self.machine.registers[V0])
        effect = self._effects[at] = effect_of(instruction)
        return effect

    def _follow_control(self, at: int, instruction: Basic, has_jumped: bool) -> None:
        """Opens a frame at a call and closes it at a return. Notes any other way into a function."""
        machine, name = self.machine, instruction.name
        if has_jumped and name in CALLS:
            self.frame = Frame(machine.address, at, at + 4, self.frame, machine.registers[:], self.origins[:])
        elif name == "jr":
            self._return(at, instruction.target)
        elif machine.address in machine.code.entries and machine.address != self.frame.function:
            if name == "j":
                self.frame.jumped_away = at, machine.address
            elif not has_jumped:
                self.fell_into = self.fell_into or (at, machine.address)

    def _suspect(self, doubt: Doubt, register: int, at: int) -> None:
        doubt = _first_read(doubt, register, at)
        if len(self.suspicions) < _MAX_SUSPICIONS and not self.fell_into:
            self.suspicions.setdefault((doubt.register, doubt.call or doubt.read_at), Suspicion(doubt, at))
        self._doubts[register] = None

    def _compute(self, at: int, effect: Effect) -> None:
        for register in effect.sets:
            if (source := effect.copies) is not None:
                doubt = self._doubts[source]
                origin = Origin(at, register, self.origins[source], is_copy=True)
                self._set(origin, doubt and _first_read(doubt, source, at))
            else:
                self._set(Origin(at, register, self._only_input(effect)), None)

    def _only_input(self, effect: Effect) -> Origin | None:
        """None unless the result comes from one register. $zero never counts, and $at only if it is alone."""
        only = None
        for register in effect.uses:
            if register > _AT:
                if only:
                    return None
                only = self.origins[register]
        if only is None and _AT in effect.uses:
            return self.origins[_AT]
        return only

    def _store(self, at: int, register: int, address: int, is_whole: bool) -> None:
        self.stores[address] = self.frame, self.origins[register]
        if (doubt := self._doubts[register]) and HEAP_START <= address < STACK_START:
            self._suspect(doubt, register, at)  # this is no saving: the value goes into a data structure
        doubt = self._doubts[register] if is_whole else None
        self._stack[address] = self.origins[register], doubt and _first_read(doubt, register, at)
        if self.origins[register] is self.frame.entry_origins[register] and address >= STACK_START:
            self.frame.saves.setdefault(register, (at, address))

    def _load(self, at: int, register: int, address: int, is_whole: bool) -> None:
        stored_at = self.machine.memory.stored_by.get(address)
        origin = Origin(at, register, None, False, address, stored_at)
        doubt = None
        if STACK_START <= address < self._top and stored_at is None:
            doubt = Doubt("unset-stack", None, register, at)
        elif address >= STACK_START and is_whole and self.machine.code.mnemonic_at(stored_at) == "sw":
            source, doubt = self._stack[address]
            origin = Origin(at, register, source, True, address)
        self._set(origin, doubt)

    def _set(self, origin: Origin, doubt: Doubt | None) -> None:
        register, at = origin.register, origin.at
        if register and at is not None:
            self.origins[register], self._doubts[register] = origin, doubt
            if register == SP:
                self.frame.stack_moves[at] = None
            elif register in self._preserved and not isinstance(self.frame.first_changes.get(register), int):
                self.frame.first_changes[register] = at

    def _return(self, at: int, register: int) -> None:
        frame: Frame | None = self.frame
        while frame and frame.return_address != self.machine.address:
            frame = frame.caller  # a jal that was meant as a plain jump never returns
        if frame:
            if frame is not self.frame and self.frame.call:
                self.skipped = self.skipped or (at, self.frame)
            self._leave(frame, at)
        elif register == RA:
            origin = self.origins[RA]
            if origin.loaded_from or self.machine.code.mnemonic_at(origin.at) in CALLS:
                stored_at = self.machine.memory.stored_by.get(origin.loaded_from or 0)
                self.bad_return = BadReturn(at, self.frame, origin, stored_at)

    def _leave(self, frame: Frame, at: int) -> None:
        words = self.machine.registers
        changed = sorted(
            register for register in self._preserved if words[register] != frame.entry_words[register]
        )
        self.breaches = [self._blame(frame, register, at) for register in changed]
        if frame.caller:
            self.frame = frame.caller
            self._resume_after(frame, changed)
            return
        for register in self._results:
            if (doubt := self._doubts[register]) and doubt.read_at:
                self._suspect(doubt, register, at)

    def _resume_after(self, frame: Frame, changed: list[int]) -> None:
        """Back in the caller, doubts what the call was free to change, and what it changed wrongly."""
        stale = Doubt("after-call", frame.call)
        for register in _TEMPORARIES:
            self._doubts[register] = stale
        for register in _RESULTS:
            if self.origins[register] is frame.entry_origins[register]:
                self._doubts[register] = stale
        for register in (RA, *self._preserved.difference(changed)):
            # Saving and restoring is no part of its history.
            self.origins[register] = frame.entry_origins[register]
        for breach in self.breaches:
            self.frame.first_changes.setdefault(breach.register, breach)
            self._doubts[breach.register] = Doubt(breach, frame.call)
            if breach.register == SP:
                self.stack_breach = self.stack_breach or breach

    def _blame(self, frame: Frame, register: int, at: int) -> Breach:
        first, last = frame.first_changes.get(register, at), self.origins[register]
        if isinstance(first, Breach):
            return first
        if frame.jumped_away and self.machine.registers[SP] != frame.entry_words[SP]:
            return Breach(register, frame.jumped_away[0], frame.function, "jumped")
        if register == SP:
            moves = list(frame.stack_moves) or [at]
            drift = self.machine.registers[SP] - frame.entry_words[SP]
            return Breach(SP, moves[-1], frame.function, "unbalanced", tuple(moves[:-1]), drift)
        if register not in frame.saves:
            is_restore = first == last.at and (last.loaded_from or 0) >= STACK_START
            return Breach(register, first, frame.function, "only-restored" if is_restore else "unsaved")
        saved_at, slot = frame.saves[register]
        if last.loaded_from == slot and (overwriter := self.machine.memory.stored_by[slot]) != saved_at:
            return Breach(register, overwriter, frame.function, "slot-overwritten", (saved_at,))
        if last.at and (last.loaded_from or 0) >= STACK_START:
            return Breach(register, last.at, frame.function, "wrong-slot", (saved_at,))
        return Breach(register, first, frame.function, "unrestored", (saved_at,))


def _first_read(doubt: Doubt, register: int, at: int) -> Doubt:
    return doubt if doubt.read_at else Doubt(doubt.why, doubt.call, register, at)
