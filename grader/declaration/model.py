"""What C's declarations say, before it is laid out in memory."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from grader.layout.numbers import Number

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class DeclarationError(ValueError):
    """A declaration cannot be used. Its `line` is counted from 1."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Operation(NamedTuple):
    """Arithmetic on two counts."""

    symbol: str
    left: "Count"
    right: "Count"


Count: TypeAlias = int | str | Operation
"""A size. Text is the name of an argument, a result or a field, whose value is known only in a case."""


def value_of(count: Count | None, numbers: Mapping[str, int]) -> int | None:
    """None if it needs a name that is not among the `numbers`, or divides by zero."""
    if isinstance(count, str):
        return numbers.get(count)
    if not isinstance(count, Operation):
        return count
    left, right = value_of(count.left, numbers), value_of(count.right, numbers)
    if left is None or right is None or (count.symbol == "/" and not right):
        return None
    return OPERATORS[count.symbol](left, right)


def names_used(count: Count | None) -> set[str]:
    """Those that its value depends on."""
    if isinstance(count, Operation):
        return names_used(count.left) | names_used(count.right)
    return {count} if isinstance(count, str) else set()


@dataclass(frozen=True)
class PointerTo:
    """`T *`."""

    target: "CType"


@dataclass(frozen=True)
class ArrayOf:
    """`T[size]`, or `T[]`."""

    item: "CType"
    size: Count | None


@dataclass(eq=False)
class Record:
    """A struct. It has no members until its body has been read, so that it can point to itself."""

    name: str
    members: "list[Member]" = field(default_factory=list)
    alias: str = ""
    """The name that a typedef gives it."""


CType: TypeAlias = Number | PointerTo | ArrayOf | Record | None
"""None is `void`."""


@dataclass(frozen=True)
class Attributes:
    """What is said in double brackets, about what C's types leave open."""

    at: int | None = None
    length: Count | None = None
    tolerance: float | None = None
    fixed: bool = False
    text: bool = False
    column_major: bool = False
    freed: bool = False
    is_const: bool = False
    """Not an attribute, but C's own `const` before the type."""


class Member(NamedTuple):
    """A variable, an argument, a result or a field."""

    name: str
    type: CType
    attributes: Attributes
    line: int


class Prototype(NamedTuple):
    """A function. Its result has its name."""

    result: Member
    parameters: list[Member]


class Declarations(NamedTuple):
    """All that an assignment declares, by name."""

    functions: dict[str, Prototype]
    variables: dict[str, Member]
