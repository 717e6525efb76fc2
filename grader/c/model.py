"""What a C assignment has beyond any other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.assignment.model import Assignment, Case, Part
from grader.c.schema import RuleSection


@dataclass(frozen=True)
class Settings:
    """How every case is built, limited and held to rules. `seconds` is processor time, for one run."""

    flags: tuple[str, ...]
    libraries: tuple[str, ...]
    seconds: int
    output_bytes: int
    rules: tuple[RuleSection, ...]
    evidence: Mapping[str, Sequence[str]]
    """By criterion, the rules and the reference's functions that have something to show its marker."""
    witnesses: Mapping[str, Callable[..., Iterable[str]]]
    provided: Mapping[str, str] = field(default_factory=dict)
    """The texts of staff's sources and headers, by their paths."""


@dataclass(frozen=True)
class Check:
    """The function that decides a case, and its arguments."""

    name: str
    function: Callable[..., object]
    given: Mapping[str, object]
    """Converted to the function's annotations."""
    written: Mapping[str, object]
    """The same, as the case's file has them."""


@dataclass(frozen=True, eq=False, kw_only=True)
class CCase(Case):
    """A case that passes unless its check raises a verdict."""

    check: Check


@dataclass(frozen=True, kw_only=True)
class CPart(Part):
    """Some checks that share their points."""

    cases: tuple[CCase, ...]


@dataclass(frozen=True, kw_only=True)
class CAssignment(Assignment):
    """An assignment in C."""

    parts: tuple[CPart, ...]
    settings: Settings
