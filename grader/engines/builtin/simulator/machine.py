"""Runs jobs on one assembled program."""

import struct
from typing import Any, NoReturn

from grader.engines.builtin.assembler.assemble import Code
from grader.engines.builtin.memory_map import EXCEPTION_HANDLER, is_instruction_address
from grader.engines.builtin.simulator import stops
from grader.engines.builtin.simulator.floats import FloatUnit
from grader.engines.builtin.simulator.memory import Memory
from grader.engines.builtin.simulator.semantics import DISCARD
from grader.engines.builtin.simulator.stops import Stop, Trap
from grader.engines.builtin.simulator.syscalls import Syscalls
from grader.engines.builtin.simulator.translator import LONGEST_TRACE, Trace, Translator
from grader.engines.job import Cause, Dump, Ending, Fault, Job, Store
from grader.engines.worker import Host, UnsupportedError
from grader.mips.machine import HI, LO, REGISTER_COUNT, RETURN_ADDRESS, TEXT_START, WORD_MASK, signed

_BAD_ADDRESS, _STATUS, _CAUSE, _EXCEPTION_ADDRESS = 8, 12, 13, 14
_UNSIGNED, _SIGNED = struct.Struct(f"{REGISTER_COUNT}I"), struct.Struct(f"{REGISTER_COUNT}i")
_NOWHERE = -1


class Machine:
    """Translated code holds on to the registers and the memory, so they are reset in place."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._registers = [0] * (DISCARD + 1)
        self._memory = Memory(code.data.pages)
        self._floats = FloatUnit(self._memory)
        self._coprocessor0: dict[int, int] = {}
        self._calls: set[int] = set()
        self._namespace = self._make_namespace()
        self._translator = Translator(code, self._namespace)
        self._traces: dict[int, Trace] = {}
        self._single_steps: dict[int, Trace] = {}

    def run(self, job: Job, host: Host | None = None) -> Dump:
        self._registers[1:REGISTER_COUNT] = _SIGNED.unpack(_UNSIGNED.pack(*job.registers))[1:]
        self._memory.reset(job)
        self._floats.reset()
        self._coprocessor0.update({_BAD_ADDRESS: 0, _STATUS: 0xFF11, _CAUSE: 0, _EXCEPTION_ADDRESS: 0})
        self._calls.clear()
        syscalls = Syscalls(job, host, self._registers, self._memory, self._floats)
        self._namespace["syscall"] = syscalls.perform

        stop, left, last = self._execute(job)

        locations, words, files = self._code.locations, self._memory.words, syscalls.files
        return Dump(
            ending=stop.ending,
            location=locations.get(last),
            fault=stop.fault,
            exit_code=syscalls.exit_code,
            instructions=job.limits.instructions - left,
            registers=_UNSIGNED.unpack(_SIGNED.pack(*self._registers[:REGISTER_COUNT])),
            stores={
                key & WORD_MASK: Store(words[key] & WORD_MASK, locations[instruction])
                for key, instruction in self._memory.stored_by.items()
                if key & WORD_MASK not in job.scratch
            },
            heap_break=syscalls.heap_break & WORD_MASK,
            calls=frozenset(name for name, address in self._code.functions.items() if address in self._calls),
            stdout=bytes(files.stdout),
            stderr=bytes(files.stderr),
            first_output=locations.get(syscalls.first_output or _NOWHERE),
            files={name: bytes(content) for name, content in files.written.items()},
        )

    def _execute(self, job: Job) -> tuple[Stop, int, int]:
        """Why it stopped, how many instructions were left, and the address of the last one that ran."""
        address = TEXT_START if job.entry is None else self._code.functions[job.entry]
        left, last = job.limits.instructions, _NOWHERE
        find_trace = self._traces.get
        while True:
            try:
                while left >= LONGEST_TRACE and (trace := find_trace(address)):
                    address, left, last = trace(left)
                if stop := self._stop_before(address, left, job):
                    return stop, left, last
                # Near the limit it goes one instruction at a time, so that it stops exactly there.
                cache, longest = (
                    (self._traces, LONGEST_TRACE) if left >= LONGEST_TRACE else (self._single_steps, 1)
                )
                if address not in cache:
                    cache[address] = self._translator.compile(address, longest)
                address, left, last = cache[address](left)
            except UnsupportedError as error:
                error.location = self._code.locations[self._translator.locate(error)[0]]
                raise
            except Stop as stop:
                last, left = self._translator.locate(stop)
                if not isinstance(stop, Trap) or EXCEPTION_HANDLER not in self._code.instructions:
                    return stop.with_traceback(None), left, last
                self._enter_handler(stop, last)
                address = EXCEPTION_HANDLER

    def _stop_before(self, address: int, left: int, job: Job) -> Stop | None:
        if address == RETURN_ADDRESS and job.entry is not None:
            return Stop(Ending.RETURNED)
        if address in self._code.instructions:
            return None if left else Stop(Ending.STEP_LIMIT)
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
        registers, memory = self._registers, self._memory

        def set_product(value: int) -> int:
            registers[HI], registers[LO] = signed(value >> 32), signed(value)
            return registers[LO]

        def divide(left: int, right: int) -> None:
            if right:  # dividing by zero does nothing
                quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
                registers[HI], registers[LO] = signed(left - quotient * right), signed(quotient)

        def fault(cause: Cause, code: int) -> NoReturn:
            raise Trap(cause, 0, code)

        accesses = ("touch", "load_word", "load_unsigned", "load_left", "load_right")
        return {
            "__builtins__": {},
            "R": registers,
            "M": memory.words,
            "S": memory.stored_by,
            "C0": self._coprocessor0,
            "calls": self._calls,
            "set_product": set_product,
            "accumulator": lambda: registers[HI] << 32 | registers[LO] & WORD_MASK,
            "divide": divide,
            "overflow": lambda: fault(Cause.OVERFLOW, stops.OVERFLOW),
            "trap": lambda: fault(Cause.TRAP, stops.TRAP),
            "breakpoint_trap": lambda: fault(Cause.BREAK, stops.BREAKPOINT),
            **{
                name: getattr(memory, name) for name in (*accesses, "store_part", "store_left", "store_right")
            },
            **self._floats.namespace(),
        }
