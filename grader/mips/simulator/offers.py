"""Heap and bytes of a file that the core may hand out by itself, since stopping for Python is slow.

An offer decides nothing: it holds only what syscalls.py would surely give.
"""

from grader.mips.simulator import core_map
from grader.mips.simulator.core import Core

_HEAP, _HEAP_END = core_map.OFFERED_HEAP // 4, core_map.OFFERED_HEAP_END // 4
_FILE, _OFFERED, _TAKEN = core_map.OFFERED_FILE // 4, core_map.BYTES_OFFERED // 4, core_map.BYTES_TAKEN // 4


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
        self._words[_FILE], self._words[_OFFERED] = descriptor, len(data)

    def withdraw_bytes(self) -> tuple[int, int]:
        """The descriptor, and how many bytes were taken."""
        words = self._words
        taken, words[_OFFERED], words[_TAKEN] = words[_TAKEN], 0, 0
        return words[_FILE], taken
