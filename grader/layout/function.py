"""Ties one of a reference's functions to the way it is called in assembly."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.layout.scalars import Pointer, Scalar
from grader.layout.strings import String

RESULT_NAMES = ("v0", "v1")
_ARGUMENT_REGISTERS = 4


@dataclass(frozen=True)
class Steps:
    """Says that a function works by calling another again and again, so that a failure can be replayed."""

    function: "Function"
    """The one that makes a step. The Pointer arguments that both have by the same name are compared."""
    play: Callable[..., Iterator[Mapping[str, Any]]]
    """Takes the rule's arguments. Yields once when set up, then each step's Words after making it."""
    noun: str = "step"


@dataclass(frozen=True)
class Function:
    rule: Callable[..., Any]
    """Plain Python that returns the results and changes its arguments in place. Its name is the label."""
    arguments: Mapping[str, Scalar] = field(default_factory=dict)
    """What goes in $a0 to $a3."""
    returns: Sequence[Scalar] = ()
    """What comes back in $v0 and $v1."""
    requires: Callable[..., None] | None = None
    """Takes the same arguments, and raises ValueError for inputs that the hand-out leaves open."""
    steps: Steps | None = None

    def __post_init__(self) -> None:
        if len(self.arguments) > _ARGUMENT_REGISTERS or len(self.returns) > len(RESULT_NAMES):
            raise TypeError(f"{self.name} may have at most four arguments and two results")
        for layout in (*self.arguments.values(), *self.returns):
            if not isinstance(layout, Scalar):
                raise TypeError(f"{self.name}: {layout!r} does not fit in a register. Use a Pointer to it")
        if any(isinstance(layout, Pointer) and isinstance(layout.target, String) for layout in self.returns):
            raise TypeError(f"{self.name}: a String cannot be a result")
        try:
            inspect.signature(self.rule).bind(*self.arguments)
        except TypeError as error:
            raise TypeError(f"{self.name} cannot be called with {list(self.arguments)}: {error}") from None

    @property
    def name(self) -> str:
        return self.rule.__name__

    @property
    def results(self) -> dict[str, Scalar]:
        return dict(zip(RESULT_NAMES, self.returns, strict=False))
