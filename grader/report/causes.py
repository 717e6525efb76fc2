"""Groups a submission's failures by cause, with the costliest first. Nothing is grouped on a guess."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.results.model import (
    CONVENTIONS,
    NOT_RUN,
    CaseResult,
    Finding,
    Kind,
    PartResult,
    SubmissionResult,
    Suspect,
)

_WRONG_RESULTS = (Kind.RETURN_VALUE, Kind.MEMORY)

_Key = tuple[object, ...]


class Sighting(NamedTuple):
    """A finding, with the case and the part that showed it."""

    part: PartResult
    case: CaseResult
    finding: Finding

    @property
    def mended_by(self) -> list[Suspect]:
        """The lines at which a change has been shown to mend this failure, the likeliest first."""
        if self.finding.kind in CONVENTIONS:
            return []
        return [suspect for suspect in self.part.suspects if self.case.id in suspect.cases]


@dataclass(frozen=True)
class Cause:
    """Failures that one change has been shown to mend, or else that show alike in one part."""

    sightings: list[Sighting]
    """The best example comes first."""
    points: float
    """What they cost."""

    @property
    def example(self) -> Sighting:
        """The one to show in full."""
        return self.sightings[0]

    @property
    def parts(self) -> list[str]:
        """The id of each part that it shows in, once, with the example's first."""
        return list(dict.fromkeys(sighting.part.id for sighting in self.sightings))

    @property
    def is_proven(self) -> bool:
        """Otherwise its failures only look alike."""
        return bool(self.example.mended_by) or self.example.finding.kind in CONVENTIONS

    @property
    def suspects(self) -> list[Suspect]:
        """Those of the example's part that could account for it."""
        part, case, finding = self.example
        if not case.has_details or finding.kind in CONVENTIONS:  # a convention's own line is exact
            return []
        return self.example.mended_by or [suspect for suspect in part.suspects if not suspect.cases]


def blamed_parts(part: PartResult) -> list[str]:
    """The other parts whose mending has been shown to mend all of this one's failures that are not hidden."""
    of_helpers = [suspect for suspect in part.suspects if suspect.helper]
    mended = {case for suspect in of_helpers for case in suspect.cases}
    if any(case.has_details and case.id not in mended for case in part.failures):
        return []
    return list(dict.fromkeys(suspect.helper for suspect in of_helpers if suspect.helper))


def causes_of(submission: SubmissionResult) -> list[Cause]:
    """A part that has not been begun is no cause."""
    groups: dict[_Key, list[Sighting]] = defaultdict(list)
    for part in submission.parts:
        if not part.is_blank:
            for key, sighting in _keyed_sightings(part):
                groups[key].append(sighting)
    causes = [Cause(sorted(sightings, key=_as_example), _cost(sightings)) for sightings in groups.values()]
    return sorted(causes, key=_rank)


def by_cost(submission: SubmissionResult, causes: list[Cause]) -> list[PartResult]:
    """Its parts, with that of each cause's example first."""
    order = [*(cause.example.part.id for cause in causes), *(part.id for part in submission.parts)]
    return sorted(submission.parts, key=lambda part: (part.is_blank, order.index(part.id)))


def _rank(cause: Cause) -> tuple[bool, bool, float]:
    """One that is hidden, or that only a caller's cases show, makes a poor start."""
    return not cause.example.case.has_details, _waits(cause), -cause.points


def _waits(cause: Cause) -> bool:
    return bool(cause.suspects and cause.suspects[0].helper)


def _as_example(sighting: Sighting) -> tuple[bool, ...]:
    """The function's own part comes before its callers'."""
    suspects = sighting.mended_by
    is_named = any(suspect.example == sighting.case.id for suspect in sighting.part.suspects)
    return bool(suspects and suspects[0].helper), not sighting.case.has_details, not is_named


def _cost(sightings: list[Sighting]) -> float:
    failures = sum(
        part.max_score * case.weight / sum(other.weight for other in part.cases)
        for part, case, finding in sightings
        if finding.kind not in CONVENTIONS
    )
    charged = {(part.id, finding.kind): part for part, _, finding in sightings if finding.kind in CONVENTIONS}
    deductions = (one for (_, kind), part in charged.items() for one in part.deductions if one.kind is kind)
    return round(failures + sum(deduction.points for deduction in deductions), 2)


def _keyed_sightings(part: PartResult) -> Iterator[tuple[_Key, Sighting]]:
    """The shortest run with details comes first. Those with one cause have the same key."""
    explained: dict[Kind, _Key] = {}
    for sighting in sorted(
        _sightings(part), key=lambda found: (not found.case.has_details, found.case.instructions)
    ):
        finding, case = sighting.finding, sighting.case
        if suspects := sighting.mended_by:
            yield (suspects[0].file, suspects[0].line), sighting
            continue
        # A line breaks a convention whoever calls it. But a right helper may fail for many callers' faults.
        owner = (
            None
            if finding.kind in CONVENTIONS and finding.line and finding.kind is not Kind.STRAY_WRITE
            else part.id
        )
        key: _Key = (owner, finding.kind, finding.file, finding.line, case.has_details)
        # A case too long to trace lacks the telling line, so it joins the part's first of its kind.
        if finding.kind in (Kind.RETURN_VALUE, Kind.LIMIT, Kind.PRESERVED_REGISTER) and case.has_details:
            first = explained.setdefault(finding.kind, key)
            if not case.is_traced:
                key = first
        yield key, sighting


def _sightings(part: PartResult) -> list[Sighting]:
    """For each case, the first finding of each broken convention, then why it failed."""
    sightings = []
    for case in part.cases:
        firsts = {finding.kind: finding for finding in reversed(case.findings) if finding.kind in CONVENTIONS}
        failure = [] if case.passed or case.findings[0].kind in NOT_RUN else [case.findings[0]]
        if failure and failure[0].kind in _WRONG_RESULTS and case.replay and case.replay.finding:
            failure = [case.replay.finding]  # the first wrong step says more than the end of a long game
        sightings += [Sighting(part, case, finding) for finding in [*reversed(firsts.values()), *failure]]
    return sightings
