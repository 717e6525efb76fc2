"""Turns one submission's findings into its score. Every score is worked out here, and from findings alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.policy.decisions import Decisions
from grader.policy.late.rules import Lateness
from grader.policy.schema import OverrideSection
from grader.results.by_hand import LineComment, Mark
from grader.results.findings import Examined, PartFindings
from grader.results.model import CaseInfo, Deduction, Kind, PartResult, Status, SubmissionResult
from grader.results.scoring import Costs, cents, crash_cap, first_conventions, score_part, score_submission
from grader.support.text import one_line, points


@dataclass(frozen=True)
class Circumstances:
    """What the policy has to say about one student."""

    decisions: Decisions
    lateness: Lateness
    marks: tuple[Mark, ...]
    mark_holds: Sequence[str]
    comments: Sequence[LineComment]
    doubts: Sequence[str]
    released: float | None
    """The score that must not be lowered."""


class Tally:
    """A score in hundredths of a point, with every change to it."""

    def __init__(self, score: float, deductions: Sequence[Deduction]) -> None:
        self.remaining, self.deductions = cents(score), list(deductions)

    @property
    def score(self) -> float:
        """In points."""
        return self.remaining / 100

    def keep_released(self, released: float) -> None:
        """Raise it to a score that the student has already seen."""
        if cents(released) > self.remaining:
            reason = f"a released score of {points(released)} is never lowered"
            self.deduct(Kind.RELEASED, reason, self.remaining - cents(released))

    def deduct(self, kind: Kind, reason: str, cost: int) -> None:
        """`cost` is in hundredths of a point. A negative one gives points."""
        self.remaining -= cost
        self.deductions.append(Deduction(kind, one_line(reason), cost / 100))

    def override(self, override: OverrideSection) -> None:
        """Set it to staff's score, and record the difference as a deduction."""
        reason = f"set to {points(override.score)} by staff: {override.comment}"
        self.deduct(Kind.OVERRIDE, reason, self.remaining - cents(override.score))


