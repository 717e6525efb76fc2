"""What a C assignment has beyond any other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.c.schema import RuleSection


@dataclass(frozen=True)
class Settings:
    flags: tuple[str, ...]
    libraries: tuple[str, ...]
    seconds: int
    output_bytes: int
    rules: tuple[RuleSection, ...]
    evidence: Mapping[str, Sequence[str]]
    """By criterion, the rules and the reference's functions that have something to show its marker."""
    witnesses: Mapping[str, Callable[..., Iterable[str]]] = field(repr=False)
