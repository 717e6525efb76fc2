"""A run's memory. The core asks for each page when it is first touched, and here it is given or refused."""

import struct
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from grader.mips.job import Cause, Job, Store
from grader.mips.machine import PAGE_BYTES
from grader.mips.memory_map import DEFAULT, MemoryMap
from grader.mips.simulator.core import Core
from grader.mips.simulator.core_map import (
    FRAMES,
    IS_SET,
    PAGE_ENTRY_BYTES,
    PAGE_TABLE,
    STORES,
    STORES_END,
    TO_SHADOW,
)
from grader.mips.simulator.offers import Offers
from grader.mips.simulator.stops import ADDRESS_LOAD, ADDRESS_STORE, Crash, Trap
from grader.support.location import Location
from grader.support.words import WORD_MASK

_ENTRY = struct.Struct("<3I")
_PAIR = struct.Struct("<2I")
_MOST_PAGES_READY = 24
_BLANK = bytes(PAGE_BYTES)
_JUST_BELOW_STACK = range(DEFAULT.stack.start - 3, DEFAULT.stack.start)
_new_store = partial(tuple.__new__, Store)  # twice as quick as Store(), and a class makes a million


class MemorySnapshot(NamedTuple):
    """It has only the pages that the run has touched."""

    frames: dict[int, int]
    contents: bytes
    shadows: bytes
    stores: bytes


class FreshMemory(NamedTuple):
    """A job's memory before it runs. The stack's pages come first."""

    frames: dict[int, int]
    contents: bytes
    blank: bytes
    windows: list[tuple[int, bytes]]
    """Entries of the page table, each with its place."""
    stack_end: int