class Scorer:
    """Scores submissions to one suite. `worths` has each part's points, and `cases` any ruling on a case."""

    def __init__(self, worths: Mapping[str, Fraction], cases: Mapping[str, CaseInfo], costs: Costs) -> None:
        self._worths, self._cases, self._costs = worths, cases, costs
        self._order = {id_: index for index, id_ in enumerate(cases)}
        self._hidden = {id_ for id_, info in cases.items() if info.hidden}

    def score_alone(self, examined: Examined) -> SubmissionResult:
        """The score of a check, which has no course around it: no rubric, no lateness and no staff."""
        record = examined.record
        if record.status is not Status.GRADED:
            return record
        parts = tuple(self._part(part, mark=None, override=None) for part in examined.parts)
        score, maximum, deductions = score_submission(parts, record.findings, self._costs)
        return replace(record, score=score, max_score=maximum, deductions=deductions, parts=parts)

    def score(self, examined: Examined, own: Circumstances, out_of: float) -> SubmissionResult:
        """The score under a course's policy. It is pending while anything waits for a person."""
        record, overrides = examined.record, own.decisions.overrides
        given = {mark.criterion: mark for mark in own.marks}
        parts = tuple(self._part(part, given.get(part.id), overrides.get(part.id)) for part in examined.parts)
        marks = tuple(mark for mark in own.marks if mark.criterion not in self._worths)

        tally = self._under_policy(record, parts, marks, own, out_of)
        has_score = bool(parts) or None in overrides

        holds = [*own.doubts, *self._waits_for(examined, own)]
        status = run_status = record.run_status or record.status
        if has_score:
            status = Status.PENDING if holds else Status.GRADED
        return replace(
            record,
            status=status,
            run_status=None if status is run_status else run_status,
            score=tally.score if status is Status.GRADED else None,
            provisional_score=tally.score if status is Status.PENDING else None,
            max_score=cents(out_of) / 100,
            parts=parts,
            marks=marks if has_score else (),
            comments=tuple(own.comments),
            deductions=tuple(tally.deductions),
            remarks=own.lateness.remarks if parts else (),
            holds=tuple(holds),
        )

    def open_parts(self, examined: Examined, decisions: Decisions) -> list[str]:
        """Those that neither a script, a cap nor an override has decided."""
        parts = (self._part(part, None, decisions.overrides.get(part.id)) for part in examined.parts)
        return [part.id for part in parts if part.is_undecided]

    def _under_policy(
        self,
        record: SubmissionResult,
        parts: Sequence[PartResult],
        marks: Sequence[Mark],
        own: Circumstances,
        out_of: float,
    ) -> Tally:
        """What was earned, less what the policy charges. Staff's total beats even a released score."""
        tally = self._earned(record, parts, marks)
        if parts:
            _charge_comments(tally, own.comments, cents(out_of))
            _charge_replacement_and_lateness(tally, record, own, cents(out_of))
        if final := own.decisions.overrides.get(None):
            tally.override(final)
        elif parts and own.released is not None:
            tally.keep_released(own.released)
        return tally

    def _earned(self, record: SubmissionResult, parts: Sequence[PartResult], marks: Sequence[Mark]) -> Tally:
        marked = sum(mark.score or 0 for mark in marks)
        markable = sum(mark.max_score for mark in marks)
        earned, _, deductions = score_submission(parts, record.findings, self._costs, marked, markable)
        return Tally(earned, deductions)

    def _waits_for(self, examined: Examined, own: Circumstances) -> list[str]:
        """What must be settled before the score is final."""
        overrides = own.decisions.overrides
        if None in overrides:  # staff have set the total
            return []
        if not examined.parts:
            if overrides:
                return ["it has no parts to override. Override its total, or repair the file"]
            return []
        if examined.record.build_errors and self._costs.unbuilt_cap == 0:  # no mark could change it
            return []
        return [*own.mark_holds, *filter(None, [own.lateness.doubt])]

    def _part(self, found: PartFindings, mark: Mark | None, override: OverrideSection | None) -> PartResult:
        cases = sorted(found.cases, key=lambda case: self._order[case.id])
        counted = [case for case in cases if not self._cases[case.id].ruling]
        set_aside = tuple(case for case in cases if self._cases[case.id].ruling)
        credited = sum(case.weight for case in set_aside if self._cases[case.id].ruling == "credit")
        findings = [*first_conventions(counted, self._hidden), *found.findings]
        worth = self._worths[found.id]
        part = score_part(found.id, worth, counted, findings, self._costs, credited)

        tally = Tally(part.score, part.deductions)
        if mark and mark.score is not None:
            reason = f"a marker gave it {points(mark.score)}"
            if mark.comment:
                reason += f": {mark.comment}"
            tally.deduct(Kind.FOR_MARKER, reason, tally.remaining - cents(mark.score))
            for capped in crash_cap(counted, worth, tally.remaining, self._costs):
                tally.deduct(capped.kind, capped.reason, cents(capped.points))
        if override:
            tally.override(override)
        return replace(
            part,
            score=tally.score,
            deductions=tuple(tally.deductions),
            set_aside=set_aside,
            suspects=found.suspects if part.score < part.max_score else (),
            trace=found.trace if part.score < part.max_score else None,
        )


def _charge_comments(tally: Tally, comments: Sequence[LineComment], maximum: int) -> None:
    """Each counts once. Their sum takes no score below zero or above full marks."""
    distinct = dict.fromkeys((comment.text, comment.points) for comment in comments if comment.points)
    costs = [(text, round(-100 * worth)) for text, worth in distinct]
    final = min(max(tally.remaining - sum(cost for _, cost in costs), 0), max(maximum, tally.remaining))
    for text, cost in costs:
        tally.deduct(Kind.COMMENT, " ".join(text.split()), cost)
    if tally.remaining != final:
        tally.deduct(
            Kind.COMMENT, f"comments take no score past {points(final / 100)}", tally.remaining - final
        )


def _charge_replacement_and_lateness(
    tally: Tally, record: SubmissionResult, own: Circumstances, maximum: int
) -> None:
    if (wanted := own.decisions.replacement) and record.replacement:
        graded = f"attempt {wanted.attempt}" if wanted.attempt else "a file that staff repaired"
        reason = f"{graded} was graded: {wanted.comment}"
        tally.deduct(Kind.REPLACEMENT, reason, wanted.deduction.cost(maximum, tally.remaining))
    if amount := own.lateness.cost:
        tally.deduct(Kind.LATE, own.lateness.account, amount.cost(maximum, tally.remaining))
