"""Runs jobs on one assembled program."""

import struct
from typing import Any, NoReturn

from grader.mips.assembler.assemble import Code
from grader.mips.engines.worker import Host, UnsupportedError
from grader.mips.job import Cause, Dump, Ending, Fault, Job, Store, calls_among, landmarks_among
from grader.mips.machine import HEAP_START, HI, LO, REGISTER_COUNT, RETURN_ADDRESS, TEXT_START
from grader.mips.memory_map import EXCEPTION_HANDLER, is_instruction_address
from grader.mips.simulator import stops
from grader.mips.simulator.floats import FloatUnit
from grader.mips.simulator.memory import Memory
from grader.mips.simulator.semantics import DISCARD
from grader.mips.simulator.stops import Stop, Trap
from grader.mips.simulator.syscalls import Syscalls
from grader.mips.simulator.translator import LONGEST_TRACE, Trace, Translator
from grader.support.words import WORD_MASK, signed

# The registers of coprocessor 0.
_BAD_ADDRESS = 8
_STATUS = 12
_CAUSE = 13
_EXCEPTION_ADDRESS = 14

_UNSIGNED = struct.Struct(f"{REGISTER_COUNT}I")
_SIGNED = struct.Struct(f"{REGISTER_COUNT}i")
_NOWHERE = -1


