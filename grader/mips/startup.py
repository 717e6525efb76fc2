"""The state in which a whole program starts."""

import struct
from collections.abc import Sequence

from grader.mips.job import Job
from grader.mips.machine import A0, GP, RA, REGISTER_COUNT, RETURN_ADDRESS, SP
from grader.mips.settings import Settings


def starting_job(
    settings: Settings, label: str | None = None, is_called: bool = False, arguments: Sequence[str] = ()
) -> Job:
    """As in MARS: with zeros, and with any arguments at the top of the stack. If called, it may return."""
    memory_map, memory = settings.memory_map, {}
    registers = [0] * REGISTER_COUNT
    registers[GP], registers[SP] = memory_map.global_pointer, memory_map.stack_pointer
    if is_called or settings.main_may_return:
        registers[RA] = RETURN_ADDRESS
    if arguments:
        strings, addresses = b"", []
        for argument in arguments:
            strings = argument.encode() + b"\0" + strings
            addresses.append(memory_map.stack.stop - 3 - len(strings))
        start = addresses[-1] & ~3
        memory[start] = bytes(addresses[-1] - start) + strings + bytes(3)
        top = min(memory_map.stack_pointer, start - 4) - 4 * (len(arguments) + 1)
        memory[top] = struct.pack(f"<{len(arguments) + 2}I", len(arguments), *addresses, 0)
        registers[SP], registers[A0], registers[A0 + 1] = top, len(arguments), top + 4
    return Job(label, tuple(registers), memory, heap_end=memory_map.data.stop)
