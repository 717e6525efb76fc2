"""Makes one case's trace. stepper-run.js describes what is in it."""

import struct
from functools import cached_property
from typing import Any

from grader.layout.raw import words_in
from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic
from grader.mips.diagnosis.effects import ACCESSES, CALLS, LOADS, STORES, effect_of, effect_of_syscall
from grader.mips.machine import A0, REGISTER_NAMES, REGISTER_NUMBERS, SP
from grader.mips.simulator.machine import Machine
from grader.mips.simulator.record import Step
from grader.mips.stepping.shapes import Shapes, plain_data
from grader.mips.stepping.window import LONGEST_RUN_READ, Window, window_of
from grader.mips.suite.call import Call
from grader.results.model import CaseResult, Kind
from grader.results.trace import Trace, packed_trace
from grader.support.location import Location
from grader.support.text import one_line, printable
from grader.support.words import WORD_MASK

_PRODUCT = 32
"""Stands for HI and LO, which are not shown, but through which a value can be followed."""
_TO_PRODUCT = ("mult", "multu", "div", "divu", "madd", "maddu", "msub", "msubu", "mthi", "mtlo")
_WIDTHS = {"lb": 1, "lbu": 1, "sb": 1, "lh": 2, "lhu": 2, "sh": 2}
_ODD_STORES = ("swl", "swr", "sc", "swc1", "sdc1")
_DOINGS = {
    "load": LOADS,
    "store": ("sw", "sh", "sb"),
    "call": CALLS,
    "jump": ("jr",),
    "syscall": ("syscall",),
}
_MOST_WORDS, _STACK_WORDS, _MOST_PRINTED = 4096, 256, 2000
_MOST_LABELS, _MOST_BYTES_OF_A_LABEL = 12, 256


def trace_of(machine: Machine, call: Call, result: CaseResult, focus: Location | None) -> Trace:
    """It opens at the line `focus`, if the run gets there."""
    code = machine.code
    suspect = {
        statement.address for statement in code.statements if code.locations[statement.address] == focus
    }
    is_endless = result.instructions > LONGEST_RUN_READ or any(
        found.kind is Kind.LIMIT for found in result.findings
    )
    window = window_of(machine, call.job, suspect, is_endless)
    return packed_trace(call.case.id, _Tracing(machine, call, window).content(result))


