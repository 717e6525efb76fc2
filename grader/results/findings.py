"""What was found in a submission, before any of it is turned into points."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

from grader.results.model import CaseResult, Finding, SubmissionResult, Suspect
from grader.results.trace import Trace


class CrossCheck(IntEnum):
    """How two engines compared on one submission. Of several outcomes, the greatest stands."""

    NO_DIFFERENCE = 0
    DIFFERENCE = 1


@dataclass(frozen=True)
class PartFindings:
    """How each case of one part went."""

    id: str
    cases: tuple[CaseResult, ...]
    findings: tuple[Finding, ...] = ()
    """About the part as a whole. What a case showed stays with that case."""
    suspects: tuple[Suspect, ...] = ()
    trace: Trace | None = None


@dataclass(frozen=True)
class Findings:
    """All that a language says about one submission's files."""

    parts: tuple[PartFindings, ...]
    of_source: tuple[Finding, ...] = ()
    """Errors in building, broken rules and hints."""
    notes: tuple[str, ...] = ()
    """For the instructor."""
    evidence: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By criterion, what may help its marker."""
    cross_check: CrossCheck = CrossCheck.NO_DIFFERENCE


@dataclass(frozen=True)
class Examined:
    """A submission that is ready to be scored."""

    record: SubmissionResult
    """Whose it is, its files, and what concerns it as a whole. Scoring gives it its parts and its score."""
    parts: tuple[PartFindings, ...] = ()
    cross_check: CrossCheck = CrossCheck.NO_DIFFERENCE

    @classmethod
    def from_stored(cls, stored: SubmissionResult) -> "Examined":
        """The findings of a stored result, so that it can be scored under another policy."""
        parts = tuple(
            PartFindings(
                part.id,
                (*part.cases, *part.set_aside),
                tuple(finding for finding in part.findings if not finding.case),
                part.suspects,
                part.trace,
            )
            for part in stored.parts
        )
        return cls(replace(stored, parts=()), parts)
