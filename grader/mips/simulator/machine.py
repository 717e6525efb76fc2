"""Runs jobs on one assembled program."""

import struct
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from grader.mips.assembler.assemble import NO_MAIN, Code
from grader.mips.assembler.forms import Basic
from grader.mips.engines.worker import Host, Watcher
from grader.mips.job import Cause, Dump, Ending, Fault, Job, calls_among, landmarks_among
from grader.mips.machine import REGISTER_COUNT, RETURN_ADDRESS, V0
from grader.mips.simulator import core_map, stops
from grader.mips.simulator.core import Core
from grader.mips.simulator.core_map import IS_SET, SLOT_BYTES, TIMES_RUN, Reason, slot_for
from grader.mips.simulator.memory import FreshMemory, Memory, MemorySnapshot
from grader.mips.simulator.record import Record
from grader.mips.simulator.stops import Stop, Trap
from grader.mips.simulator.syscalls import Syscalls
from grader.mips.simulator.table import BRANCHES, slot_of
from grader.mips.simulator.timeline import Timeline
from grader.support.words import WORD_MASK

# Indexes into the core's words.
_HERE, _LAST, _LEFT, _RESUME_AT, _REASON, _ADDRESS, _SIZE, _RECORD_END = (
    getattr(core_map, name) // 4
    for name in ("HERE", "LAST", "LEFT", "RESUME_AT", "REASON", "ADDRESS", "SIZE", "RECORD_END")
)
_STEPS_BETWEEN_SIGNALS = 10_000_000
"""Python sees Ctrl-C only when the core returns."""
_FAULTS = {
    Reason.OVERFLOW: (Cause.OVERFLOW, stops.OVERFLOW),
    Reason.TRAP: (Cause.TRAP, stops.TRAP),
    Reason.BREAK: (Cause.BREAK, stops.BREAKPOINT),
    Reason.ODD_PAIR: (Cause.ODD_FLOAT_REGISTER, None),
    Reason.NO_LABEL: (Cause.NO_LABEL, None),
    Reason.UNORDERED: (Cause.UNORDERED, stops.FLOATING_POINT),
}
_DEVICE_LOADS, _DEVICE_STORES = ("lw", "lh", "lhu", "lb", "lbu"), ("sw", "sh", "sb")
_BLANK_STATE = bytes(core_map.STATE_END)
_REGISTERS = struct.Struct(f"<{REGISTER_COUNT}I")


class Snapshot(NamedTuple):
    """A moment of a run, to which its machine can go back any number of times. Patches are no part of it."""

    job: Job
    state: bytes
    counts: list[bytes]
    memory: MemorySnapshot
    syscalls: Syscalls
    pause_at: int
    stop: Stop | None


class Start(NamedTuple):
    """A job as it is before its first instruction, with the pages that it will touch already in place."""

    job: Job
    state: bytes
    memory: FreshMemory


