"""What a traced run remembers. Every `at` is the address of an instruction."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

LONGEST_HISTORY = 50


@dataclass(slots=True, eq=False)
class Origin:
    """Where a register's value came from."""

    at: int | None
    """None for what the register held when the function was called."""
    register: int
    source: "Origin | None" = None
    """The value that it is a copy of, or was worked out from."""
    is_copy: bool = False
    loaded_from: int | None = None
    stored_at: int | None = None
    """For a loaded value, the instruction that had put it there, if any had."""
    depth: int = 0
    """How many sources lie behind it. That is never more than LONGEST_HISTORY."""


class Breach(NamedTuple):
    """A function returned with a register changed that it must preserve."""

    register: int
    at: int
    function: int
    how: Literal[
        "unsaved", "only-restored", "unrestored", "wrong-slot", "slot-overwritten", "jumped", "unbalanced"
    ]
    related: tuple[int, ...] = ()
    """The instruction that saved it, or the others that moved $sp."""
    drift: int = 0


class Doubt(NamedTuple):
    """Why a value cannot be relied on."""

    why: Literal["unset", "unset-stack", "after-call"] | Breach
    call: int | None = None
    register: int | None = None
    read_at: int | None = None
    """With `register`, where it was first read, since copies pass the doubt on."""


class Suspicion(NamedTuple):
    """A doubtful value that went on to be used."""

    doubt: Doubt
    used_at: int


@dataclass(slots=True, eq=False)
class Frame:
    """One call of a function. The outermost, which the grader made, has no `call` and no `caller`."""

    function: int
    call: int | None
    return_address: int
    caller: "Frame | None"
    entry_words: list[int]
    entry_origins: list[Origin]
    depth: int = 0
    first_changes: dict[int, int | Breach] = field(default_factory=dict)
    """By register: this function's own instruction, or else what one of its callees did."""
    saves: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By register: the instruction that saved its entry value, and the address that it went to."""
    stack_moves: dict[int, None] = field(default_factory=dict)
    jumped_away: tuple[int, int] | None = None
    """A plain jump to another function, and that function."""


class BadReturn(NamedTuple):
    """A `jr $ra` that went to no open call's return address, and where that $ra came from."""

    at: int
    frame: Frame
    origin: Origin


@dataclass(slots=True)
class Store:
    """Who stored to a word, and what."""

    at: int
    frame: Frame
    value: Origin
    is_whole: bool
    doubt: Doubt | None
