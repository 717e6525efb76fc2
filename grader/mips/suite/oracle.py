"""Whatever works out what a part's cases expect: a reference, or a model solution."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from grader.declaration.ranges import Ranges
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.signature import SURROUNDINGS, Signature

Values = Callable[[], dict[str, Any]]
"""Gives what a case wrote as plain values, which are new each time."""


class Refusal(Exception):
    """A case cannot be used. It is `unfair` if the fault may lie with its inputs alone."""

    def __init__(self, message: str, is_unfair: bool = False) -> None:
        super().__init__(message)
        self.is_unfair = is_unfair


class Oracle(ABC):
    """It serves one part."""

    noun: str
    """What messages call it."""
    is_reference = False

    def __init__(self, part: str, signature: Signature, changes: Changes, ranges: Ranges) -> None:
        self.part, self.signature, self.changes, self.ranges = part, signature, changes, ranges

    @property
    def is_as_in_reference(self) -> bool:
        """Whether a reference says all there is to say about how it is called."""
        return False

    @property
    def defaults(self) -> Mapping[str, Any]:
        """What a case has that does not say otherwise, as it would be written."""
        return {"stdin": "", "arguments": []} if self.signature.is_program else {}

    def may_leave_out(self, name: str) -> bool:
        """Whether a case need not give it."""
        return self.signature.arguments[name] is SURROUNDINGS.get(name)

    def survey(self, drafts: Iterable[MipsCase], stated: Collection[str]) -> None:  # noqa: B027 (optional)
        """Look over all of a part's cases before any is completed. They `expect` the `stated` names."""

    @abstractmethod
    def complete(self, draft: MipsCase, values: Values) -> MipsCase:
        """The case with what it expects. Raises Refusal."""
