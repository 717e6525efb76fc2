"""Turns a case into the job that makes its call. Only the inputs go in, never an expected value."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.layout.image import Block, Image, Piece, garbage_bytes, garbage_words
from grader.layout.inspection import Aftermath, Inspection
from grader.layout.numbers import Number
from grader.layout.pointers import Output
from grader.layout.program import command_words
from grader.layout.raw import as_text, as_word
from grader.mips import machine
from grader.mips.job import Dump, Job
from grader.mips.suite.model import Conditions, MipsCase

_GARBAGE_ON_HEAP = 65_536


@dataclass(frozen=True)
class Call:
    """A case's job, with what the judge must know of where its arguments were put."""

    case: MipsCase
    job: Job
    image: Image
    arguments: dict[str, int] = field(default_factory=dict)
    """What each one's register or stack word holds."""
    changeable: dict[int, int] = field(default_factory=dict)
    """The given words that the function may change, by address."""
    ends: tuple[int, ...] = ()
    """Where something changeable ends inside a word. The rest of that word must stay."""

    def initial_word(self, address: int) -> int:
        """What the job put at a word's address, or 0 where it put nothing."""
        return self.job.initial_word(address) or 0

    def inspection(self, dump: Dump) -> Inspection:
        """The memory as the run left it, ready to be compared."""
        heap = range(machine.HEAP_START, dump.heap_break)
        stack = range(machine.STACK_START, machine.STACK_END)
        run = Aftermath(dump.stores, dump.files, heap, stack, "sbrk")
        return Inspection(run, self.changeable, self.initial_word, self.image)


def prepare_call(case: MipsCase, conditions: Conditions) -> Call:
    """The call is made once for a case, however many submissions it is used on."""
    if conditions not in case.prepared:
        case.prepared[conditions] = _make_call(case, conditions)
    return case.prepared[conditions]


def _make_call(case: MipsCase, conditions: Conditions) -> Call:
    if case.signature.is_program:
        return Call(case, _program_job(case, conditions), Image(case.id, machine.DATA_END))
    image, homes = Image(case.id, machine.DATA_END, conditions.has_garbage), case.signature.homes
    arguments = _lay_out(case, image)
    job = Job(
        entry=case.signature.name,
        registers=_registers(case, arguments, conditions.has_garbage),
        memory=_memory(case, arguments, image, conditions),
        stack_page=_stack_page(case, conditions.has_garbage),
        files=image.files,
        limits=conditions.limits,
        heap_end=image.start,
        # Stack arguments, and any room below them, are the function's own.
        scratch=range(machine.STACK_START, machine.STACK_POINTER + max(homes.stack.values(), default=-4) + 4),
        floats=_floats(case, arguments, conditions.has_garbage),
    )
    blocks = [block for block in image.blocks if block.argument in (*case.leaves, *case.handed_over)]
    changeable = {
        address: image.words[(address - image.start) // 4]
        for block in blocks
        for address in range(block.address, block.address + block.length, 4)
    }
    ends = tuple(block.address + block.length for block in blocks if block.length % 4)
    return Call(case, job, image, arguments, changeable, ends)


def _registers(case: MipsCase, arguments: Mapping[str, int], has_garbage: bool) -> tuple[int, ...]:
    if has_garbage:
        registers = garbage_words(f"{case.id}/registers", machine.REGISTER_COUNT)
    else:
        registers = [0] * machine.REGISTER_COUNT
    for name, number in case.signature.homes.registers.items():
        registers[number] = arguments[name]
    registers[0] = 0
    registers[machine.GP] = machine.GLOBAL_POINTER
    registers[machine.SP] = machine.STACK_POINTER
    registers[machine.RA] = machine.RETURN_ADDRESS
    return tuple(registers)


def _floats(case: MipsCase, arguments: Mapping[str, int], has_garbage: bool) -> tuple[int, ...]:
    """Empty for a function that neither takes nor returns one in a float register."""
    homes = case.signature.homes.floats
    if not homes and "f0" not in case.returns:
        return ()
    if has_garbage:
        # Half of all random floats are so near zero that a sum which starts from one would pass.
        floats = [word & 0x807FFFFF | 0x60000000 for word in garbage_words(f"{case.id}/floats", 32)]
    else:
        floats = [0] * 32
    for name, number in homes.items():
        floats[number + 1], floats[number] = divmod(arguments[name], 1 << 32)
    return tuple(floats)


def _memory(
    case: MipsCase, arguments: Mapping[str, int], image: Image, conditions: Conditions
) -> dict[int, bytes]:
    memory = {image.start: image.to_bytes()}
    if conditions.heap_is_garbage and conditions.has_garbage:
        memory[machine.HEAP_START] = garbage_bytes(f"{case.id}/heap", _GARBAGE_ON_HEAP)
    for name, offset in case.signature.homes.stack.items():
        memory[machine.STACK_POINTER + offset] = arguments[name].to_bytes(4, "little")
    return memory


def _stack_page(case: MipsCase, has_garbage: bool) -> bytes:
    if has_garbage:
        return garbage_bytes(f"{case.id}/stack", machine.PAGE_BYTES)
    return bytes(machine.PAGE_BYTES)


def _lay_out(case: MipsCase, image: Image) -> dict[str, int]:
    pieces: dict[str, Piece] = {}
    for name, layout in case.signature.arguments.items():
        image.argument = name
        if isinstance(layout, Output):
            pieces[name] = layout.reserve(case.leaves.get(name), image, name)
        elif isinstance(layout, Number):
            pieces[name] = as_word(case.given[name])
        else:
            (pieces[name],) = layout.store(case.given[name], image, name)
    image.arrange()
    return {name: _word_for(piece) for name, piece in pieces.items()}


def _word_for(piece: Piece) -> int:
    if isinstance(piece, Block):
        return piece.address
    assert isinstance(piece, int), "an argument fits in a register"
    return piece


def _program_job(case: MipsCase, conditions: Conditions) -> Job:
    """As MARS starts a program: with zeros, and with any arguments at the top of the stack."""
    registers = [0] * machine.REGISTER_COUNT
    registers[machine.GP], registers[machine.SP] = machine.GLOBAL_POINTER, machine.STACK_POINTER
    memory = {}
    if arguments := command_words(case.given["arguments"]):
        strings, addresses = b"", []
        for argument in arguments:
            strings = argument.encode() + b"\0" + strings
            addresses.append(machine.STACK_END - 3 - len(strings))
        start = addresses[-1] & ~3
        memory[start] = bytes(addresses[-1] - start) + strings + bytes(3)
        top = min(machine.STACK_POINTER, start - 4) - 4 * (len(arguments) + 1)
        memory[top] = struct.pack(f"<{len(arguments) + 2}I", len(arguments), *addresses, 0)
        registers[machine.SP], registers[machine.A0], registers[machine.A0 + 1] = top, len(arguments), top + 4
    return Job(
        case.signature.label,
        tuple(registers),
        memory,
        stdin=as_text(case.given["stdin"]).encode(),
        limits=conditions.limits,
        scratch=range(machine.EXTERN_START, machine.STACK_END),
    )
