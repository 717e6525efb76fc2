"""An assignment, loaded and checked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from grader.assignment.reference import Reference
from grader.results.by_hand import Criterion
from grader.results.model import CaseInfo
from grader.results.scoring import Costs
from grader.support.errors import UsageError, suggest


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    """One test. Its language's subclass says what it runs, and what it expects."""

    id: str
    part: str
    about: str = ""
    hidden: bool = False
    weight: int = 1

    def describe(self) -> CaseInfo:
        """What reports show of it to someone who fails it. A language adds the values that it can draw."""
        return CaseInfo(self.part, self.hidden, self.about)


@dataclass(frozen=True, kw_only=True)
class Part:
    """Cases that share some points."""

    id: str
    points: Fraction
    cases: tuple[Case, ...]
    file: Path
    """Where its cases are written."""
    is_whole: bool = True
    """False when a filter has left some of its cases out."""


class ModelHelpers(NamedTuple):
    """A model solution whose functions may stand in for a student's broken helpers."""

    path: Path
    version: str


AssignmentType = TypeVar("AssignmentType", bound="Assignment")


class Bundle(NamedTuple):
    """What a student's bundle says about the assignment that it was made from."""

    revision: str
    hidden: int


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What every assignment has. Its language's subclass adds the rest."""

    name: str
    title: str
    folder: Path
    language: str
    files: tuple[str, ...]
    """Those that students hand in."""
    costs: Costs
    parts: tuple[Part, ...]
    rubric: tuple[Criterion, ...] = ()
    scale: Mapping[str, Fraction] = field(default_factory=dict)
    reference: Reference | None = None
    model: Path | None = None
    starter: Path | None = None
    bundle: Bundle | None = None
    model_helpers: ModelHelpers | None = None
    suspects: Literal["full", "brief", "off"] = "full"
    """How much is said about which lines are wrong."""

    @property
    def submission(self) -> str:
        """The file that students hand in, or the first of several."""
        return self.files[0]

    @property
    def cases(self) -> list[Case]:
        """Those of every part, in order."""
        return [case for part in self.parts for case in part.cases]

    @property
    def points(self) -> Fraction:
        """Those of its parts, without the rubric's."""
        return sum((part.points for part in self.parts), Fraction())

    @property
    def handed_out(self) -> Mapping[str, str]:
        """By name, the text of staff's sources that go with every submission."""
        return {}

    def without_suspects(self: AssignmentType) -> AssignmentType:
        """It then does not look for them."""
        return replace(self, suspects="off")

    def released(self: AssignmentType) -> AssignmentType:
        """With no case hidden."""
        parts = (
            replace(part, cases=tuple(replace(case, hidden=False) for case in part.cases))
            for part in self.parts
        )
        return replace(self, parts=tuple(parts))

    def select(self: AssignmentType, part_ids: Collection[str], case_ids: Collection[str]) -> AssignmentType:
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
