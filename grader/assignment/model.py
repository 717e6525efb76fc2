"""An assignment, loaded and checked."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from grader.assignment.reference import Reference
from grader.layout.base import Raw
from grader.layout.function import Function
from grader.mips.job import Limits, Unit
from grader.mips.suite.signature import Signature
from grader.results.model import Criterion
from grader.support.errors import UsageError, suggest


class Step(NamedTuple):
    arguments: Mapping[int, int]
    """The words that the step's function is given, by position."""
    label: str
    leaves: Mapping[str, Raw]


class Story(NamedTuple):
    """A case step by step. The first entry is the state before any step."""

    function: str
    noun: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Check:
    """A case that is a function of the reference's, in place of values to compare."""

    name: str
    given: Mapping[str, Any]
    function: Callable[..., object] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    about: str
    hidden: bool
    signature: Signature
    given: Mapping[str, Raw] = field(default_factory=dict)
    """Every argument but the Outputs."""
    returns: Mapping[str, Raw] = field(default_factory=dict)
    leaves: Mapping[str, Raw] = field(default_factory=dict)
    """The arguments that may change, as they must be afterwards."""
    story: Callable[[], Story | None] | None = None
    handed_over: Sequence[str] = ()
    """The lists and trees whose nodes the result may use."""
    check: Check | None = None
    weight: int = 1

    @cached_property
    def changes_nothing(self) -> bool:
        return all(self.given.get(name) == raw for name, raw in self.leaves.items())

    @property
    def is_idle(self) -> bool:
        """Would a function that returns at once pass?"""
        return not self.returns and self.changes_nothing


@dataclass(frozen=True)
class Part:
    id: str
    points: Fraction
    calls: tuple[str, ...]
    cases: tuple[Case, ...]
    file: Path
    function: Function | None = None
    """None in a student's bundle without the reference, and where the cases are checks."""
    changes: tuple[str, ...] = ()
    is_whole: bool = True
    """False when a filter has left some of its cases out."""

    @property
    def label(self) -> str | None:
        return self.cases[0].signature.label


@dataclass(frozen=True)
class Ban:
    """What is listed is banned, and so is anything that is not among `only`, if that is given."""

    listed: frozenset[str | int] = frozenset()
    only: frozenset[str | int] | None = None

    def __contains__(self, name: object) -> bool:
        return name in self.listed or (self.only is not None and name not in self.only)

    def __bool__(self) -> bool:
        return bool(self.listed) or self.only is not None

    def __repr__(self) -> str:
        return repr([names and sorted(names) for names in (self.listed, self.only)])


@dataclass(frozen=True)
class SourceRule:
    id: str
    says: str = field(repr=False)
    directives: Ban
    labels: tuple[str, ...]
    registers: Ban
    """In every spelling."""
    base_registers: Ban
    instructions: Ban
    pseudo_instructions: Ban
    syscalls: Ban


@dataclass(frozen=True)
class Policy:
    costs: Mapping[str, Fraction]
    """By kind of finding: a share of the part."""
    rule_costs: Mapping[str, Fraction]
    """By rule: a share of the whole."""
    crash_cap: Fraction | None = None
    unbuilt_cap: Fraction | None = None
    late_per_day: Fraction | None = None


@dataclass(frozen=True)
class Conditions:
    """What holds for every call."""

    limits: Limits
    heap_is_garbage: bool
    preserved_registers: tuple[int, ...]
    has_garbage: bool = True


class Bundle(NamedTuple):
    """What a student's bundle says about the assignment that it was made from."""

    revision: str
    hidden: int


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    folder: Path
    submission: str
    policy: Policy
    parts: tuple[Part, ...]
    rubric: tuple[Criterion, ...] = ()
    scale: Mapping[str, Fraction] = field(default_factory=dict)
    reference: Reference | None = None
    language: str = "mips"
    settings: object = None
    """Its language's own. Those of MIPS follow."""
    conditions: Conditions = Conditions(Limits(), heap_is_garbage=False, preserved_registers=())
    rules: tuple[SourceRule, ...] = ()
    functions: tuple[str, ...] = ()
    """Every label that is called or must be called, whichever parts are selected."""
    model_helpers: Unit | None = None
    """A model solution, whose functions may stand in for a student's broken helpers."""
    model: Path | None = None
    starter: Path | None = None
    bundle: Bundle | None = None

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), Fraction())

    def released(self) -> "Assignment":
        """With no case hidden."""
        parts = (
            replace(part, cases=tuple(replace(case, hidden=False) for case in part.cases))
            for part in self.parts
        )
        return replace(self, parts=tuple(parts))

    def select(self, part_ids: Collection[str], case_ids: Collection[str]) -> "Assignment":
        """Only the named parts and cases. Each case keeps the points that it has in the whole suite."""
        parts = self.parts
        if part_ids:
            _require_known("part", part_ids, [part.id for part in parts], [part.id for part in parts])
            parts = tuple(part for part in parts if part.id in part_ids)
        if case_ids:
            cases = [case for part in parts for case in part.cases]
            public = [case.id for case in cases if not case.hidden]
            _require_known("case", case_ids, [case.id for case in cases], public)
            parts = tuple(narrowed for part in parts if (narrowed := _narrow(part, case_ids)).cases)
        return replace(self, parts=parts)


def _narrow(part: Part, case_ids: Collection[str]) -> Part:
    cases = tuple(case for case in part.cases if case.id in case_ids)
    share = Fraction(sum(case.weight for case in cases), sum(case.weight for case in part.cases))
    return replace(part, cases=cases, points=part.points * share, is_whole=share == 1)


def _require_known(noun: str, wanted: Collection[str], known: list[str], offered: list[str]) -> None:
    for name in wanted:
        if name not in known:
            raise UsageError(f"there is no {noun} '{name}'. {suggest(name, offered)}")