class _Tracing:
    def __init__(self, machine: Machine, call: Call, window: Window) -> None:
        self._machine, self._call, self._window, self._code = machine, call, window, machine.code
        self._rewind()
        self._steps: list[Step] = [step for record in machine.record(len(window.steps)) for step in record]
        self._last_break = machine.heap_break
        last = self._code.mnemonic_at(machine.last)
        self._faults = bool(machine.stop and machine.stop.fault) and last not in ("jr", "jalr")
        """Whether its last instruction had no effect."""

    def _rewind(self) -> None:
        self._machine.begin(self._call.job)
        self._machine.advance(self._window.steps.start)

    def content(self, result: CaseResult) -> dict[str, Any]:
        machine, code, window = self._machine, self._code, self._window
        self._rewind()
        registers, memory = [word & WORD_MASK for word in machine.registers[:32]], self._memory()
        printed = printable(machine.printed[-_MOST_PRINTED:].decode(errors="replace"))
        addresses = {at for at, *_ in self._steps} | {at for call in window.open_calls for at in call}
        numbers = {at: number for number, at in enumerate(sorted(addresses & code.instructions.keys()))}
        files = list(dict.fromkeys(code.locations[at].file for at in numbers))
        starts, signature = {statement.address for statement in code.statements}, self._call.case.signature
        return {
            "first": window.steps.start,
            "total": result.instructions,
            "focus": window.focus - window.steps.start,
            "ending": result.findings[0].message,
            "faults": self._faults,
            "function": "the program" if signature.is_program else signature.name,
            "files": list(map(one_line, files)),
            "code": [_described(code, at, files, at in starts) for at in numbers],
            "calls": [[numbers[at], numbers[entry]] for at, entry in window.open_calls if entry in numbers],
            "names": REGISTER_NAMES[:32],
            "registers": registers,
            "arguments": {home: name for name, home in signature.homes.registers.items()},
            "memory": memory,
            "printed": printed,
            "steps": self._columns(numbers),
            "others": self._other_effects(),
            **self._values(memory),
        }

    def _columns(self, numbers: dict[int, int]) -> list[list[int]]:
        """Three lists compress far better than one of triples."""
        instructions = self._code.instructions
        is_access = {at: instructions[at].name in LOADS or instructions[at].name in STORES for at in numbers}
        return [
            [numbers[at] for at, *_ in self._steps],
            [word for _, word, *_ in self._steps],
            [address if is_access[at] else 0 for at, _, address, _ in self._steps],
        ]

    def _memory(self) -> dict[int, list[int]]:
        """By its address, each stretch that a drawing could read."""
        call, memory_map = self._call, self._call.memory_map
        stack_pointer = self._machine.registers[SP] & WORD_MASK & ~3
        regions = [
            range(block.address & ~3, block.address + block.length)
            for block in (*call.image.variables, *call.image.blocks)
        ]
        regions += (range(span.start & ~3, span.stop) for span, _ in self._own_data.values())
        regions.append(range(memory_map.heap_start, self._last_break))
        regions.append(
            range(stack_pointer, min(stack_pointer + 4 * _STACK_WORDS, call.job.registers[SP] + 16))
        )
        stretches, room = {}, _MOST_WORDS
        for region in regions:
            words = min((len(region) + 3) // 4, room)
            if words and memory_map.is_data_range(region.start, 4 * words):
                stretches[region.start] = self._words_at(region.start, words)
                room -= words
        return stretches

    @cached_property
    def _own_data(self) -> dict[str, tuple[range, int]]:
        """By its label, undeclared data that these steps load or store: where it is, and an item's width."""
        instructions = self._code.instructions
        widths = {
            address: _WIDTHS.get(instructions[at].name, 4)
            for at, _, address, _ in self._steps
            if instructions[at].name in ACCESSES
        }
        found: dict[str, tuple[range, int]] = {}
        for label, span in self._code.variables.items():
            span = span[:_MOST_BYTES_OF_A_LABEL]
            used = [width for address, width in widths.items() if address in span]
            if used and not self._call.image.name_of(span.start) and len(found) < _MOST_LABELS:
                found[label] = span, max(used)
        return found

    def _words_at(self, address: int, count: int) -> list[int]:
        return list(
            struct.unpack(f"<{count}I", self._machine.memory.contents(range(address, address + 4 * count)))
        )

    def _other_effects(self) -> dict[int, dict[str, Any]]:
        """By step, for syscalls and odd stores, which the record slights. The machine must be rewound."""
        machine, effects = self._machine, {}
        for step, (at, _, address, _) in enumerate(self._steps):
            name = self._code.instructions[at].name
            if name != "syscall" and name not in _ODD_STORES:
                continue
            machine.advance(self._window.steps.start + step - machine.executed)
            printed = len(machine.printed)
            buffer, size = self._buffer(address) if name == "syscall" else (address & ~3, 8)
            machine.advance(1)
            effect: dict[str, Any] = {}
            if name == "syscall":
                uses, sets, _ = effect_of_syscall(address)
                effect = {"uses": uses, "sets": {one: machine.registers[one] & WORD_MASK for one in sets}}
                effect["printed"] = printable(
                    machine.printed[printed:][:_MOST_PRINTED].decode(errors="replace")
                )
            words = range(buffer & ~3, buffer + min(size, 4 * _STACK_WORDS), 4)
            effect["stores"] = {
                one: machine.memory.word(one) for one in words if machine.memory.stored_by(one) == at
            }
            effects[step] = effect
        return effects

    def _buffer(self, service: int) -> tuple[int, int]:
        """Where that syscall is about to put what it reads, and how much at the most."""
        first = {8: A0, 14: A0 + 1, 54: A0 + 1}.get(service)
        return (
            (self._machine.registers[first] & WORD_MASK, self._machine.registers[first + 1])
            if first
            else (0, 0)
        )

    def _values(self, memory: dict[int, list[int]]) -> dict[str, Any]:
        """The arguments and variables that lie in memory, and a result that does."""
        call, case = self._call, self._call.case
        stored = (word for at, word, *_ in self._steps if self._code.instructions[at].name in STORES)
        shapes = Shapes({*words_in(list(memory.values())), *stored})
        values = []
        for name, layout in case.signature.arguments.items():
            raw = case.given.get(name, case.leaves.get(name))
            if layout.is_in_memory and name in call.arguments and (shape := shapes.of(layout, raw)):
                values.append([name, call.arguments[name], shape])
        for name, layout in case.signature.results.items():
            if (
                layout.is_in_memory
                and name in case.returns
                and (shape := shapes.of(layout, case.returns[name]))
            ):
                values.append([f"${name}, as it is returned", self._returned(name), shape])
        values += (
            [label, span.start, plain_data(len(span), width)]
            for label, (span, width) in self._own_data.items()
        )
        return {"values": values, "notations": shapes.notations}

    def _returned(self, name: str) -> int:
        return self._machine.run(self._call.job).registers[REGISTER_NUMBERS[f"${name}"]]


def _described(code: Code, at: int, files: list[str], starts_a_line: bool) -> dict[str, Any]:
    instruction, location = code.instructions[at], code.locations[at]
    sets, uses = _registers_of(instruction)
    described: dict[str, Any] = {
        "file": files.index(location.file),
        "line": location.line,
        "sets": sets,
        "uses": uses,
    }
    name = instruction.name
    described["does"] = next((does for does, names in _DOINGS.items() if name in names), "")
    if name in _WIDTHS:
        described["width"] = _WIDTHS[name]
    if name in CALLS:
        described["following"] = at + 4
    if not starts_a_line:
        described["continues"] = True
    if at in code.labels:
        described["label"] = code.labels[at]
    return described


def _registers_of(instruction: Basic) -> tuple[int, list[int]]:
    """The one that it sets, or 0, and those from which its value comes."""
    name, (uses, sets, copies) = instruction.name, effect_of(instruction)
    if name in _TO_PRODUCT:
        return _PRODUCT, list(instruction.operands)
    if name in ("mfhi", "mflo"):
        return sets[0], [_PRODUCT]
    if name in STORES:
        return 0, [instruction.operands[0]]
    return (sets or (0,))[0], [register for register in (*uses, copies) if register]
