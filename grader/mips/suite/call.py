"""Turns a case into the job that makes its call. Only the inputs go in, never an expected value."""

import struct
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.layout.image import Block, Garbage, Image, Piece
from grader.layout.inspection import Aftermath, Inspection
from grader.layout.numbers import Number
from grader.layout.pointers import Output, Pointer
from grader.layout.program import command_words
from grader.layout.raw import as_word
from grader.mips import machine
from grader.mips.assembler.assemble import Code
from grader.mips.job import Dump, Job
from grader.mips.memory_map import DEVICE_REGISTERS
from grader.mips.suite.model import Conditions, MipsCase
from grader.mips.suite.variables import place_variables, with_variables

_GARBAGE_ON_HEAP = 65_536


@dataclass(frozen=True)
class Call:
    """A case's job, with what the judge must know of where its arguments were put."""

    case: MipsCase
    job: Job
    image: Image
    arguments: dict[str, int] = field(default_factory=dict)
    """What each one's register or stack word holds, or a variable's address."""
    changeable: dict[int, int] = field(default_factory=dict)
    """The given words that the function may change, by address."""
    ends: tuple[int, ...] = ()
    """Where something changeable ends inside a word. The rest of that word must stay."""
    code: Code | None = None
    """The program that it is for, if the case has to do with that program's own data."""
    right_outcomes: deque[object] = field(default_factory=lambda: deque(maxlen=3), init=False, compare=False)
    """The latest few in which the judge has found no wrong value."""

    def initial_word(self, address: int) -> int:
        """What a word held at the start. It is 0 for the program's own data, unless the `code` is known."""
        word = self.job.initial_word(address)
        if word is None:
            return self.code.data.word(address) if self.code else 0
        return word

    def inspection(self, dump: Dump) -> Inspection:
        """The memory as the run left it, ready to be compared."""
        heap = range(machine.HEAP_START, dump.heap_break)
        stack = range(machine.STACK_START, machine.STACK_END)
        lent = []
        if self.case.borrows:
            lent = [
                range(machine.EXTERN_START, machine.HEAP_START),
                range(self.image.start, machine.DATA_END),
            ]
        run = Aftermath(dump.stores, dump.files, heap, stack, "sbrk", lent)
        return Inspection(run, self.changeable, self.initial_word, self.image)


def prepare_call(case: MipsCase, conditions: Conditions, code: Code | None = None) -> Call:
    """Most of it is made once for a case, however many submissions it is used on.

    A case with variables needs the `code`, and raises VariableError if they have no room there.
    """
    if conditions not in case.prepared:
        case.prepared[conditions] = _make_call(case, conditions)
    call = case.prepared[conditions]
    if code and (call.image.variables or case.borrows):
        return _for_program(call, code)
    return call


def _make_call(case: MipsCase, conditions: Conditions) -> Call:
    image = Image(case.id, machine.DATA_END, conditions.garbage)
    image.files |= dict(conditions.files)
    arguments = _lay_out(case, image)
    if case.signature.is_program:
        job = _program_job(case, image)
    else:
        job = _function_job(case, arguments, image, conditions)
    devices = {DEVICE_REGISTERS.start: bytes(len(DEVICE_REGISTERS))} if case.has_plain_devices else {}
    job = replace(
        job, memory={**devices, **job.memory}, files=image.files, stdin=case.stdin, limits=conditions.limits
    )
    return _with_changeable(Call(case, job, image, arguments), image.blocks)


def _with_changeable(call: Call, blocks: list[Block]) -> Call:
    """Those of the blocks that the case lets change are added to what is changeable."""
    case = call.case
    names = (*case.leaves, *case.handed_over)
    blocks = [block for block in blocks if block.argument in names and not block.is_constant]
    changeable = {
        address: call.initial_word(address)
        for block in blocks
        for address in range(block.address & ~3, block.address + block.length, 4)
    }
    ends = tuple(block.address + block.length for block in blocks if (block.address + block.length) % 4)
    return replace(call, changeable=call.changeable | changeable, ends=call.ends + ends)


