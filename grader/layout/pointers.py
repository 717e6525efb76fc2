"""Addresses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Spot, Type, Written, draw_value
from grader.layout.image import Block, Image, Piece
from grader.layout.inspection import Inspection, spell_address
from grader.layout.numbers import Number
from grader.layout.raw import Broken, Raw, as_fields, as_text, as_word
from grader.results.drawing import Cell, Drawing

NULL = Drawing.row(Cell("null"))


def inspect_null(memory: Inspection, word: int, holder: int | None, place: str) -> Broken | None:
    """The raw value of a pointer that should be null. Any other address is reported, and not followed."""
    if not word:
        return None
    memory.report(f"expected {place} to be null, not {spell_address(word)}", holder)
    return Broken("not null")


class Pointer(Scalar):
    """The address of a value. The reference sees the value itself, and changes it in place.

    :param target: The type of the value.
    :param nullable: Whether it may be null, which a case writes as `null` and the reference sees as None.
    :param constant: Whether the value must stay as it is, even inside an argument that changes.

    Example::

        Pointer(String(), nullable=True)
    """

    is_in_memory = True
    nullable = constant = False

    def __init__(self, target: Type, nullable: bool = False, constant: bool = False) -> None:
        if not isinstance(target, Type):
            raise TypeError(f"a Pointer needs a type such as Word(), not {target!r}")
        self.target, self.nullable, self.constant = target, nullable, constant

    def parse(self, written: Written, folder: Path) -> Any:
        """As the target is written, or `null` if it is nullable."""
        return None if self.nullable and written == "null" else self.target.parse(written, folder)

    def empty(self) -> Any:
        """Null if it is nullable, or else an empty target."""
        return None if self.nullable else self.target.empty()

    def has_room(self, given: Raw, changed: Raw) -> bool:
        """Whether the target's block can hold the changed value."""
        return given == changed or self.target.has_room(given, changed)

    def encode(self, value: Any) -> Raw:
        """The target's raw value, or None for null. An address is never part of a raw value."""
        return None if self.nullable and value is None else self.target.encode(value)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The target gets a block of its own."""
        if self.nullable and raw is None:
            return [0]
        target = self.target
        pieces = target.store(raw, image, place)
        block = image.add(place, target.field_at, pieces, target.size(raw), target.alignment)
        block.is_constant = self.constant
        return [block]

    def reserve(self, size: int, image: Image, place: str) -> list[Piece]:
        """Like `store`, for a buffer that no case gives: a block of `size` bytes of garbage."""
        return [image.add(place, self.target.field_at, (), size, self.target.alignment)]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """The target is read only if its memory can be claimed. Otherwise the value is Broken."""
        if self.nullable and expected is None:
            return inspect_null(memory, word, holder, place)
        if problem := memory.claim(word, self.target.size(expected), place, self.target.alignment):
            memory.report(f"{place} {problem}", holder)
            return Broken("bad pointer")
        return self.target.inspect(memory, word, expected, place)

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        """The argument itself stands for its start. Any other place is for the target to find."""
        return Spot(place, 0, place) if wanted is value else self.target.locate(value, wanted, place)

    def draw(self, raw: Raw) -> Drawing:
        """The target's drawing, or `null`."""
        return NULL if self.nullable and raw is None else draw_value(self.target, raw)


class Output(Pointer):
    """The address of garbage, exactly large enough for the value that the function must put there.

    Cases do not give it. The reference gets a container that holds GARBAGE; if it leaves that as it is,
    then the memory must not change.

    :param target: The type of the value. It cannot be a number, which no reference could change in place.
    :param nullable: As for a Pointer.

    Example::

        Output(Array(Word(), 1))  # the reference sets item 0
    """

    def __init__(self, target: Type, nullable: bool = False) -> None:
        if isinstance(target, Number):
            raise TypeError("a reference cannot fill in a number. Use Output(Array(Word(), 1)), and set [0]")
        if isinstance(target, Type) and not target.can_be_garbage:
            raise TypeError("a Bitmap holds no garbage. Use a Variable, or a Pointer that each case gives")
        super().__init__(target, nullable)


class Variable(Pointer):
    """One of the program's own variables, found by its label. It is listed among the arguments.

    It is set before the run, but is not passed. The reference sees the value, as for a Pointer. One that
    is under `changes`, and that a case does not give, is like an Output.

    :param target: The type of the value.
    :param address: Where it is, if that is a fixed address and not the label of that name.

    Example::

        Function(bump, {"counter": Variable(Array(Word(), 1))})
    """

    is_passed = False

    def __init__(self, target: Type, address: int | None = None) -> None:
        super().__init__(target)
        self.address = address

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Its own bytes have no address until the program is known."""
        image.add_variable(self._block(self.target.store(raw, image, place), self.target.size(raw), place))
        return []

    def reserve(self, size: int, image: Image, place: str) -> list[Piece]:
        """Fill it with garbage."""
        image.add_variable(self._block((), size, place))
        return []

    def _block(self, pieces: Sequence[Piece], size: int, place: str) -> Block:
        return Block(place, place, self.target.field_at, size, pieces, 0, self.target.alignment)


class Within(Scalar):
    """A result that points into an argument.

    The reference returns the argument itself, an index into it, one of a tree's nodes, or None for null.

    :param argument: The name of an argument that is in memory.

    Example::

        Function(find, {"text": Pointer(String()), "letter": Char()}, returns=[Within("text")])
    """

    def __init__(self, argument: str) -> None:
        self.argument = argument

    def parse(self, written: Written, folder: Path) -> Any:
        """Always raises NotationError, since no case knows an address."""
        raise NotationError("a case cannot state an address. Leave it to the reference")

    def encode(self, value: Spot | None) -> Raw:
        """The fields of the Spot that `locate` found, or None for null."""
        return value._asdict() if value else None

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Always raises TypeError, since it cannot be given to a function."""
        raise TypeError("only a result can be Within an argument")

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Inspect the argument first, since its nodes may have moved."""
        if word == _address_of_spot(memory, expected):
            return expected
        found = describe_address(memory, word)
        memory.report(f"expected {place} to be {self.draw(expected).cells()[0].text}, not {found}", holder)
        return Broken(found)

    def draw(self, raw: Raw) -> Drawing:
        """The name of the place, and not its address."""
        if raw is None:
            return NULL
        return Drawing.row(Cell(f"the address of {as_fields(raw)['name']}"))


def _address_of_spot(memory: Inspection, raw: Raw) -> int | None:
    """It is 0 for null, and None if the block that holds the spot is nowhere to be found."""
    if raw is None:
        return 0
    spot = as_fields(raw)
    start = memory.address_of(as_text(spot["block"]))
    return None if start is None else start + as_word(spot["offset"])


def describe_address(memory: Inspection, address: int) -> str:
    """Such as `the address of list[2]`, or `null`."""
    if name := memory.owner(address) or memory.image.name_of(address):
        return f"the address of {name}"
    return spell_address(address) if address else "null"
