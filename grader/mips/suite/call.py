"""Turns a case into the job that makes its call. Only the inputs go in, never an expected value."""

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
from grader.mips.memory_map import MemoryMap
from grader.mips.startup import starting_job
from grader.mips.suite.model import Conditions, MipsCase
from grader.mips.suite.variables import place_variables, with_variables
from grader.support.errors import AssignmentError

_GARBAGE_ON_HEAP = 65_536
_COMPACT_PAGE, _COMPACT_CALLERS_STACK = 0x100, 0x100


@dataclass(frozen=True)
class Call:
    """A case's job, with what the judge must know of where its arguments were put."""

    case: MipsCase
    job: Job
    image: Image
    memory_map: MemoryMap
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

    @property
    def own_stack_end(self) -> int:
        """Stack arguments, and any room below them, are the function's own."""
        return _own_stack_end(self.case, self.job.registers[machine.SP])

    def inspection(self, dump: Dump, kind: type[Inspection] = Inspection) -> Inspection:
        """The memory as the run left it, ready to be compared."""
        memory = self.memory_map
        heap = range(memory.heap_start, dump.heap_break)
        stack = range(max(memory.stack.start, heap.stop), memory.stack.stop)
        lent = []
        if self.case.borrows:
            lent = [
                range(memory.data.start, memory.heap_start),
                range(self.image.start, _room_for(memory).stop),
            ]
        run = Aftermath(dump.stores, dump.files, heap, stack, "sbrk", lent)
        return kind(run, self.changeable, self.initial_word, self.image)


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


def _room_for(memory: MemoryMap) -> range:
    """A case's values lie at the top of this. A compact memory has room only among the kernel's data."""
    return range(memory.kernel_data.start, memory.devices.start) if memory.is_compact else memory.data


def _make_call(case: MipsCase, conditions: Conditions) -> Call:
    memory = conditions.settings.memory_map
    image = Image(case.id, _room_for(memory).stop, conditions.garbage)
    if memory.is_compact:
        image.page = _COMPACT_PAGE
    image.files |= dict(conditions.files)
    arguments = _lay_out(case, image)
    if image.start < _room_for(memory).start:
        raise AssignmentError(f"the values of '{case.id}' do not fit in memory. Make them smaller")
    if case.signature.is_program:
        job = _program_job(case, image, conditions)
    else:
        job = _function_job(case, arguments, image, conditions)
    limits, screen = conditions.limits, case.signature.screen
    if case.script and not conditions.is_limit_stated:
        limits = replace(limits, instructions=case.script.usual_limit)
    job = replace(job, files=image.files, stdin=case.stdin, limits=limits, script=case.script)
    if screen:
        job = replace(job, screen=screen.addresses)
    return _with_changeable(Call(case, job, image, memory, arguments), image.blocks)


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
    garbage, memory = conditions.garbage, conditions.settings.memory_map
    own_stack = range(memory.stack.start, _own_stack_end(case, _callers_stack_pointer(memory)))
    return Job(
        entry=case.signature.name,
        registers=_registers(case, arguments, garbage, memory),
        memory=_memory(case, arguments, image, conditions),
        stack_page=garbage.data(f"{case.id}/stack", machine.PAGE_BYTES),
        heap_end=min(image.start, memory.data.stop),
        scratch=range(0) if memory.is_compact else own_stack,
        floats=_floats(case, arguments, garbage),
    )


def _callers_stack_pointer(memory: MemoryMap) -> int:
    """A compact memory's stack starts at its very top, with no room for arguments."""
    return memory.stack_pointer - (_COMPACT_CALLERS_STACK if memory.is_compact else 0)


def _own_stack_end(case: MipsCase, stack_pointer: int) -> int:
    return stack_pointer + max(case.signature.homes.stack.values(), default=-4) + 4


def _registers(
    case: MipsCase, arguments: Mapping[str, int], garbage: Garbage, memory: MemoryMap
) -> tuple[int, ...]:
    registers = garbage.words(f"{case.id}/registers", machine.REGISTER_COUNT)
    for name, number in case.signature.homes.registers.items():
        registers[number] = arguments.get(name, registers[number])
    registers[0] = 0
    registers[machine.GP] = memory.global_pointer
    registers[machine.SP] = _callers_stack_pointer(memory)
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
    memory, memory_map = {image.start: image.to_bytes()}, conditions.settings.memory_map
    stack_pointer = _callers_stack_pointer(memory_map)
    if conditions.heap_is_garbage:
        size = min(_GARBAGE_ON_HEAP, stack_pointer - memory_map.heap_start)
        memory[memory_map.heap_start] = conditions.garbage.data(f"{case.id}/heap", size)
    for name, offset in case.signature.homes.stack.items():
        memory[stack_pointer + offset] = arguments[name].to_bytes(4, "little")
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


def _program_job(case: MipsCase, image: Image, conditions: Conditions) -> Job:
    signature, memory = case.signature, conditions.settings.memory_map
    arguments = command_words(case.given["arguments"])
    job = starting_job(conditions.settings, signature.label, signature.may_return, arguments)
    if not signature.variables:
        job = replace(job, scratch=range(memory.data.start, memory.stack.stop))
    elif not memory.is_compact:
        job = replace(job, scratch=memory.stack)
    if not image.blocks:
        return job
    given = {image.start: image.to_bytes(), **job.memory}
    return replace(job, memory=given, heap_end=min(image.start, job.heap_end))
