"""A run's memory. The core asks for each page when it is first touched, and here it is given or refused."""

import struct
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from grader.mips.engines.worker import UnsupportedError
from grader.mips.job import Cause, Job, Store
from grader.mips.machine import PAGE_BYTES, STACK_END, STACK_START
from grader.mips.memory_map import DEVICE_REGISTERS, JUST_BELOW_STACK, data_region_of
from grader.mips.simulator.core import Core
from grader.mips.simulator.core_map import FRAMES, PAGE_ENTRY_BYTES, PAGE_TABLE, STORES, STORES_END, TO_SHADOW
from grader.mips.simulator.stops import ADDRESS_LOAD, ADDRESS_STORE, Crash, Trap
from grader.support.location import Location
from grader.support.words import WORD_MASK

_ENTRY = struct.Struct("<3I")
_PAIR = struct.Struct("<2I")
_BLANK = bytes(PAGE_BYTES)
_new_store = partial(tuple.__new__, Store)  # twice as quick as Store(), and a class makes a million


class MemorySnapshot(NamedTuple):
    """It has only the pages that the run has touched."""

    frames: dict[int, int]
    contents: bytes
    shadows: bytes
    stores: bytes


class Memory:
    """Addresses are unsigned. A place is where one lies in the core's own memory."""

    def __init__(self, core: Core, static_pages: Mapping[int, bytearray]) -> None:
        self._bytes, self._words = core.memory, core.words
        self._static_pages = static_pages
        self._frames: dict[int, int] = {}
        """By page, its place."""

    def reset(self, job: Job) -> None:
        """Leaves only the job's own words. Static data and the stack's garbage come back when touched."""
        self._close_pages()
        self._frames, self._job = {}, job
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

    def _place_of(self, address: int) -> int:
        page, offset = divmod(address, PAGE_BYTES)
        if page not in self._frames:
            frame = self._frames[page] = FRAMES + len(self._frames) * PAGE_BYTES
            is_stack = STACK_START <= address < STACK_END
            content = self._job.stack_page if is_stack else self._static_pages.get(page, _BLANK)
            self._bytes[frame : frame + PAGE_BYTES] = content
            self._bytes[frame + TO_SHADOW : frame + TO_SHADOW + PAGE_BYTES] = _BLANK
        return self._frames[page] + offset

    def admit(self, address: int, size: int, is_store: bool) -> int:
        """Lets the core make this access, and gives its place. Raises Stop if MARS would not allow it."""
        code = ADDRESS_STORE if is_store else ADDRESS_LOAD
        if address % size:
            raise Trap(Cause.UNALIGNED_STORE if is_store else Cause.UNALIGNED_LOAD, address, code)
        if not (region := data_region_of(address)):
            if address in JUST_BELOW_STACK:
                raise Crash
            raise Trap(Cause.BAD_STORE if is_store else Cause.BAD_LOAD, address, code)
        page = address // PAGE_BYTES
        start, end = page * PAGE_BYTES, min((page + 1) * PAGE_BYTES, region.stop)
        if start == DEVICE_REGISTERS.start:
            start, end = self._between_devices(address, start, end)
        place = self._place_of(address)
        entry = start, end - start, (place - address) & WORD_MASK
        _ENTRY.pack_into(self._bytes, PAGE_TABLE + page * PAGE_ENTRY_BYTES, *entry)
        return place

    def _between_devices(self, address: int, start: int, end: int) -> tuple[int, int]:
        """Narrows a window around the address. A device's word is plain memory only if the job gives it."""
        for device in DEVICE_REGISTERS[::4]:
            if self._job.initial_word(device) is not None:
                continue
            if device == address & ~3:
                raise UnsupportedError(f"the memory-mapped keyboard and display (address 0x{address:08x})")
            if device < address:
                start = device + 4
            else:
                end = min(end, device)
        return start, end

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

    def store_byte(self, address: int, value: int, instruction: int) -> None:
        """For a syscall. The whole word then counts as stored to by that instruction."""
        place = self._place_of_byte(address, is_store=True)
        self._bytes[place] = value & 0xFF
        shadow = (place + TO_SHADOW) // 4
        if not self._words[shadow]:
            _PAIR.pack_into(self._bytes, self._words[STORES_END // 4], address & WORD_MASK & ~3, place & ~3)
            self._words[STORES_END // 4] += _PAIR.size
        self._words[shadow] = instruction

    @property
    def pages(self) -> list[int]:
        """The start of each page that the job gave or the run has touched."""
        return [page * PAGE_BYTES for page in self._frames]

    def stores(self, locations: Mapping[int, Location], ignored: range) -> dict[int, Store]:
        """Each word that was stored to, with the location of the last instruction to store there."""
        words = self._words
        return {
            address: _new_store((words[place >> 2], locations[words[place + TO_SHADOW >> 2]]))
            for address, place in _PAIR.iter_unpack(self._bytes[STORES : words[STORES_END // 4]])
            if address not in ignored
        }

    def stored_by(self, address: int) -> int | None:
        """The last instruction to store to that word, if any has."""
        if address // PAGE_BYTES not in self._frames:
            return None
        return self._words[(self._place_of(address) + TO_SHADOW) // 4] or None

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
        self._frames, self._job = dict(snapshot.frames), job
        parts = {FRAMES: snapshot.contents, FRAMES + TO_SHADOW: snapshot.shadows, STORES: snapshot.stores}
        for place, data in parts.items():
            self._bytes[place : place + len(data)] = data
