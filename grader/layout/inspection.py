"""Reads structures out of a dump, trusting no pointer in it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from grader.layout.image import Image
from grader.mips.job import Dump, Location
from grader.mips.machine import HEAP_START, STACK_END, STACK_START


class Problem(NamedTuple):
    message: str
    location: Location | None
    address: int | None


class Inspection:
    """Each word can be claimed once, which is how cycles, sharing and overlaps come to light, and why
    every walk ends."""

    def __init__(
        self,
        dump: Dump,
        changeable: Mapping[int, int],
        initial: Callable[[int], int],
        image: Image | None = None,
    ) -> None:
        self.image = image or Image("")
        self._problems: list[Problem] = []
        self._dump = dump
        self._changeable = changeable
        self._initial = initial
        self._owners: dict[int, str] = {}
        self._starts: dict[str, int] = {}

    def word(self, address: int) -> int:
        if store := self._dump.stores.get(address):
            return store.word
        word = self._changeable.get(address)
        return self._initial(address) if word is None else word

    def data(self, address: int, size: int) -> bytes:
        words = range(address & ~3, address + size, 4)
        return b"".join(self.word(word).to_bytes(4, "little") for word in words)[address % 4 :][:size]

    def is_stored_to(self, address: int) -> bool:
        return address & ~3 in self._dump.stores

    def file(self, name: str) -> bytes | None:
        return self._dump.files.get(name, self.image.files.get(name))

    def report(self, message: str, address: int | None) -> None:
        """`address` is the word at fault. The line that last stored to it is the one to look at."""
        address = address and address & ~3
        store = None if address is None else self._dump.stores.get(address)
        self._problems.append(Problem(message, store.location if store else None, address))

    def take_problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems

    @property
    def has_claims(self) -> bool:
        return bool(self._owners)

    def owner(self, address: int) -> str | None:
        return self._owners.get(address)

    def address_of(self, place: str) -> int | None:
        """Where a walk has found it, or else where it was given."""
        given = self.image.by_place.get(place)
        return self._starts.get(place, given.address if given else None)

    def claim(self, address: int, size: int, place: str, alignment: int = 4) -> str | None:
        """Take `size` bytes for `place`, or say what is wrong with a pointer to them."""
        on_heap = address >= HEAP_START and address + size <= self._dump.heap_break
        if address % min(alignment, 4):
            return self._why_wild(address, size)
        for word in range(address & ~3, address + size, 4):
            if word in self._owners and alignment >= 4:
                return f"points to memory that {self._owners[word]} uses too"
            if not on_heap and word not in self._changeable:
                return self._why_wild(address, size)
        # Two strings may share a word, so they are told apart by where they start.
        if address in self._owners and size:
            return f"points to memory that {self._owners[address]} uses too"
        self._starts.setdefault(place, address)
        for word in range(address, address + size, 4):
            self._owners[word] = place
        return None

    def _why_wild(self, address: int, size: int) -> str:
        if address == 0:
            return "is null"
        if STACK_START <= address < STACK_END:
            return f"points into the stack (0x{address:08x}), which is given up when a function returns"
        if address % 4 == 0 and HEAP_START <= address < self._dump.heap_break:
            available = self._dump.heap_break - address
            return f"points to only {available} allocated bytes, where {size} are needed"
        return f"is 0x{address:08x}, which is neither from sbrk nor in data that this call may change"