class Memory:
    """Addresses are unsigned. A place is where one lies in the core's own memory."""

    def __init__(
        self,
        core: Core,
        memory_map: MemoryMap,
        static_pages: Mapping[int, bytearray],
        guarded_heap: int | None,
    ) -> None:
        self._bytes, self._words = core.memory, core.words
        self.map, self._static_pages = memory_map, static_pages
        self._frames: dict[int, int] = {}
        """By page, its place."""
        self._fresh: FreshMemory | None = None
        """That of the last `refresh`, whose windows are still open."""
        self._offers = Offers(core)
        self._guarded_heap = guarded_heap
        """Where the heap starts, if only what sbrk has given of it is memory."""

    def reset(self, job: Job) -> None:
        """Leaves only the job's own words. Static data and the stack's garbage come back when touched."""
        self._close_pages()
        self._frames, self._job, self._fresh = {}, job, None
        self._words[STORES_END // 4] = STORES
        for address, data in job.memory.items():
            while data:
                room = PAGE_BYTES - address % PAGE_BYTES
                piece, data = data[:room], data[room:]
                place = self._place_of(address)
                self._bytes[place : place + len(piece)] = piece
                address += room

    def _close_pages(self) -> None:
        for page in self._frames:
            _ENTRY.pack_into(self._bytes, PAGE_TABLE + page * PAGE_ENTRY_BYTES, 0, 0, 0)

    @property
    def device_registers(self) -> range:
        """Those of the keyboard and the display. It is empty for a job that has none."""
        script, start = self._job.script, self.map.devices.start
        return range(start, start + 16) if script and script.keys is not None else range(0)

    def guard_devices(self) -> None:
        """Makes the core ask again, after it has been admitted to their registers."""
        if self.device_registers:
            page = self.map.devices.start // PAGE_BYTES
            _ENTRY.pack_into(self._bytes, PAGE_TABLE + page * PAGE_ENTRY_BYTES, 0, 0, 0)

    def _place_of(self, address: int) -> int:
        page, offset = divmod(address, PAGE_BYTES)
        if page not in self._frames:
            frame = self._frames[page] = FRAMES + len(self._frames) * PAGE_BYTES
            is_stack = address in DEFAULT.stack
            content = self._job.stack_page if is_stack else self._static_pages.get(page, _BLANK)
            self._bytes[frame : frame + PAGE_BYTES] = content
            self._bytes[frame + TO_SHADOW : frame + TO_SHADOW + PAGE_BYTES] = _BLANK
        return self._frames[page] + offset

    def admit(self, address: int, size: int, is_store: bool) -> int:
        """Lets the core make this access, and gives its place. Raises Stop if MARS would not allow it."""
        code = ADDRESS_STORE if is_store else ADDRESS_LOAD
        if address % size:
            raise Trap(Cause.UNALIGNED_STORE if is_store else Cause.UNALIGNED_LOAD, address, code)
        if not (region := self._region_of(address)):
            if address in _JUST_BELOW_STACK and self.map == DEFAULT:
                raise Crash
            raise Trap(Cause.BAD_STORE if is_store else Cause.BAD_LOAD, address, code)
        page = address // PAGE_BYTES
        start, end = max(page * PAGE_BYTES, region.start), min((page + 1) * PAGE_BYTES, region.stop)
        if start == self.map.devices.start and address >= self.device_registers.stop:
            start = max(start, self.device_registers.stop)
        place = self._place_of(address)
        entry = start, end - start, (place - address) & WORD_MASK
        _ENTRY.pack_into(self._bytes, PAGE_TABLE + page * PAGE_ENTRY_BYTES, *entry)
        return place

    def _region_of(self, address: int) -> range | None:
        region = self.map.region_of(address)
        if not self._guarded_heap or region != self.map.data:
            return region
        gap = range(self._offers.heap_break or self._guarded_heap, self._job.heap_end)
        if address < gap.start:
            return range(self.map.data.start, gap.start)
        return range(gap.stop, self.map.data.stop) if address >= gap.stop else None

    def _place_of_byte(self, address: int, is_store: bool) -> int:
        address &= WORD_MASK
        start, size, distance = _ENTRY.unpack_from(
            self._bytes, PAGE_TABLE + address // PAGE_BYTES * PAGE_ENTRY_BYTES
        )
        if 0 <= address - start < size:
            return int(address + distance) & WORD_MASK
        return self.admit(address, 1, is_store)

    def load_byte(self, address: int) -> int:
        """For a syscall. It faults as `lbu` does."""
        return self._bytes[self._place_of_byte(address, is_store=False)]

    def load_bytes(self, address: int, size: int) -> Iterator[bytes]:
        """For a syscall, a piece at a time. It faults where a `load_byte` for each would."""
        end = address + size
        while address < end:
            place, here = self._place_of_byte(address, is_store=False), address & WORD_MASK
            entry = PAGE_TABLE + here // PAGE_BYTES * PAGE_ENTRY_BYTES
            start, length, _ = _ENTRY.unpack_from(self._bytes, entry)
            taken = min(end - address, start + length - here)
            yield bytes(self._bytes[place : place + taken])
            address += taken

    def store_byte(self, address: int, value: int, instruction: int) -> None:
        """For a syscall. The whole word then counts as stored to by that instruction."""
        place = self._place_of_byte(address, is_store=True)
        self._bytes[place] = value & 0xFF
        shadow = (place + TO_SHADOW) // 4
        if not self._words[shadow]:
            _PAIR.pack_into(self._bytes, self._words[STORES_END // 4], address & WORD_MASK & ~3, place & ~3)
            self._words[STORES_END // 4] += _PAIR.size
        self._words[shadow] = instruction + IS_SET

    def word(self, address: int) -> int:
        """For a device. The address must be valid."""
        return int(self._words[self._place_of(address) // 4])

    def set_word(self, address: int, word: int) -> None:
        """For a device, so it does not count as a store."""
        self._words[self._place_of(address) // 4] = word

    def contents(self, addresses: range) -> bytes:
        """All of them must be valid."""
        pieces, address = [], addresses.start
        while address < addresses.stop:
            size = min(PAGE_BYTES - address % PAGE_BYTES, addresses.stop - address)
            place = self._place_of(address)
            pieces.append(self._bytes[place : place + size])
            address += size
        return b"".join(pieces)

    @property
    def pages(self) -> list[int]:
        """The start of each page that the job gave or the run has touched."""
        return [page * PAGE_BYTES for page in self._frames]

    @property
    def page_count(self) -> int:
        """How many of those there are."""
        return len(self._frames)

    @property
    def store_count(self) -> int:
        """How many words have been stored to."""
        return int(self._words[STORES_END // 4] - STORES) // _PAIR.size

    def stores(self, locations: Mapping[int, Location], ignored: range) -> dict[int, Store]:
        """Each word that was stored to, with the location of the last instruction to store there."""
        words = self._words
        return {
            address: _new_store((words[place >> 2], locations[words[place + TO_SHADOW >> 2] - IS_SET]))
            for address, place in _PAIR.iter_unpack(self._bytes[STORES : words[STORES_END // 4]])
            if address not in ignored
        }

    def stored_by(self, address: int) -> int | None:
        """The last instruction to store to that word, if any has."""
        if address // PAGE_BYTES not in self._frames:
            return None
        shadow = self._words[(self._place_of(address) + TO_SHADOW) // 4]
        return shadow - IS_SET if shadow else None

    def windows(self) -> dict[int, tuple[int, int]]:
        """By page, the start and the size of what the run has been let into. Only the first few are given."""
        if self._guarded_heap or self._job.script:  # what is allowed changes as the run goes on
            return {}
        pages = list(self._frames)[:_MOST_PAGES_READY]
        return {page: _PAIR.unpack_from(self._bytes, PAGE_TABLE + page * PAGE_ENTRY_BYTES) for page in pages}

    def fresh(self, windows: Mapping[int, tuple[int, int]]) -> FreshMemory:
        """For a memory that has just been reset, so that a run need not ask for those windows again."""
        pages = sorted({*self._frames, *windows}, key=lambda page: page * PAGE_BYTES not in DEFAULT.stack)
        contents = b"".join(
            self.contents(range(page * PAGE_BYTES, (page + 1) * PAGE_BYTES)) for page in pages
        )
        frames = {page: FRAMES + index * PAGE_BYTES for index, page in enumerate(pages)}
        entries = [
            (
                PAGE_TABLE + page * PAGE_ENTRY_BYTES,
                _ENTRY.pack(*window, frames[page] - page * PAGE_BYTES & WORD_MASK),
            )
            for page, window in windows.items()
        ]
        stack_end = FRAMES + PAGE_BYTES * sum(page * PAGE_BYTES in DEFAULT.stack for page in pages)
        return FreshMemory(frames, contents, bytes(len(contents)), entries, stack_end)

    def refresh(self, job: Job, fresh: FreshMemory) -> None:
        """As `reset`. The end of the list of stores is part of the core's state, and not of this."""
        if fresh is not self._fresh or len(self._frames) > len(fresh.frames) or not fresh.windows:
            self._close_pages()
            self._frames, self._job, self._fresh = dict(fresh.frames), job, fresh
            for place, entry in fresh.windows:
                self._bytes[place : place + len(entry)] = entry
        self._bytes[FRAMES : FRAMES + len(fresh.contents)] = fresh.contents
        self._bytes[FRAMES + TO_SHADOW : FRAMES + TO_SHADOW + len(fresh.blank)] = fresh.blank

    def reader_of(self, addresses: Sequence[int]) -> Callable[[], object] | None:
        """It gives those words quickly, after any `refresh` from the same memory. None if it could not."""
        frames = self._fresh.frames if self._fresh else {}
        if not addresses or any(address // PAGE_BYTES not in frames for address in addresses):
            return None
        return partial(itemgetter(*(self._place_of(address) // 4 for address in addresses)), self._words)

    def checksum(self) -> int:
        """After a `refresh`, of all but the stack."""
        assert self._fresh
        return zlib.crc32(self._bytes[self._fresh.stack_end : FRAMES + len(self._frames) * PAGE_BYTES])

    def snapshot(self) -> MemorySnapshot:
        """The end of the list of stores is part of the core's state, and not of this."""
        end = FRAMES + len(self._frames) * PAGE_BYTES
        return MemorySnapshot(
            dict(self._frames),
            bytes(self._bytes[FRAMES:end]),
            bytes(self._bytes[FRAMES + TO_SHADOW : end + TO_SHADOW]),
            bytes(self._bytes[STORES : self._words[STORES_END // 4]]),
        )

    def restore(self, job: Job, snapshot: MemorySnapshot) -> None:
        """The core asks for each page again, and finds it as it was."""
        self._close_pages()
        self._frames, self._job, self._fresh = dict(snapshot.frames), job, None
        parts = {FRAMES: snapshot.contents, FRAMES + TO_SHADOW: snapshot.shadows, STORES: snapshot.stores}
        for place, data in parts.items():
            self._bytes[place : place + len(data)] = data