def _for_program(call: Call, code: Code) -> Call:
    image = place_variables(call.case, call.image, code)
    addresses = {block.place: block.address for block in image.variables}
    job = replace(call.job, memory=with_variables(call.job.memory, call.case, image, code))
    placed = replace(call, job=job, image=image, arguments=call.arguments | addresses, code=code)
    return _with_changeable(placed, image.variables)


def _function_job(case: MipsCase, arguments: Mapping[str, int], image: Image, conditions: Conditions) -> Job:
    garbage, on_stack = conditions.garbage, case.signature.homes.stack
    return Job(
        entry=case.signature.name,
        registers=_registers(case, arguments, garbage),
        memory=_memory(case, arguments, image, conditions),
        stack_page=garbage.data(f"{case.id}/stack", machine.PAGE_BYTES),
        heap_end=image.start,
        # Stack arguments, and any room below them, are the function's own.
        scratch=range(machine.STACK_START, machine.STACK_POINTER + max(on_stack.values(), default=-4) + 4),
        floats=_floats(case, arguments, garbage),
    )


def _registers(case: MipsCase, arguments: Mapping[str, int], garbage: Garbage) -> tuple[int, ...]:
    registers = garbage.words(f"{case.id}/registers", machine.REGISTER_COUNT)
    for name, number in case.signature.homes.registers.items():
        registers[number] = arguments.get(name, registers[number])
    registers[0] = 0
    registers[machine.GP] = machine.GLOBAL_POINTER
    registers[machine.SP] = machine.STACK_POINTER
    registers[machine.RA] = machine.RETURN_ADDRESS
    return tuple(registers)


def _floats(case: MipsCase, arguments: Mapping[str, int], garbage: Garbage) -> tuple[int, ...]:
    """Empty for a function that neither takes nor returns one in a float register."""
    homes = case.signature.homes.floats
    if not homes and "f0" not in case.signature.results:
        return ()
    floats = garbage.words(f"{case.id}/floats", 32)
    if garbage is not Garbage.ZEROS:
        # Half of all random floats are so near zero that a sum which starts from one would pass.
        floats = [word & 0x807FFFFF | 0x60000000 for word in floats]
    for name, number in homes.items():
        floats[number + 1], floats[number] = divmod(arguments[name], 1 << 32)
    return tuple(floats)


def _memory(
    case: MipsCase, arguments: Mapping[str, int], image: Image, conditions: Conditions
) -> dict[int, bytes]:
    memory = {image.start: image.to_bytes()}
    if conditions.heap_is_garbage:
        memory[machine.HEAP_START] = conditions.garbage.data(f"{case.id}/heap", _GARBAGE_ON_HEAP)
    for name, offset in case.signature.homes.stack.items():
        memory[machine.STACK_POINTER + offset] = arguments[name].to_bytes(4, "little")
    return memory


def _lay_out(case: MipsCase, image: Image) -> dict[str, int]:
    pieces: dict[str, list[Piece]] = {}
    for name, layout in case.signature.arguments.items():
        image.argument = name
        if name in case.given:
            raw = case.given[name]
            pieces[name] = [as_word(raw)] if isinstance(layout, Number) else layout.store(raw, image, name)
        elif isinstance(layout, Output):
            pieces[name] = layout.reserve(layout.target.size(case.leaves.get(name)), image, name)
        elif isinstance(layout, Pointer) and name in case.blanks:
            pieces[name] = layout.reserve(case.blanks[name], image, name)
    image.arrange()
    return {name: _word_for(piece) for name, passed in pieces.items() for piece in passed}


def _word_for(piece: Piece) -> int:
    if isinstance(piece, Block):
        return piece.address
    assert isinstance(piece, int), "an argument fits in a register"
    return piece


def _program_job(case: MipsCase, image: Image) -> Job:
    """As MARS starts a program: with zeros, and with any arguments at the top of the stack."""
    registers = [0] * machine.REGISTER_COUNT
    registers[machine.GP], registers[machine.SP] = machine.GLOBAL_POINTER, machine.STACK_POINTER
    if case.signature.may_return:
        registers[machine.RA] = machine.RETURN_ADDRESS
    memory = {image.start: image.to_bytes()} if image.blocks else {}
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
        heap_end=image.start if image.blocks else machine.DATA_END,
        scratch=range(
            machine.STACK_START if case.signature.variables else machine.EXTERN_START, machine.STACK_END
        ),
    )