class Machine:
    """Translated code holds on to the registers and the memory, so they are reset in place."""

    def __init__(self, code: Code, heap_start: int = HEAP_START) -> None:
        self.code, self._heap_start = code, heap_start
        self.registers = [0] * (DISCARD + 1)
        self.memory = Memory(code.data.pages)
        self._floats = FloatUnit(self.memory)
        self._coprocessor0: dict[int, int] = {}
        self._visits = dict.fromkeys(code.functions.values(), 0)
        self._namespace = self._make_namespace()
        self._translator = Translator(code, self._namespace)
        self._traces: dict[int, Trace] = {}
        self._single_steps: dict[int, Trace] = {}

    def run(self, job: Job, host: Host | None = None) -> Dump:
        """From the start to the end. Without a host, the job has only its own input and files."""
        self.begin(job, host)
        self.advance(job.limits.instructions)
        return self.dump()

    def begin(self, job: Job, host: Host | None = None) -> None:
        """Forgets the last run but for its translated code, and waits before the first instruction."""
        self.registers[1:REGISTER_COUNT] = _SIGNED.unpack(_UNSIGNED.pack(*job.registers))[1:]
        self.memory.reset(job)
        self._floats.reset(job.floats)
        self._coprocessor0.update({_BAD_ADDRESS: 0, _STATUS: 0xFF11, _CAUSE: 0, _EXCEPTION_ADDRESS: 0})
        self._visits.update(dict.fromkeys(self._visits, 0))
        self._job = job
        self._syscalls = Syscalls(job, host, self.registers, self.memory, self._floats)
        self._syscalls.heap_break = self._heap_start
        self._namespace["syscall"] = self._syscalls.perform
        self.address = TEXT_START if job.entry is None else self.code.functions[job.entry]
        self.last = _NOWHERE
        self.executed = 0
        self.stop: Stop | None = None

    def advance(self, count: int, until: int | None = None) -> Stop | None:
        """Runs exactly `count` more instructions, unless the run ends first. Then it says why.

        It also pauses on reaching `until`, which must be a function's start or a call's return address.
        """
        allowed = self._job.limits.instructions - self.executed
        if count > allowed:
            count = allowed
        if until in self._traces:
            held_back = self._traces.pop(until)  # so that the quick loop ends there
            stop = self._execute(count, until)
            self._traces[until] = held_back
        else:
            stop = self._execute(count, until)
        self.stop = stop or self._stop_before(self.address)
        if not self.stop and self.executed == self._job.limits.instructions:
            self.stop = Stop(Ending.STEP_LIMIT)
        return self.stop

    def _execute(self, count: int, until: int | None) -> Stop | None:
        """The simulator's inner loop. It keeps its state in local variables, which are the quickest."""
        address, last = self.address, self.last
        left = count
        stop = None
        find_trace = self._traces.get
        while left and not stop:
            try:
                # The quick loop: from one compiled trace to the next.
                while left >= LONGEST_TRACE and (trace := find_trace(address)):
                    address, left, last = trace(left)
                if address == until or not left:
                    break
                if stop := self._stop_before(address):
                    break
                # Near the end it goes one instruction at a time, so that it stops exactly there.
                if left < LONGEST_TRACE:
                    trace = self._single_steps.get(address) or self._compile_step(address)
                else:
                    trace = self._traces[address] = self._translator.compile(address, LONGEST_TRACE)
                address, left, last = trace(left)
            except UnsupportedError as error:
                at, _ = self._translator.locate(error)
                error.location = self.code.locations[at]
                raise
            except Stop as raised:
                last, left = self._translator.locate(raised)
                address, stop = self._catch(raised.with_traceback(None), address, last)
        self.address, self.last = address, last
        self.executed += count - left
        return stop

    def _compile_step(self, address: int) -> Trace:
        step = self._single_steps[address] = self._translator.compile(address, 1)
        return step

    def _catch(self, stop: Stop, address: int, instruction: int) -> tuple[int, Stop | None]:
        """The next address, and why the run ends. It goes on if the program has a handler for this."""
        if isinstance(stop, Trap) and EXCEPTION_HANDLER in self.code.instructions:
            self._enter_handler(stop, instruction)
            return EXCEPTION_HANDLER, self._syscalls.passed_limit()
        return address, stop

    def dump(self) -> Dump:
        """While the run goes on, it is as if the function had returned here."""
        locations = self.code.locations
        words = self.memory.words
        syscalls = self._syscalls
        stop = self.stop or Stop(Ending.RETURNED)
        stored_by = {} if stop.ending is Ending.STEP_LIMIT else self.memory.stored_by
        visits = {name: self._visits[address] for name, address in self.code.functions.items()}
        return Dump(
            ending=stop.ending,
            location=locations.get(self.last),
            fault=stop.fault,
            exit_code=syscalls.exit_code,
            instructions=self.executed,
            registers=_UNSIGNED.unpack(_SIGNED.pack(*self.registers[:REGISTER_COUNT])),
            stores={
                key & WORD_MASK: Store(words[key] & WORD_MASK, locations[instruction])
                for key, instruction in stored_by.items()
                if key & WORD_MASK not in self._job.scratch
            },
            heap_break=syscalls.heap_break & WORD_MASK,
            calls=calls_among(visits),
            stdout=bytes(syscalls.files.stdout),
            stderr=bytes(syscalls.files.stderr),
            first_output=locations.get(syscalls.first_output or _NOWHERE),
            files={name: bytes(content) for name, content in syscalls.files.written.items()},
            floats=self._floats.result if self._job.floats else (),
            syscalls={service: locations[at] for service, at in syscalls.first_uses.items()},
            reads=tuple(syscalls.reads),
            landmarks=landmarks_among(visits),
        )

    def _stop_before(self, address: int) -> Stop | None:
        if address == RETURN_ADDRESS and self._job.entry is not None:
            return Stop(Ending.RETURNED)
        if address in self.code.instructions:
            return None
        if is_instruction_address(address):
            return Stop(Ending.RAN_OFF_END)
        return Stop(Ending.FAULT, Fault(Cause.BAD_JUMP, address))

    def _enter_handler(self, trap: Trap, instruction: int) -> None:
        registers = self._coprocessor0
        if trap.code is None:
            return
        registers[_CAUSE] = registers[_CAUSE] & ~0x37C | trap.code << 2
        registers[_EXCEPTION_ADDRESS] = signed(instruction)
        registers[_STATUS] |= 2
        if trap.fault and trap.code in (stops.ADDRESS_LOAD, stops.ADDRESS_STORE):
            registers[_BAD_ADDRESS] = signed(trap.fault.value)

    def _make_namespace(self) -> dict[str, Any]:
        """Everything that translated code can name."""
        registers, memory = self.registers, self.memory

        def set_product(value: int) -> int:
            registers[HI], registers[LO] = signed(value >> 32), signed(value)
            return registers[LO]

        def divide(left: int, right: int) -> None:
            if right:  # dividing by zero does nothing
                quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
                registers[HI], registers[LO] = signed(left - quotient * right), signed(quotient)

        def fault(cause: Cause, code: int) -> NoReturn:
            raise Trap(cause, 0, code)

        return {
            "__builtins__": {},
            "R": registers,
            "M": memory.words,
            "S": memory.stored_by,
            "C0": self._coprocessor0,
            "visits": self._visits,
            "set_product": set_product,
            "accumulator": lambda: registers[HI] << 32 | registers[LO] & WORD_MASK,
            "divide": divide,
            "overflow": lambda: fault(Cause.OVERFLOW, stops.OVERFLOW),
            "trap": lambda: fault(Cause.TRAP, stops.TRAP),
            "breakpoint_trap": lambda: fault(Cause.BREAK, stops.BREAKPOINT),
            "touch": memory.touch,
            "load_word": memory.load_word,
            "load_unsigned": memory.load_unsigned,
            "load_left": memory.load_left,
            "load_right": memory.load_right,
            "store_part": memory.store_part,
            "store_left": memory.store_left,
            "store_right": memory.store_right,
            **self._floats.namespace(),
        }
