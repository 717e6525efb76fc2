"""The state in which a whole program starts."""

import struct
from collections.abc import Sequence

from grader.mips.dialects.choice import dialect_of
from grader.mips.job import Job
from grader.mips.machine import A0, GP, RA, REGISTER_COUNT, RETURN_ADDRESS, SP, V0
from grader.mips.settings import Settings

_PROGRAM_NAME = "main.s"
"""The same for everyone, so that what a file is called changes nothing."""


def starting_job(
    settings: Settings, label: str | None = None, is_called: bool = False, arguments: Sequence[str] = ()
) -> Job:
    """With zeros, and with any arguments at the top of the stack. If called, it may return."""
    memory_map, memory = settings.memory_map, {}
    registers = [0] * REGISTER_COUNT
    registers[GP], registers[SP] = memory_map.global_pointer, memory_map.stack_pointer
    if startup := dialect_of(settings).startup:
        arguments = [_PROGRAM_NAME, *arguments]
        registers[RA] = startup.return_address
    if is_called or settings.main_may_return:
        registers[RA] = RETURN_ADDRESS
    if arguments:
        strings, addresses = b"", []
        for argument in arguments:
            strings = argument.encode() + b"\0" + strings
            addresses.append(memory_map.stack.stop - 3 - len(strings))
        start = addresses[-1] & ~3
        memory[start] = bytes(addresses[-1] - start) + strings + bytes(3)
        top = min(memory_map.stack_pointer, start - (8 if startup else 4)) - 4 * (len(arguments) + 1)
        memory[top] = struct.pack(f"<{len(arguments) + 2}I", len(arguments), *addresses, 0)
        registers[SP], registers[A0], registers[A0 + 1] = top, len(arguments), top + 4
        if startup:  # it leaves the size of argv in $v0, and an empty environment after that
            memory[top] += bytes(4)
            registers[V0], registers[A0 + 2] = 4 * len(arguments), top + 4 * (len(arguments) + 2)
    return Job(label, tuple(registers), memory, heap_end=memory_map.data.stop)
