"""Scores one submission under a policy. It starts from the findings, so doing it twice changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.assignment.model import Policy
from grader.mips.judge.part import first_conventions
from grader.policy.decisions import Decisions
from grader.policy.lateness import Lateness
from grader.policy.schema import OverrideSection
from grader.results.model import Deduction, Kind, Mark, PartResult, Results, Status, SubmissionResult
from grader.results.scoring import cents, crash_cap, score_part, score_submission
from grader.support.text import one_line, points


@dataclass(frozen=True)
class Circumstances:
    """What the policy has to say about one student."""

    decisions: Decisions
    lateness: Lateness
    marks: tuple[Mark, ...]
    mark_holds: Sequence[str]
    doubts: Sequence[str]
    released: float | None
    """The score that must not be lowered."""


class Tally:
    """A score in hundredths of a point, with every change to it."""

    def __init__(self, score: float, deductions: Sequence[Deduction]) -> None:
        self.remaining, self.deductions = cents(score), list(deductions)

    def deduct(self, kind: Kind, reason: str, cost: int) -> None:
        self.remaining -= cost
        self.deductions.append(Deduction(kind, one_line(reason), cost / 100))

    def override(self, override: OverrideSection) -> None:
        reason = f"set to {points(override.score)} by staff: {override.comment}"
        self.deduct(Kind.OVERRIDE, reason, self.remaining - cents(override.score))


class Scorer:
    def __init__(self, results: Results, costs: Policy) -> None:
        self._results, self._costs = results, costs
        self._order = {id_: index for index, id_ in enumerate(results.cases)}
        self._hidden = {id_ for id_, info in results.cases.items() if info.hidden}

    def score(self, submission: SubmissionResult, own: Circumstances) -> SubmissionResult:
        overrides, run_status = own.decisions.overrides, submission.run_status or submission.status
        by_id = {mark.criterion: mark for mark in own.marks}
        parts = tuple(
            self._part(part, by_id.pop(part.id, None), overrides.get(part.id)) for part in submission.parts
        )
        marks = tuple(mark for mark in by_id.values() if mark.criterion not in self._results.parts)
        rubric = sum(mark.score or 0 for mark in marks), sum(mark.max_score for mark in marks)
        earned, _, broken_rules = score_submission(parts, submission.findings, self._costs, *rubric)
        maximum, tally = cents(self._results.max_score), Tally(earned, broken_rules)
        remarks, holds = [], list(own.doubts)
        if parts:
            if (wanted := own.decisions.replacement) and submission.replacement:
                graded = f"attempt {wanted.attempt}" if wanted.attempt else "a file that staff repaired"
                reason = f"{graded} was graded: {wanted.comment}"
                tally.deduct(Kind.REPLACEMENT, reason, wanted.deduction.cost(maximum, tally.remaining))
            if (late := own.lateness).days:
                tally.deduct(Kind.LATE, late.account, late.per_day.cost(maximum, tally.remaining, late.days))
            elif late.account:
                remarks.append(late.account)
        if final := overrides.get(None):
            tally.override(final)
        elif parts:
            is_moot = submission.build_errors and self._costs.unbuilt_cap == 0  # no mark could change it
            holds += () if is_moot else [*own.mark_holds, *filter(None, [own.lateness.doubt])]
            if own.released is not None and (floor := cents(own.released)) > tally.remaining:
                reason = f"a released score of {points(own.released)} is never lowered"
                tally.deduct(Kind.RELEASED, reason, tally.remaining - floor)
        elif overrides:
            holds.append("it has no parts to override. Override its total, or repair the file")

        has_score = bool(parts or final)
        status = (Status.PENDING if holds else Status.GRADED) if has_score else run_status
        return replace(
            submission,
            status=status,
            run_status=None if status is run_status else run_status,
            score=tally.remaining / 100 if status is Status.GRADED else None,
            provisional_score=tally.remaining / 100 if status is Status.PENDING else None,
            max_score=maximum / 100,
            parts=parts,
            marks=marks if has_score else (),
            deductions=tuple(tally.deductions),
            remarks=tuple(remarks),
            holds=tuple(holds),
        )

    def _part(self, part: PartResult, mark: Mark | None, override: OverrideSection | None) -> PartResult:
        infos = self._results.cases
        cases = sorted((*part.cases, *part.set_aside), key=lambda case: self._order[case.id])
        counted = [case for case in cases if not infos[case.id].ruling]
        set_aside = tuple(case for case in cases if infos[case.id].ruling)
        findings = [
            *first_conventions(counted, self._hidden),
            *(found for found in part.findings if not found.case),
        ]
        credited = sum(case.weight for case in set_aside if infos[case.id].ruling == "credit")
        worth = Fraction(str(self._results.parts[part.id]))
        part = score_part(part.id, worth, counted, findings, self._costs, credited)
        tally = Tally(part.score, part.deductions)
        if mark and mark.score is not None:
            reason = f"a marker gave it {points(mark.score)}{f': {mark.comment}' if mark.comment else ''}"
            tally.deduct(Kind.FOR_MARKER, reason, tally.remaining - cents(mark.score))
            for capped in crash_cap(counted, worth, tally.remaining, self._costs):
                tally.deduct(capped.kind, capped.reason, cents(capped.points))
        if override:
            tally.override(override)
        return replace(
            part, score=tally.remaining / 100, deductions=tuple(tally.deductions), set_aside=set_aside
        )
