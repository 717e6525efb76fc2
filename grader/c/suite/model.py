"""What a C assignment has beyond any other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.assignment.model import Assignment, Case, Part
from grader.c.checks.base import Answer, Check, Question
from grader.c.settings import Settings
from grader.c.suite.schema import CaseSection, PartSection, RuleSection
from grader.results.model import CaseInfo
from grader.support.digests import digest
from grader.support.errors import AssignmentError


@dataclass(frozen=True, eq=False)
class Draft:
    """One case as it is written, with its file's defaults. A driver's may become several."""

    section: CaseSection
    question: Question
    error: Callable[[str], AssignmentError]
    """Makes one at its line."""
    data: Mapping[str, bytes] = field(default_factory=dict)
    """The files that it names, by their paths."""
    converted: Mapping[str, object] = field(default_factory=dict)
    """What it gives, as the first release held that."""

    @property
    def contents(self) -> dict[str, str]:
        """A digest of each of its files."""
        return {path: digest(content.hex()) for path, content in self.data.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class CCase(Case):
    """A case that passes unless its check raises a verdict."""

    check: Check
    draft: Draft
    answer: Answer

    def describe(self) -> CaseInfo:
        """With its call and its values, if it has any."""
        call, given, expected = self.check.shown()
        return CaseInfo(self.part, self.hidden, self.about, call, dict(given), dict(expected))


@dataclass(frozen=True, kw_only=True)
class CPart(Part):
    """Some checks that share their points."""

    cases: tuple[CCase, ...]
    section: PartSection
    driver_files: Mapping[str, str]


def settings_of(section: PartSection, driver_files: Mapping[str, str]) -> dict[str, object]:
    """Those of a part that could change a verdict, where they are used."""
    settings = section.model_dump(exclude={"id", "points", "cases", "hidden"}, exclude_defaults=True)
    return settings | {"driver_files": driver_files} if driver_files else settings


@dataclass(frozen=True, kw_only=True)
class CAssignment(Assignment):
    """An assignment in C."""

    parts: tuple[CPart, ...]
    settings: Settings
    declare: str
    rules: tuple[RuleSection, ...]
    evidence: Mapping[str, Sequence[str]]
    """By criterion, the rules and the reference's functions that have something to show its marker."""
    witnesses: Mapping[str, Callable[..., Iterable[str]]]

    @property
    def handed_out(self) -> Mapping[str, str]:
        """The provided files."""
        return self.settings.provided

    @property
    def has_answers(self) -> bool:
        """Whether a model solution has said what any case expects."""
        return any(case.answer for part in self.parts for case in part.cases)
