"""Heap and bytes of a file that the core may hand out by itself, since stopping for Python is slow.

An offer decides nothing: it holds only what syscalls.py would surely give.
"""

import struct

from grader.mips.simulator import core_map
from grader.mips.simulator.core import Core

_HEAP, _HEAP_END = core_map.OFFERED_HEAP // 4, core_map.OFFERED_HEAP_END // 4
_TAKEN = core_map.BYTES_TAKEN // 4
_READS = struct.Struct("<6i")
"""From OFFERED_FILE to RESULT_FOR_NOTHING."""


class Offers:
    """They lie in the core's state, so a fresh run has none, and a snapshot has them all."""

    def __init__(self, core: Core) -> None:
        self._memory, self._words = core.memory, core.words

    def offer_heap(self, start: int, end: int) -> None:
        """For requests of whole words that leave the break below `end`."""
        self._words[_HEAP], self._words[_HEAP_END] = start, end

    @property
    def heap_break(self) -> int | None:
        """None while no heap is on offer."""
        return self._words[_HEAP] or None

    def offer_bytes(self, descriptor: int, data: bytes) -> None:
        """Up to MOST_BYTES_OFFERED of that file's next bytes, for reads of one byte each."""
        self._memory[core_map.OFFERED_BYTES : core_map.OFFERED_BYTES + len(data)] = data
        _READS.pack_into(self._memory, core_map.OFFERED_FILE, descriptor, 1, len(data), 0, False, 0)

    def offer_nothing(self, descriptor: int, size: int, result: int) -> None:
        """For a read at the end of a file, or of one that is not open. Many an endless loop repeats that."""
        _READS.pack_into(self._memory, core_map.OFFERED_FILE, descriptor, size, 0, 0, True, result)

    def withdraw_reads(self) -> tuple[int, int]:
        """The descriptor, and how many bytes were taken."""
        descriptor, taken = self._words[core_map.OFFERED_FILE // 4], self._words[_TAKEN]
        _READS.pack_into(self._memory, core_map.OFFERED_FILE, 0, 0, 0, 0, False, 0)
        return descriptor, taken
