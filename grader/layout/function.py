"""Ties one of a reference's functions to the types of its arguments and results."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.layout.base import Scalar
from grader.layout.pointers import Within


@dataclass(frozen=True)
class Steps:
    """Says that a function works by calling another again and again, so that a failure can be replayed.

    :param function: The one that makes a step. The Pointer arguments that both have by the same name are
        compared.
    :param play: Takes the rule's arguments. It yields once when set up, and then after making each step,
        with that step's Word arguments by name.
    :param noun: What reports call a step.

    Example::

        Function(simulate_game, GAME_ARGUMENTS, steps=Steps(MOVE_CARD, play_game, "move"))
    """

    function: "Function"
    play: Callable[..., Iterator[Mapping[str, Any]]]
    noun: str = "step"


@dataclass(frozen=True)
class Function:
    """A function that students write. A reference lists these in its FUNCTIONS.

    :param rule: Plain Python that returns the results and changes its arguments in place. Its name is the
        function's. After its arguments it may take `stdin`, which is text, `files`, a dict of texts,
        `keys`, the text that is typed on the keyboard, and `notes`, a list to which it adds what it plays.
    :param arguments: A type for each name, in order. The language's calling convention says where each goes.
    :param returns: A type for each result.
    :param requires: Takes the same arguments, and raises ValueError for inputs that the hand-out leaves open.
    :param steps: How to replay a failure step by step, if the function works in steps.
    :param stack_offset: Where the first stack argument is, in bytes from the stack pointer.
    :raises TypeError: If a type does not fit in a register, or the rule cannot take these arguments.

    Example::

        def total(numbers, count):
            return sum(numbers[:count])

        Function(total, {"numbers": Pointer(Array(Word())), "count": Word()}, returns=[Word()])
    """

    rule: Callable[..., Any]
    arguments: Mapping[str, Scalar] = field(default_factory=dict)
    returns: Sequence[Scalar] = ()
    requires: Callable[..., None] | None = None
    steps: Steps | None = None
    stack_offset: int = 0

    def __post_init__(self) -> None:
        for layout in (*self.arguments.values(), *self.returns):
            if isinstance(layout, type):
                raise TypeError(f"{self.name}: write {layout.__name__}(), with its brackets")
            if not isinstance(layout, Scalar):
                kind = type(layout).__name__
                raise TypeError(f"{self.name}: this {kind} does not fit in a register. Use a Pointer to it")
            if isinstance(layout, Within) and not self._is_in_memory(layout.argument):
                raise TypeError(f"{self.name} has no argument '{layout.argument}' in memory")
        if self.stack_offset not in range(0, 1024, 4):
            raise TypeError(f"{self.name}: stack_offset is a multiple of 4, such as 0 or 16")
        try:
            inspect.signature(self.rule).bind(*self.arguments, **dict.fromkeys(self.surroundings))
        except TypeError as error:
            raise TypeError(f"{self.name} cannot be called with {list(self.arguments)}: {error}") from None

    def _is_in_memory(self, argument: str) -> bool:
        layout = self.arguments.get(argument)
        return isinstance(layout, Scalar) and layout.is_in_memory

    @property
    def name(self) -> str:
        """The rule's own name, which the student's function must have too."""
        return self.rule.__name__

    @property
    def surroundings(self) -> list[str]:
        """Whichever of `stdin`, `files`, `keys` and `notes` the rule takes after its arguments."""
        later = list(inspect.signature(self.rule).parameters.values())[len(self.arguments) :]
        # A parameter with a default may be the rule's own, and have one of the commoner names by chance.
        return [
            one.name
            for one in later
            if one.name in ("stdin", "files") or (one.name in ("keys", "notes") and one.default is one.empty)
        ]

    @property
    def defaults(self) -> dict[str, Any]:
        """The arguments that a case may leave out, as they would be written."""
        return {}

    def results_of(self, outcome: Any) -> list[Any]:
        """One value for each of `returns`, from what the rule returned. Raises TypeError otherwise."""
        if len(self.returns) == 1:
            return [outcome]
        results = _as_results(outcome)
        if len(results) != len(self.returns):
            raise TypeError(f"{self.name} returned {len(results)} results, not {len(self.returns)}")
        return results


def _as_results(outcome: Any) -> list[Any]:
    if isinstance(outcome, tuple | list):
        return list(outcome)
    return [outcome] if outcome else []
