"""Finds a case's variables in one program, and sets them without touching their neighbours."""

from collections.abc import Mapping

from grader.layout.image import Block, Image
from grader.mips.assembler.assemble import Code
from grader.mips.driving import DRIVERS_OWN
from grader.mips.suite.model import MipsCase
from grader.support.text import count


class VariableError(Exception):
    """The program lacks a variable, or has no room in it. The message tells a student what to write."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def memory_of(name: str, code: Code) -> range | None:
    """From a variable's label to the next. A driver's own comes before a student's of the same name."""
    return code.variables.get(DRIVERS_OWN + name, code.variables.get(name))


def place_variables(case: MipsCase, image: Image, code: Code) -> Image:
    """Raises VariableError."""
    variables = case.signature.variables
    addresses = {}
    for block in image.variables:
        fixed = variables[block.place].address
        size = variables[block.place].target.size(None)
        if fixed is None:
            addresses[block.place] = _address_of(block, size, code)
        else:
            addresses[block.place] = fixed
            if block.place not in case.watched:  # a display shows whatever lies in its memory
                _require_free(block.place, range(fixed, fixed + size), code)
    return image.with_variables_at(addresses)


def _require_free(name: str, memory: range, code: Code) -> None:
    """A label that spans all of that memory is taken for the student's own name for it."""
    for label, room in code.variables.items():
        overlaps = room.start < memory.stop and memory.start < room.stop
        if overlaps and not (room.start <= memory.start and memory.stop <= room.stop):
            place = f"the {count(len(memory), 'byte')} from 0x{memory.start:08x}"
            raise VariableError(label, f"{label} lies in {place}, which are for {name}. Leave room for that")


def _address_of(block: Block, declared_size: int, code: Code) -> int:
    """A size that is not declared goes unsaid, since it could be that of a hidden case."""
    name, room = block.place, memory_of(block.place, code)
    if room is None:
        near = [label for label in code.variables if label.lower() == name.lower()]
        advice = f". Is {near[0]} meant to be it?" if near else ""
        raise VariableError(name, f"there is no label {name} in the .data segment{advice}")
    if len(room) < block.length:
        needed = f"needs {declared_size}" if declared_size else "needs more"
        raise VariableError(
            name, f"{name} has room for {count(len(room), 'byte')}, but {needed}. Make it larger"
        )
    if room.start % min(block.alignment, 4):
        raise VariableError(name, f"{name} is not aligned. Put `.align 2` before it")
    return room.start


def with_variables(memory: Mapping[int, bytes], case: MipsCase, image: Image, code: Code) -> dict[int, bytes]:
    """A job's memory is whole words, so a variable's first and last keep whatever else they hold."""
    stretches = dict(memory)
    for block in image.variables:
        if block.place in case.watched or not block.length:
            continue
        start, end = block.address & ~3, block.address + block.length + 3 & ~3
        met = {at: data for at, data in stretches.items() if at < end and start < at + len(data)}
        low, high = min([start, *met]), max([end, *(at + len(data) for at, data in met.items())])
        merged = bytearray(high - low)
        for edge in (start, end - 4):
            _write(merged, edge - low, code.data.word(edge).to_bytes(4, "little"))
        for at in met:
            _write(merged, at - low, stretches.pop(at))
        _write(merged, block.address - low, image.variable_bytes(block))
        stretches[low] = bytes(merged)
    return stretches


def _write(target: bytearray, offset: int, data: bytes) -> None:
    target[offset : offset + len(data)] = data
