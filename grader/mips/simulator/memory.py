"""A run's memory: a dict of the words that it has touched so far.

Keys and values are signed, like registers. Only valid, aligned addresses become keys, so translated code
needs no checks of its own: it uses the dict directly, and calls `touch` for any address that is not there.
"""

import struct

from grader.mips.engines.worker import UnsupportedError
from grader.mips.job import Cause, Job
from grader.mips.machine import PAGE_BYTES, STACK_END, STACK_START
from grader.mips.memory_map import DEVICE_REGISTERS, JUST_BELOW_STACK, is_data_address
from grader.mips.simulator.stops import ADDRESS_LOAD, ADDRESS_STORE, Crash, Trap
from grader.support.words import WORD_MASK, signed

_read_word = struct.Struct("<i").unpack_from
_LAST_STACK_WORD = STACK_END - 4


class Memory:
    """A store takes the address of its `instruction`, so that a finding can name the line."""

    def __init__(self, static_pages: dict[int, bytearray]) -> None:
        self.words: dict[int, int] = {}
        self.stored_by: dict[int, int] = {}
        """For each word that was stored to, the address of the last instruction to do so."""
        self._static_pages = static_pages
        self._stack_page = b""

    def reset(self, job: Job) -> None:
        """Leaves only the job's own words. Static data and the stack's garbage come back when touched."""
        self.words.clear()
        self.stored_by.clear()
        self._stack_page = job.stack_page
        for address, data in job.memory.items():
            addresses = range(signed(address), signed(address) + len(data), 4)
            self.words.update(zip(addresses, struct.unpack(f"<{len(addresses)}i", data), strict=True))

    def touch(self, address: int, size: int, is_store: bool) -> int:
        """Checks an access, and returns the key of the word that holds it."""
        address &= WORD_MASK
        code = ADDRESS_STORE if is_store else ADDRESS_LOAD
        if address % size:
            raise Trap(Cause.UNALIGNED_STORE if is_store else Cause.UNALIGNED_LOAD, address, code)
        if not is_data_address(address):
            if address in JUST_BELOW_STACK:
                raise Crash
            raise Trap(Cause.BAD_STORE if is_store else Cause.BAD_LOAD, address, code)
        key = signed(address & ~3)
        if key not in self.words:
            if STACK_START <= address < STACK_END:
                page: bytes | bytearray | None = self._stack_page
            elif address in DEVICE_REGISTERS:
                raise UnsupportedError(f"the memory-mapped keyboard and display (address 0x{address:08x})")
            else:
                page = self._static_pages.get(address // PAGE_BYTES)
            self.words[key] = _read_word(page, address % PAGE_BYTES & ~3)[0] if page else 0
        return key

    def _key(self, address: int, size: int, is_store: bool) -> int:
        key = address & ~3
        if key in self.words and not address % size and 0 < key < _LAST_STACK_WORD:
            return key
        return self.touch(address, size, is_store)

    def load_word(self, address: int) -> int:
        """Signed. Raises Trap for an address that is unaligned or outside the data."""
        return self.words[self.touch(address, 4, False)]

    def store_word(self, address: int, value: int, instruction: int) -> None:
        """The value must be signed already. It faults for the same addresses as `load_word`."""
        key = self.touch(address, 4, True)
        self.words[key] = value
        self.stored_by[key] = instruction

    def load_unsigned(self, address: int, size: int) -> int:
        """A byte or a half."""
        return self.words[self._key(address, size, False)] >> 8 * (address & 3) & (1 << 8 * size) - 1

    def store_part(self, address: int, size: int, value: int, instruction: int) -> None:
        """The lowest byte or half of the value. The whole word then counts as stored to."""
        key = self._key(address, size, True)
        shift = 8 * (address & 3)
        mask = (1 << 8 * size) - 1 << shift
        word = self.words[key] & ~mask | value << shift & mask
        self.words[key] = (word + 0x80000000 & WORD_MASK) - 0x80000000
        self.stored_by[key] = instruction

    # The unaligned instructions go byte by byte from their address, so a fault names that byte.
    def load_left(self, address: int, old: int) -> int:
        """`lwl`: the register `old`, with its high bytes from the address down to its word's start."""
        return self._load_bytes(old, [(address - step, 3 - step) for step in range(_remainder(address) + 1)])

    def load_right(self, address: int, old: int) -> int:
        """`lwr`: the register `old`, with its low bytes from the address up to its word's end."""
        return self._load_bytes(old, [(address + step, step % 4) for step in range(4 - _remainder(address))])

    def _load_bytes(self, word: int, sources: list[tuple[int, int]]) -> int:
        for address, position in sources:
            word = word & ~(0xFF << 8 * position) | self.load_unsigned(address, 1) << 8 * position
        return signed(word)

    def store_left(self, address: int, value: int, instruction: int) -> None:
        """`swl`: the value's high bytes go from the address down to its word's start."""
        for step in range(_remainder(address) + 1):
            self.store_part(address - step, 1, value >> 8 * (3 - step), instruction)

    def store_right(self, address: int, value: int, instruction: int) -> None:
        """`swr`: the value's low bytes go from the address up to its word's end."""
        for step in range(4 - _remainder(address)):
            self.store_part(address + step, 1, value >> 8 * (step % 4), instruction)


def _remainder(address: int) -> int:
    """Java's, which is negative in kernel space, where MARS therefore moves the wrong bytes."""
    return address & 3 if signed(address) >= 0 else -(-address & 3)
