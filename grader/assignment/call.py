"""Turns a case into the job that makes its call. Only the inputs go in, never an expected value."""

from dataclasses import dataclass
from functools import cache

from grader.assignment.model import Case, Conditions
from grader.engines.job import Job
from grader.layout.image import Block, Image, garbage_bytes, garbage_words
from grader.layout.scalars import Output
from grader.mips import machine

_GARBAGE_ON_HEAP = 65_536


@dataclass(frozen=True)
class Call:
    case: Case
    job: Job
    image: Image
    changeable: dict[int, int]
    """The given words that the function may change, by address."""

    def initial_word(self, address: int) -> int:
        return self.job.initial_word(address) or 0


@cache
def prepare_call(case: Case, conditions: Conditions) -> Call:
    image = Image(case.id, conditions.has_garbage)
    arguments: list[int | Block] = []
    for name, layout in case.signature.arguments.items():
        image.argument = name
        if isinstance(layout, Output):
            arguments.append(layout.reserve(case.leaves.get(name), image, name))
        else:
            arguments += layout.store(case.given[name], image, name)
    image.arrange()

    registers = garbage_words(f"{case.id}/registers", machine.REGISTER_COUNT)
    stack_page = garbage_bytes(f"{case.id}/stack", machine.PAGE_BYTES)
    if not conditions.has_garbage:
        registers, stack_page = [0] * len(registers), bytes(len(stack_page))
    for number, argument in enumerate(arguments, start=machine.A0):
        registers[number] = argument.address if isinstance(argument, Block) else argument
    registers[0] = 0
    registers[machine.GP] = machine.GLOBAL_POINTER
    registers[machine.SP] = machine.STACK_POINTER
    registers[machine.RA] = machine.RETURN_ADDRESS

    memory = {image.start: image.to_bytes()}
    if conditions.heap_is_garbage and conditions.has_garbage:
        memory[machine.HEAP_START] = garbage_bytes(f"{case.id}/heap", _GARBAGE_ON_HEAP)

    job = Job(
        entry=case.signature.name,
        registers=tuple(registers),
        memory=memory,
        stack_page=stack_page,
        files=image.files,
        limits=conditions.limits,
        heap_end=image.start,
        scratch=range(machine.STACK_START, machine.STACK_POINTER),
    )
    changeable = {
        address: image.words[(address - image.start) // 4]
        for block in image.blocks
        if block.argument in case.leaves
        for address in range(block.address, block.address + 4 * block.size, 4)
    }
    return Call(case, job, image, changeable)
