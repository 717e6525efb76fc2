"""Reads structures out of what a run left, trusting no pointer in it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from grader.layout.image import Image
from grader.support.location import Location
from grader.support.words import signed

_LOWEST_CODE = -256


def code_in(word: int) -> int | None:
    """The small negative number that a word holds, such as the -1 that stands for no address, if it does."""
    return signed(word) if _LOWEST_CODE <= signed(word) < 0 else None


def spell_address(word: int) -> str:
    """In hexadecimal, unless it is plainly meant as a number."""
    return str(code_in(word) or f"0x{word:08x}")


class Stored(Protocol):
    """A word that the program stored."""

    @property
    def word(self) -> int:
        """Its last value, unsigned."""

    @property
    def location(self) -> Location:
        """The line that stored that."""


class Aftermath(NamedTuple):
    """What a run left behind."""

    stores: Mapping[int, Stored]
    """By address."""
    files: Mapping[str, bytes]
    """Those that it wrote."""
    heap: range
    """The addresses that it allocated."""
    stack: range
    allocator: str
    """What the program calls to get memory, for messages."""
    lent: Sequence[range] = ()
    """Memory that a pointer may reach although the run need not have changed it."""


class Problem(NamedTuple):
    """One way in which a value differs from the expected one."""

    fact: str
    location: Location | None
    address: int | None
    advice: str = ""


class Inspection:
    """Each word can be claimed once, which is how cycles, sharing and overlaps come to light, and why
    every walk ends."""

    def __init__(
        self,
        run: Aftermath,
        changeable: Mapping[int, int],
        initial: Callable[[int], int],
        image: Image,
    ) -> None:
        self.image = image
        self._problems: list[Problem] = []
        self._run = run
        self._changeable = changeable
        self._initial = initial
        self._owners: dict[int, str] = {}
        self._starts: dict[str, int] = {}

    def word(self, address: int) -> int:
        """The word at an aligned address: the last one stored, or else the one that was given."""
        if store := self._run.stores.get(address):
            return store.word
        word = self._changeable.get(address)
        return self._initial(address) if word is None else word

    def data(self, address: int, size: int) -> bytes:
        """`size` bytes as the run left them. The address need not be aligned."""
        words = range(address & ~3, address + size, 4)
        return b"".join(self.word(word).to_bytes(4, "little") for word in words)[address % 4 :][:size]

    def has_changed(self, address: int, size: int) -> bool:
        """Whether any of these bytes differs from what it was when the run began."""
        for word in range(address & ~3, address + size, 4):
            if store := self._run.stores.get(word):
                changes = (store.word ^ self._initial(word)).to_bytes(4, "little")
                if any(changes[max(address - word, 0) : address + size - word]):
                    return True
        return False

    def is_stored_to(self, address: int) -> bool:
        """Whether the run stored to any byte of the word that holds this address."""
        return address & ~3 in self._run.stores

    def file(self, name: str) -> bytes | None:
        """What the run wrote, or else what it was given. None if there is no such file."""
        return self._run.files.get(name, self.image.files.get(name))

    def report(self, fact: str, address: int | None, advice: str = "") -> None:
        """`address` is the word at fault. The line that last stored to it is the one to look at."""
        address = address and address & ~3
        store = None if address is None else self._run.stores.get(address)
        self._problems.append(Problem(fact, store.location if store else None, address, advice))

    def take_problems(self) -> list[Problem]:
        """Those reported since the last call. Claims are kept, so later values cannot share them."""
        problems, self._problems = self._problems, []
        return problems

    @property
    def has_claims(self) -> bool:
        """Whether any value has taken memory yet."""
        return bool(self._owners)

    def owner(self, address: int) -> str | None:
        """The place that has claimed this very address, if any."""
        return self._owners.get(address)

    def is_claimed(self, place: str) -> bool:
        """Whether a walk has found it."""
        return place in self._starts

    def address_of(self, place: str) -> int | None:
        """Where a walk has found it, or else where it was given."""
        given = self.image.by_place.get(place)
        return self._starts.get(place, given.address if given else None)

    def claim(self, address: int, size: int, place: str, alignment: int = 4) -> str | None:
        """Take `size` bytes for `place`, or say what is wrong with a pointer to them."""
        on_heap = address >= self._run.heap.start and address + size <= self._run.heap.stop
        if address % min(alignment, 4):
            return self._why_wild(address, size)
        is_lent = any(address in region and address + size <= region.stop for region in self._run.lent)
        if is_lent and alignment == 1:  # any number of pointers may share such a string
            return None
        for word in range(address & ~3, address + size, 4):
            if word in self._owners and alignment >= 4:
                return f"points to memory that {self._owners[word]} uses too"
            if not on_heap and not is_lent and word not in self._changeable:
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
        if code := code_in(address):
            return f"is {code}, which is a number and not an address"
        if address in self._run.stack:
            return f"points into the stack (0x{address:08x}), which is given up when a function returns"
        if address % 4 == 0 and address in self._run.heap:
            available = self._run.heap.stop - address
            return f"points to only {available} allocated bytes, where {size} are needed"
        allocator = self._run.allocator
        return f"is 0x{address:08x}, which is neither from {allocator} nor in data that this call may change"
