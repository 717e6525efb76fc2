"""Scores one submission under a policy. It starts from the findings, so doing it twice changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.assignment.model import Policy
from grader.judge.part import first_conventions
from grader.judge.scoring import cents, percent, score_part, score_submission
from grader.policy.decisions import Decisions
from grader.policy.lateness import Lateness
from grader.policy.schema import OverrideSection
from grader.results import Deduction, Kind, Mark, PartResult, Results, Status, SubmissionResult
from grader.text import one_line, points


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
    def __init__(self, results: Results, costs: Policy, crash_cap: Fraction | None) -> None:
        self._results, self._costs, self._crash_cap = results, costs, crash_cap
        self._order = {id_: index for index, id_ in enumerate(results.cases)}
        self._hidden = {id_ for id_, info in results.cases.items() if info.hidden}

    def score(self, submission: SubmissionResult, own: Circumstances) -> SubmissionResult:
        overrides, run_status = own.decisions.overrides, submission.run_status or submission.status
        parts = tuple(self._part(part, overrides.get(part.id)) for part in submission.parts)
        earned, _, broken_rules = score_submission(parts, submission.findings, self._costs)
        maximum = cents(self._results.max_score)
        tally = Tally(earned + sum(mark.score or 0 for mark in own.marks), broken_rules)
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
            holds += [*own.mark_holds, *filter(None, [own.lateness.doubt])]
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
            marks=own.marks if has_score else (),
            deductions=tuple(tally.deductions),
            remarks=tuple(remarks),
            holds=tuple(holds),
        )

    def _part(self, part: PartResult, override: OverrideSection | None) -> PartResult:
        infos = self._results.cases
        cases = sorted((*part.cases, *part.set_aside), key=lambda case: self._order[case.id])
        counted = [case for case in cases if not infos[case.id].ruling]
        set_aside = tuple(case for case in cases if infos[case.id].ruling)
        findings = [
            *first_conventions(counted, self._hidden),
            *(found for found in part.findings if not found.case),
        ]
        credited = sum(infos[case.id].ruling == "credit" for case in set_aside)
        worth = Fraction(str(self._results.parts[part.id]))
        part = score_part(part.id, worth, counted, findings, self._costs, credited)
        tally = Tally(part.score, part.deductions)
        if (cap := self._crash_cap) is not None and (excess := tally.remaining - cents(cap * worth)) > 0:
            kinds = {finding.kind for case in counted for finding in case.findings}
            if fault := "crashes" if Kind.CRASH in kinds else "does not stop" if Kind.LIMIT in kinds else "":
                tally.deduct(
                    Kind.CRASH_CAP,
                    f"{fault} in a case, so it earns at most {percent(cap)} of the part",
                    excess,
                )
        if override:
            tally.override(override)
        return replace(
            part, score=tally.remaining / 100, deductions=tuple(tally.deductions), set_aside=set_aside
        )
