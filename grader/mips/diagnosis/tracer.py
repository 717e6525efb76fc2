"""Reads the record of one call, following every value and every frame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.mips.assembler.forms.table import AT
from grader.mips.diagnosis.effects import CALLS, Action, Effect, Roles, effect_of_syscall, only_input
from grader.mips.diagnosis.history import (
    LONGEST_HISTORY,
    BadReturn,
    Breach,
    Doubt,
    Frame,
    Origin,
    Store,
    Suspicion,
)
from grader.mips.job import Job
from grader.mips.machine import A0, GP, RA, RETURN_ADDRESS, SP, V0
from grader.mips.simulator.machine import Machine
from grader.mips.simulator.record import Step
from grader.mips.suite.signature import Signature
from grader.support.words import signed

_TEMPORARIES = (*range(A0, 16), 24, 25)
_RESULTS = (V0, V0 + 1)
_MAX_SUSPICIONS = 20
_MOST_OPEN_CALLS, _CALLS_KEPT = 50_000, 100
"""Each takes over a kilobyte, so a run that goes that deep keeps only the innermost."""
_UNKNOWN = -1
"""Unlike any word."""
_UNSET = Doubt("unset")
_AT_THE_CALL = tuple(Origin(None, register) for register in range(32))
# Quicker to reach than an enumeration's members, in a loop that runs for every step.
_COMPUTE, _LOAD, _STORE = Action.COMPUTE, Action.LOAD, Action.STORE
_RETURN, _NOTHING = Action.RETURN, Action.NOTHING


class Tracer:
    """Begins the job on the machine when it is made. After `run`, its attributes say what it saw."""

    def __init__(
        self, machine: Machine, roles: Roles, job: Job, signature: Signature, preserved: Sequence[int]
    ) -> None:
        machine.begin(job)
        self.machine, self._roles = machine, roles
        self._words = [0, *job.registers[1:32]]
        self.origins = list(_AT_THE_CALL)
        return_address = job.registers[RA] or RETURN_ADDRESS  # SPIM's `main` has one of its own
        self.frame = Frame(machine.address, None, return_address, None, self._words[:], self.origins[:])
        self.suspicions: dict[tuple[int | None, int | None], Suspicion] = {}
        self.breaches: list[Breach] = []
        """Those of the latest return."""
        self.stack_breach: Breach | None = None
        self.bad_return: BadReturn | None = None
        self.fell_into: tuple[int, int] | None = None
        """The last instruction of one function, and the function that follows it with no jump between."""
        self.skipped: tuple[int, Frame] | None = None
        """A return that went past its own caller, and the frame that never returned."""
        self.stores: dict[int, Store] = {}
        """By a word's address, the last store to it."""
        self._open_calls = Counter([return_address])
        """By return address."""
        self._has_forgotten_calls = self._is_lost = False
        self._top = job.registers[SP]
        self._heap_start, self._stack = machine.memory.map.heap_start, machine.memory.map.likely_stack
        self._is_game = signature.is_program and bool(job.script)
        """A game commonly keeps its state in registers, which its functions share on purpose."""
        if self._is_game:
            preserved = [register for register in preserved if register == SP]
        self._preserved = sorted(preserved)
        self._watched = frozenset((SP, *preserved))
        self._results = _RESULTS[: len(signature.results.keys() & {"v0", "v1"})]
        arguments = range(32) if signature.is_program else signature.homes.registers.values()
        given = {0, AT, GP, SP, RA, *arguments}
        self._doubts = [None if register in given else _UNSET for register in range(32)]

    @property
    def has_seen_the_end(self) -> bool:
        """Then what it knows is of the state in which the machine has stopped."""
        return bool(self.machine.stop) and not self._is_lost

    def run(self, steps: int) -> None:
        """Stops at a return that goes astray, since whatever follows is noise."""
        for record in self.machine.record(steps):
            # An instruction that faults has only used its inputs. But a return has happened, wherever it led.
            stop, last = self.machine.stop, self.machine.last
            has_faulted = stop and stop.fault and last and self._roles[last].action is not _RETURN
            successors = record.successors[:-1] if has_faulted else record.successors
            self._read(zip(record, successors, strict=False))
            if self._is_lost:
                return
            if has_faulted:
                role = self._roles[last]
                service = self.machine.registers[V0]
                self._use(
                    last, effect_of_syscall(service).uses if role.action is Action.SYSCALL else role.uses
                )

    def _read(self, steps: Iterable[tuple[Step, int]]) -> None:
        """Each step comes with the address that it went on to."""
        roles, origins, doubts = self._roles, self.origins, self._doubts
        entries = self.machine.code.entries
        for (at, word, address, stored_at), following in steps:
            action, uses, register, source, name = roles[at]
            for used in uses:
                if doubts[used]:
                    self._use(at, uses)
            if action is _COMPUTE:
                self._set(Origin(at, register, origins[source] if source else None), word, None)
            elif action is _LOAD:
                self._load(Origin(at, register, None, False, address & ~3, stored_at or None), word, name)
            elif action is _STORE:
                self._store(at, register, address & ~3, is_whole=name == "sw")
            elif action is not _NOTHING:
                self._take_rarer_step(at, word, address, following)
                if self._is_lost:
                    return
            if following in entries and action is not _RETURN and following != self.frame.function:
                self._enter_without_call(at, name, following)

    def _use(self, at: int, registers: Sequence[int]) -> None:
        for register in registers:
            if doubt := self._doubts[register]:
                self._suspect(doubt, register, at)

    def _take_rarer_step(self, at: int, word: int, service: int, following: int) -> None:
        action, _, register, source, name = self._roles[at]
        if action is Action.COPY:
            doubt = self._doubts[source]
            origin = Origin(at, register, self.origins[source], is_copy=True)
            self._set(origin, word, doubt and _first_read(doubt, source, at))
        elif action is _RETURN:
            self._return(at, register, following)
        elif action is Action.SYSCALL:
            self._syscall(at, effect_of_syscall(service), word)
        elif following != at + 4 or name == "jal":
            self._set(Origin(at, register, self.origins[source] if source else None), at + 4, None)
            caller = self.frame
            self.frame = Frame(
                following, at, at + 4, caller, self._words[:], self.origins[:], caller.depth + 1
            )
            self._open_calls[at + 4] += 1
            if self.frame.depth >= _MOST_OPEN_CALLS:
                self._forget_outer_calls()

    def _forget_outer_calls(self) -> None:
        """The rest explain a crash down there. The trace ends if the run comes back up past them."""
        kept = [self.frame]
        while len(kept) < _CALLS_KEPT and kept[-1].caller:
            kept.append(kept[-1].caller)
        kept[-1].caller = None
        for depth, frame in enumerate(reversed(kept)):
            frame.depth = depth
        self._open_calls = Counter(frame.return_address for frame in kept[:-1])
        frames = set(kept)
        self.stores = {address: store for address, store in self.stores.items() if store.frame in frames}
        self._has_forgotten_calls = True

    def _enter_without_call(self, at: int, name: str, function: int) -> None:
        if name == "j":
            self.frame.jumped_away = at, function
        elif function == at + 4:
            self.fell_into = self.fell_into or (at, function)

    def _syscall(self, at: int, effect: Effect, word: int) -> None:
        """The record has only the value of $v0. Any other result counts as a change."""
        self._use(at, effect.uses)
        source = only_input(effect.uses)
        for register in effect.sets:
            origin = Origin(at, register, self.origins[source] if source else None)
            self._set(origin, word if register == V0 else _UNKNOWN, None)

    def _suspect(self, doubt: Doubt, register: int, at: int) -> None:
        doubt = _first_read(doubt, register, at)
        if len(self.suspicions) < _MAX_SUSPICIONS and not self.fell_into:
            self.suspicions.setdefault((doubt.register, doubt.call or doubt.read_at), Suspicion(doubt, at))
        self._doubts[register] = None

    def _store(self, at: int, register: int, address: int, is_whole: bool) -> None:
        frame, origin = self.frame, self.origins[register]
        if (doubt := self._doubts[register]) and self._heap_start <= address < self._stack.start:
            self._suspect(doubt, register, at)  # this is no saving: the value goes into a data structure
        doubt = self._doubts[register] if is_whole else None
        is_save = origin is frame.entry_origins[register] and address in self._stack
        if is_save:
            frame.saves.setdefault(register, (at, address))
        elif doubt:
            doubt = _first_read(doubt, register, at)
        self.stores[address] = Store(at, frame, origin, is_whole, doubt)

    def _load(self, origin: Origin, word: int, name: str) -> None:
        """A word that comes back whole from the stack is a copy, with the doubt that it had."""
        address, doubt = origin.loaded_from or 0, None
        if address in self._stack:
            store = self.stores.get(address)
            if origin.stored_at is None and address < self._top:
                doubt = Doubt("unset-stack", None, origin.register, origin.at)
            elif name == "lw" and store and store.is_whole and store.at == origin.stored_at:
                origin.source, origin.is_copy, doubt = store.value, True, store.doubt
        self._set(origin, word, doubt)

    def _set(self, origin: Origin, word: int, doubt: Doubt | None) -> None:
        register, at = origin.register, origin.at
        if not register:
            return
        if source := origin.source:
            origin.depth = source.depth + 1
            if origin.depth > LONGEST_HISTORY:  # or a counter's would grow for as long as the run lasts
                origin.source, origin.depth = replace(source, source=None, depth=0), 1
        self.origins[register], self._words[register], self._doubts[register] = origin, word, doubt
        if register in self._watched and at:
            if register == SP:
                self.frame.stack_moves[at] = None
            elif not isinstance(self.frame.first_changes.get(register), int):
                self.frame.first_changes[register] = at

    def _return(self, at: int, register: int, target: int) -> None:
        if self._open_calls[target]:
            frame = self._close_calls(target)
            if frame is not self.frame and self.frame.call:
                self.skipped = self.skipped or (at, self.frame)
            self._leave(frame, at)
        elif register == RA and self._has_forgotten_calls:
            self._is_lost = True
        elif register == RA:
            origin = self.origins[RA]
            if origin.loaded_from or self.machine.code.mnemonic_at(origin.at) in CALLS:
                self.bad_return, self._is_lost = BadReturn(at, self.frame, origin), True

    def _close_calls(self, return_address: int) -> Frame:
        """The latest that returns there. Any since then are closed too, as when a jal was meant as a jump."""
        frame = self.frame
        while frame.caller:
            self._open_calls[frame.return_address] -= 1
            if frame.return_address == return_address:
                break
            frame = frame.caller
        return frame

    def _leave(self, frame: Frame, at: int) -> None:
        words, entry_words = self._words, frame.entry_words
        changed = [register for register in self._preserved if words[register] != entry_words[register]]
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
        if not self._is_game:
            unset = [one for one in _RESULTS if self.origins[one] is frame.entry_origins[one]]
            for register in (*_TEMPORARIES, *unset):
                self._doubts[register] = stale
        for register in (RA, *self._preserved):
            # Saving and restoring is no part of its history.
            if register not in changed:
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
        if frame.jumped_away and self._words[SP] != frame.entry_words[SP]:
            return Breach(register, frame.jumped_away[0], frame.function, "jumped")
        if register == SP:
            moves = list(frame.stack_moves) or [at]
            drift = signed(self._words[SP] - frame.entry_words[SP])
            return Breach(SP, moves[-1], frame.function, "unbalanced", tuple(moves[:-1]), drift)
        if register not in frame.saves:
            is_restore = first == last.at and (last.loaded_from or 0) in self._stack
            return Breach(register, first, frame.function, "only-restored" if is_restore else "unsaved")
        saved_at, slot = frame.saves[register]
        if last.loaded_from == slot and last.stored_at and last.stored_at != saved_at:
            return Breach(register, last.stored_at, frame.function, "slot-overwritten", (saved_at,))
        if last.at and (last.loaded_from or 0) in self._stack:
            return Breach(register, last.at, frame.function, "wrong-slot", (saved_at,))
        return Breach(register, first, frame.function, "unrestored", (saved_at,))


def _first_read(doubt: Doubt, register: int, at: int) -> Doubt:
    return doubt if doubt.read_at is not None else Doubt(doubt.why, doubt.call, register, at)
