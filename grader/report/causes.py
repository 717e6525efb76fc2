"""Groups a submission's failures by cause, with the one most worth fixing first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.results.model import CONVENTIONS, NOT_RUN, CaseResult, Finding, Kind, PartResult, SubmissionResult

_WRONG_RESULTS = (Kind.RETURN_VALUE, Kind.MEMORY)
_HARMLESS_TO_CALLERS = (Kind.OUTPUT, Kind.REQUIRED_CALL)

_Key = tuple[object, ...]


class Sighting(NamedTuple):
    """A finding, with the case and the part that showed it."""

    part: PartResult
    case: CaseResult
    finding: Finding


@dataclass(frozen=True)
class Cause:
    """Failures that one fix is likely to cure."""

    sightings: list[Sighting]
    """The best example comes first."""
    helpers: list[str]
    """The functions that the example's part reaches, and that fail their own parts."""

    sound_helper: str | None
    """The function that the line is in, if that is another one, which has full marks."""

    @property
    def example(self) -> Sighting:
        """The one to show in full."""
        return self.sightings[0]

    @property
    def parts(self) -> list[str]:
        """The id of each part that it shows in, once, with the example's first."""
        return list(dict.fromkeys(sighting.part.id for sighting in self.sightings))


def blamed_part(causes: list[Cause], part: PartResult) -> str | None:
    """The other function that is the likeliest reason for all of this part's failures, if there is one."""
    suspects = [
        cause.helpers if cause.example.part is part else [cause.example.part.id]
        for cause in causes
        if any(
            sighting.part is part and sighting.finding.kind not in CONVENTIONS for sighting in cause.sightings
        )
    ]
    return suspects[0][-1] if suspects and all(suspects) else None


def _shared_helpers(submission: SubmissionResult, part: PartResult, cases: list[CaseResult]) -> list[str]:
    return [
        other.id
        for other in submission.parts
        if other is not part
        and (other.failures or any(finding.kind not in _HARMLESS_TO_CALLERS for finding in other.findings))
        and cases
        and all(other.id in case.calls for case in cases)
    ]


def causes_of(submission: SubmissionResult) -> list[Cause]:
    """Findings of one kind at one line have one cause, even in different parts."""
    groups: dict[_Key, list[Sighting]] = defaultdict(list)
    for part in submission.parts:
        for key, sighting in _keyed_sightings(part):
            groups[key].append(sighting)
    sound = {part.id for part in submission.parts if part.score == part.max_score}
    causes = [_cause(submission, sightings, sound) for sightings in groups.values()]
    needed = {helper for cause in causes for helper in cause.helpers}
    return sorted(causes, key=lambda cause: _rank(cause, needed))


def _keyed_sightings(part: PartResult) -> Iterator[tuple[_Key, Sighting]]:
    """The shortest run with details comes first. Those with one cause have the same key."""
    explained: dict[Kind, _Key] = {}
    for sighting in sorted(
        _sightings(part), key=lambda found: (not found.case.has_details, found.case.instructions)
    ):
        finding, case = sighting.finding, sighting.case
        key: _Key
        if finding.line:
            key = (finding.kind, finding.file, finding.line)
        else:
            key = (finding.kind, part.id, case.has_details)
        # A case too long to trace lacks the telling line, so it joins the part's first of its kind.
        if finding.kind in (Kind.RETURN_VALUE, Kind.LIMIT, Kind.PRESERVED_REGISTER) and case.has_details:
            first = explained.setdefault(finding.kind, key)
            if not case.is_traced:
                key = first
        yield key, sighting


def _cause(submission: SubmissionResult, sightings: list[Sighting], sound: set[str]) -> Cause:
    part, _, finding = sightings[0]
    own = [sighting.case for sighting in sightings if sighting.part is part]
    sound_helper = finding.function if finding.function in sound else None
    return Cause(sightings, _shared_helpers(submission, part, own), sound_helper)


def _rank(cause: Cause, needed: set[str]) -> tuple[bool, ...]:
    """Each value is a reason to show it later. `needed` has the parts that others may fail through."""
    part, case, finding = cause.example
    can_wait = part.id not in needed
    return (
        not case.has_details,
        bool(cause.helpers),
        part.is_blank and can_wait,
        (case.passed or finding.kind is Kind.OUTPUT) and can_wait,
    )


def _sightings(part: PartResult) -> list[Sighting]:
    """For each case, the first finding of each broken convention, then why it failed.

    A broken convention comes first because its line is exact, and often is the cause.
    """
    sightings = []
    for case in part.cases:
        firsts = {finding.kind: finding for finding in reversed(case.findings) if finding.kind in CONVENTIONS}
        failure = [] if case.passed or case.findings[0].kind in NOT_RUN else [case.findings[0]]
        if failure and failure[0].kind in _WRONG_RESULTS and case.replay and case.replay.finding:
            failure = [case.replay.finding]  # the first wrong step says more than the end of a long game
        sightings += [Sighting(part, case, finding) for finding in [*reversed(firsts.values()), *failure]]
    return sightings