class Machine:
    """Drives a core, and does for it all that needs the dialect's rules: memory, syscalls and exceptions."""

    def __init__(self, code: Code, heap_shift: int = 0) -> None:
        self.code, self._map = code, code.settings.memory_map
        self._dialect = dialect = code.dialect
        self._heap_start = self._map.heap_start + heap_shift
        if dialect.heap_bytes:  # or static data that reaches into the heap would not be memory
            self._heap_start = max(self._map.heap_start, code.data_end + 3 & ~3) + heap_shift
        self._core = core = Core(code.settings.delayed_branching, dialect.core_changes)
        self._words = core.words
        self.most_services: int | None = None
        """A run that needs more ends as if at its step limit."""
        self.registers = core.registers
        """Signed, and live."""
        self.memory = Memory(
            core, self._map, code.data.pages, self._heap_start if dialect.heap_bytes else None
        )
        stretches = list(_stretches(code))
        self._addresses = [address for stretch in stretches for address in stretch]
        self._counts = list(map(self._load, stretches))
        self._function_counts = {
            name: (slot_for(address) + TIMES_RUN) // 4
            for name, address in code.functions.items()
            if address in code.instructions
        }

    def _load(self, addresses: list[int]) -> memoryview:
        """Puts consecutive instructions in their slots, and gives their counts."""
        instructions = map(self.code.instructions.__getitem__, addresses)
        changes = self._dialect.core_changes
        slots = b"".join([slot_of(one.name, one.operands, changes) for one in instructions])
        start = slot_for(addresses[0])
        stretch = self._core.memory[start : start + len(slots)]
        stretch[:] = slots
        return stretch.cast("I")[TIMES_RUN // 4 :: SLOT_BYTES // 4]

    @property
    def address(self) -> int:
        """That of the next instruction."""
        return int(self._words[_HERE])

    @property
    def last(self) -> int:
        """That of the last instruction to run, or 0 if none has."""
        return int(self._words[_LAST])

    @property
    def executed(self) -> int:
        """How many instructions have run."""
        return self._pause_at - int(self._words[_LEFT])

    @property
    def timeline(self) -> Timeline:
        """That of the current run."""
        return self._syscalls.timeline

    @property
    def bytes_moved(self) -> int:
        """By the current run's syscalls."""
        return self._syscalls.bytes_moved

    @property
    def heap_break(self) -> int:
        """Where what sbrk has given in the current run ends."""
        return self._syscalls.heap_break & WORD_MASK

    @property
    def printed(self) -> bytearray:
        """The current run's standard output so far."""
        return self._syscalls.files.stdout

    def _allow(self, steps: int) -> None:
        """The core pauses after that many more."""
        self._pause_at, self._words[_LEFT] = self.executed + steps, steps

    def run(self, job: Job, host: Host | None = None, watcher: Watcher | None = None) -> Dump:
        """From the start to the end. Without a host, the job has only its own input and files."""
        self.begin(job, host, watcher)
        self.advance(job.limits.instructions)
        self._syscalls.show(self.timeline.milliseconds)
        return self.dump()

    def begin(self, job: Job, host: Host | None = None, watcher: Watcher | None = None) -> None:
        """Forgets the last run, and waits before the first instruction."""
        state, words = self._core.memory, self._words
        state[: core_map.STATE_END] = _BLANK_STATE
        _REGISTERS.pack_into(state, 0, 0, *job.registers[1:])
        if job.floats:
            struct.pack_into("<32I", state, core_map.FLOATS, *job.floats)
        words[core_map.STATUS // 4] = self._dialect.status_at_start
        words[_HERE] = self.code.start if job.entry is None else self.code.functions[job.entry]
        for counts in self._counts:
            counts[:] = memoryview(bytes(counts.nbytes)).cast("I")
        self.memory.reset(job)
        self._open(job, host, watcher)

    def keep_start(self) -> Start:
        """That of the job which has just run, for `restart`. The run is forgotten."""
        windows = self.memory.windows()
        self.begin(self._job)
        return Start(self._job, bytes(self._core.memory[: core_map.STATE_END]), self.memory.fresh(windows))

    def restart(self, start: Start) -> None:
        """As `begin`, in a tenth of the time. But the counts of instructions and calls go on."""
        self._core.memory[: core_map.STATE_END] = start.state
        self.memory.refresh(start.job, start.memory)
        self._open(start.job, None, None)

    def _open(self, job: Job, host: Host | None, watcher: Watcher | None) -> None:
        self._job = job
        self.services = 0
        """How often this run has stopped for Python, which takes far longer than an instruction."""
        self._syscalls = Syscalls(
            job, self.code.settings, self._dialect, host, watcher, self._core, self.memory, self._heap_start
        )
        self._pause_at = 0
        self.stop: Stop | None = None
        if self.address == NO_MAIN:
            self.stop = Stop(Ending.FAULT, Fault(Cause.NO_MAIN))

    def advance(self, count: int, until: int | None = None) -> Stop | None:
        """Runs `count` more instructions, but none once it is at `until`. Says why, if the run has ended."""
        if self.stop:
            return self.stop
        limit, words = self._job.limits.instructions, self._words
        end, stop = min(self.executed + count, limit), None
        pauses = self._put_pauses(until)
        try:
            while self.executed < end and not stop:
                self._allow(min(end - self.executed, _STEPS_BETWEEN_SIGNALS))
                stop = self._drive_with_devices() if self._syscalls.devices else self._drive()
                if words[_LEFT]:
                    break
        finally:
            for index, word in pauses.items():
                words[index] = word
        self.stop = stop or self._stop_before(self.address)
        if not self.stop and self.executed == limit:
            self.stop = Stop(Ending.STEP_LIMIT)
        return self.stop

    def _put_pauses(self, until: int | None) -> dict[int, int]:
        """Empties the slots at which the core must pause, and gives the words to put back."""
        addresses = {until, RETURN_ADDRESS if self._job.is_call else None}
        indexes = [slot_for(at) // 4 for at in addresses if at is not None and at in self.code.instructions]
        before = {index: self._words[index] for index in indexes}
        for index in indexes:
            self._words[index] = 0
        return before

    def _drive(self) -> Stop | None:
        """Until the core pauses, or an instruction ends the run."""
        run, words = self._core.run, self._words
        while True:
            run()
            if not (reason := words[_REASON]):
                return None
            try:
                self._serve(reason)
            except Stop as raised:
                if stop := self._catch(raised.with_traceback(None)):
                    self._count_last_instruction()
                    return stop

    def _drive_with_devices(self) -> Stop | None:
        """Only up to their next alarm. No interrupt comes between a branch and its delay slot."""
        devices = self._syscalls.devices
        assert devices
        self.services += 1
        if self._stop_before(self.address):
            return None
        if self.executed >= devices.alarm() and not self._words[core_map.DELAY // 4]:
            try:
                if code := devices.attend(self.executed):
                    self._interrupt(code)
            except Stop as stop:
                return stop.with_traceback(None)
        self._allow(min(self._words[_LEFT], max(devices.alarm() - self.executed, 1)))
        stop_or_none = self._drive()
        self.memory.guard_devices()
        return stop_or_none

    def _interrupt(self, code: int) -> None:
        if self._map.exception_handler not in self.code.instructions:
            raise Stop(Ending.FAULT, Fault(Cause.INTERRUPT))
        self._note_exception(code)
        self._words[_HERE] = self._map.exception_handler

    def _serve(self, reason: int) -> None:
        words = self._words
        self.services += 1
        if self.most_services and self.services > self.most_services:
            raise Stop(Ending.STEP_LIMIT)
        if self._syscalls.devices:  # this instruction may set their alarm
            self._allow(1)
        if reason == Reason.SYSCALL:
            words[_ADDRESS] = words[V0]  # for the record
            self._syscalls.perform(words[_HERE], self._pause_at - words[_LEFT])
            words[_RESUME_AT] = words[_HERE] + 4 + IS_SET
        elif reason in (Reason.LOAD, Reason.STORE):
            self.memory.admit(words[_ADDRESS], words[_SIZE], is_store=reason == Reason.STORE)
            if words[_ADDRESS] in self.memory.device_registers:
                self._use_device(words[_ADDRESS])
        else:
            cause, code = _FAULTS[Reason(reason)]
            raise Trap(cause, 0, code)

    def _use_device(self, address: int) -> None:
        devices, instruction = self._syscalls.devices, self.code.instructions[self.address]
        assert devices
        if instruction.name in _DEVICE_LOADS:
            devices.before_load(address, self.address, self.executed)
        elif instruction.name in _DEVICE_STORES:
            devices.before_store(address, self.registers[instruction.operands[0]], self.executed)
            self._syscalls.after_output(self.address)

    def _catch(self, stop: Stop) -> Stop | None:
        """Why the run ends. It goes on if the program has a handler for this."""
        if not isinstance(stop, Trap) or self._map.exception_handler not in self.code.instructions:
            return stop
        assert stop.fault
        codes, words = self._dialect.handler_codes, self._words
        code = codes.get(stop.fault.cause, stop.code)
        if code is None and stop.fault.cause in codes:
            return stop
        words[_RESUME_AT] = self._map.exception_handler + IS_SET
        if code is not None:
            self._note_exception(code)
        if stop.code in (stops.ADDRESS_LOAD, stops.ADDRESS_STORE):
            words[core_map.BAD_ADDRESS // 4] = stop.fault.value
        return self._syscalls.passed_limit()

    def _note_exception(self, code: int) -> None:
        words = self._words
        words[core_map.CAUSE // 4] = words[core_map.CAUSE // 4] & ~0x37C | code << 2
        words[core_map.EXCEPTION_ADDRESS // 4] = self.address
        words[core_map.STATUS // 4] |= 2

    def _count_last_instruction(self) -> None:
        """One that ends the run has run too. The machine stays at it."""
        address = self.address
        self._allow(1)
        self._words[_RESUME_AT] = address + IS_SET
        self._core.run()
        self._words[_HERE] = address

    def _stop_before(self, address: int) -> Stop | None:
        if address == RETURN_ADDRESS and self._job.is_call:
            return Stop(Ending.RETURNED)
        if address in self.code.instructions:
            return None
        if self._dialect.startup and address == self._dialect.startup.return_address:
            return Stop(Ending.EXITED)
        if self._map.is_instruction_address(address):
            return Stop(Ending.RAN_OFF_END)
        return Stop(Ending.FAULT, Fault(Cause.BAD_JUMP, address))

    def record(self, count: int) -> Iterator[Record]:
        """Advances as each stretch is asked for, so that a run of any length takes little memory."""
        end, words = self.executed + count, self._words
        while self.executed < end and not self.stop:
            words[_RECORD_END] = core_map.RECORD
            try:
                self.advance(min(end - self.executed, core_map.MOST_STEPS_RECORDED))
            finally:
                record_end, words[_RECORD_END] = words[_RECORD_END], 0
            yield Record(bytes(self._core.memory[core_map.RECORD : record_end]), self.address)

    def moves(self, count: int) -> Iterator[tuple[int, int]]:
        """From such a record, each step's instruction and the one that came next."""
        for record in self.record(count):
            yield from zip(record.addresses, record.successors, strict=True)

    def instructions_reached(self) -> int:
        """How many of the program's have run at least once."""
        return sum(len(counts) - counts.tolist().count(0) for counts in self._counts)

    def times_run(self) -> dict[int, int]:
        """By address, for the instructions that have run."""
        counts = (count for stretch in self._counts for count in stretch.tolist())
        return {address: count for address, count in zip(self._addresses, counts, strict=True) if count}

    def outcome(self) -> object:
        """After a `restart`, it is equal for two runs that end alike, and leave all but the stack alike."""
        assert self.stop
        syscalls, files = self._syscalls, self._syscalls.files
        written = tuple((name, bytes(content)) for name, content in files.written.items())
        results = (*self.registers[V0 : V0 + 2], *self._core.words[core_map.FLOATS // 4 :][:2])
        effects = bytes(files.stdout), written, tuple(syscalls.notes), syscalls.exit_code
        return self.stop.ending, results, syscalls.heap_break, effects, self.memory.checksum()

    def patch(self, address: int, instruction: Basic) -> None:
        """Runs that in place of the program's own instruction there, until it is patched again."""
        if address not in self.code.instructions:
            raise ValueError(f"there is no instruction at 0x{address:08x}")
        start = slot_for(address)
        slot = slot_of(instruction.name, instruction.operands, self._dialect.core_changes)
        self._core.memory[start : start + TIMES_RUN] = slot[:TIMES_RUN]

    def force_branch(self, is_taken: bool) -> Stop | None:
        """Runs the next instruction, which must be a branch, as if its test came out so."""
        branch = self.code.instructions.get(self.address)
        if not branch or branch.name not in BRANCHES:
            raise ValueError(f"there is no branch at 0x{self.address:08x}")
        slot = self._core.memory[slot_for(self.address) :][:TIMES_RUN]
        before = bytes(slot)
        jump = Basic("jal" if branch.name.endswith("al") else "j", branch.target)
        self.patch(self.address, jump if is_taken else Basic("nop"))
        try:
            return self.advance(1)
        finally:
            slot[:] = before

    def snapshot(self) -> Snapshot:
        """It copies only the pages that the run has touched. A host's input and output are not taken back."""
        state, counts = bytes(self._core.memory[: core_map.STATE_END]), list(map(bytes, self._counts))
        syscalls = self._syscalls.clone()
        return Snapshot(self._job, state, counts, self.memory.snapshot(), syscalls, self._pause_at, self.stop)

    def restore(self, snapshot: Snapshot) -> None:
        """It must be one of this machine's."""
        self._core.memory[: core_map.STATE_END] = snapshot.state
        for counts, before in zip(self._counts, snapshot.counts, strict=True):
            counts[:] = memoryview(before).cast("I")
        self.memory.restore(snapshot.job, snapshot.memory)
        self._job, self._syscalls = snapshot.job, snapshot.syscalls.clone()
        self._pause_at, self.stop = snapshot.pause_at, snapshot.stop

    def dump(self) -> Dump:
        """While the run goes on, it is as if the function had returned here."""
        locations, syscalls = self.code.locations, self._syscalls
        stop = self.stop or Stop(Ending.RETURNED)
        stores = {} if stop.ending is Ending.STEP_LIMIT else self.memory.stores(locations, self._job.scratch)
        visits = {name: self._words[index] for name, index in self._function_counts.items()}
        return Dump(
            ending=stop.ending,
            location=locations.get(self.last),
            fault=stop.fault,
            exit_code=syscalls.exit_code,
            instructions=self.executed,
            registers=_REGISTERS.unpack_from(self._core.memory),
            stores=stores,
            heap_break=syscalls.heap_break & WORD_MASK,
            calls=calls_among(visits),
            stdout=bytes(syscalls.files.stdout),
            stderr=bytes(syscalls.files.stderr),
            first_output=None if syscalls.first_output is None else locations[syscalls.first_output],
            files={name: bytes(content) for name, content in syscalls.files.written.items()},
            floats=struct.unpack_from("<2I", self._core.memory, core_map.FLOATS) if self._job.floats else (),
            syscalls={service: locations[at] for service, at in syscalls.first_uses.items()},
            reads=tuple(syscalls.reads),
            landmarks=landmarks_among(visits),
            notes=tuple(syscalls.notes),
            frames=syscalls.timeline.frames,
        )


def _stretches(code: Code) -> Iterator[list[int]]:
    """The addresses of each run of instructions without a gap."""
    numbered = enumerate(sorted(code.instructions))
    for _, stretch in groupby(numbered, lambda pair: pair[1] - 4 * pair[0]):
        yield [address for _, address in stretch]
