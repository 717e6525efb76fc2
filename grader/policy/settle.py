"""Applies a policy, the marks, a roster and groups to a whole class's results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.policy.absence import grades_for_nothing
from grader.policy.decisions import find_decisions
from grader.policy.file import CoursePolicy
from grader.policy.first_met import FirstMet
from grader.policy.grade import Circumstances, Scorer
from grader.policy.gradebook.filling import with_scaling_explained
from grader.policy.gradebook.roster import Roster
from grader.policy.groups.crediting import with_one_page_each
from grader.policy.groups.membership import Group
from grader.policy.late.rules import Lateness, LateRules, canvas_notices
from grader.policy.marks import MarkSheet
from grader.policy.roll import Roll
from grader.policy.schema import Amount
from grader.results.findings import Examined
from grader.results.ledger import MARKS_FILE, Ledger, Standing
from grader.results.migration import recovered_scheme
from grader.results.model import Criterion, Results, Scheme, Status, SubmissionResult
from grader.results.scoring import Costs


class Course(NamedTuple):
    """What the instructor has given, besides the download."""

    policy: CoursePolicy
    roster: Roster | None
    groups: Sequence[Group]


@dataclass(frozen=True)
class Settlement:
    """The scored results, and what the caller must save with them. `marks` is None if no sheet is needed."""

    results: Results
    marks: MarkSheet | None
    first_met: FirstMet
    slip_days: bytes | None


def settle(
    results: Results, examined: Sequence[Examined], course: Course, ledger: Ledger, out: Path
) -> Settlement:
    """`results` with the examined submissions in it, scored.

    It writes nothing, so it also finds any mistake before the grading.
    """
    policy, roster = course.policy, course.roster
    scheme = results.scheme or recovered_scheme(results)
    results = _under_policy(results, scheme, policy)
    costs = Costs.from_scheme(scheme)
    if policy.says.crash_cap is not None:
        costs = replace(costs, crash_cap=policy.says.crash_cap)

    roll = Roll([one.record for one in examined], roster, course.groups)
    notices, first_met = list(roll.notices), FirstMet(ledger.decisions)
    decisions = find_decisions(policy, roll.directory, notices)
    late = _late_rules(policy, costs, roll, notices)
    students = [*roll.present, *(one for one in roll.absent if one.id in decisions)]
    doubts = {one.id: decisions[one.id].doubts(one, first_met) for one in students}
    for one, override, hold in grades_for_nothing(course.policy, roll, roster, late):
        if decisions[one.id].overrides.setdefault(None, override) is override:
            students += [] if one.id in doubts else [one]
            doubts[one.id] = [*doubts.get(one.id, ()), *filter(None, [hold])]

    findings = {one.record.work_id: one for one in examined if not one.record.is_absent}
    credited = [replace(findings.get(one.work_id, Examined(one)), record=one) for one in students]
    worths = {id_: Fraction(str(worth)) for id_, worth in results.parts.items()}
    scorer = Scorer(worths, results.cases, costs)
    open_parts: dict[str, list[str]] = defaultdict(list)
    for work in credited:
        open_parts[work.record.work_id] += scorer.open_parts(work, decisions[work.record.id])
    sheet = _mark_sheet(results, scheme, open_parts, out, notices)
    marks = sheet.marks(list(roll.works.values()), notices) if sheet else {}
    released = _released(policy, ledger, notices)
    lateness = {one.id: late.of(one, first_met) for one in roll.present} if late else {}

    scored = []
    for work in credited:
        one = work.record
        circumstances = Circumstances(
            decisions[one.id],
            lateness.get(one.id, Lateness()),
            *marks.get(one.work_id, ((), [])),
            doubts=[*doubts[one.id], *filter(None, [roll.questions.get(one.id)])],
            released=_floor(released.get(one.id) or released.get(one.work_id), one, results.max_score),
        )
        scored.append(scorer.score(work, circumstances, results.max_score))

    scored = with_one_page_each(with_scaling_explained(scored, roster) if roster else scored, notices)
    slip_days = None
    if late and late.slip_days:
        slip_days = late.slip_days.to_bytes([*roll.present, *roll.absent], _slip_days_used(scored, lateness))
    notices += canvas_notices(
        policy.says.late, scored, "canvas" in (results.layout, roster and roster.system)
    )
    return Settlement(
        replace(results, submissions=tuple(scored), notices=tuple(notices)), sheet, first_met, slip_days
    )


def _slip_days_used(
    scored: Sequence[SubmissionResult], lateness: Mapping[str, Lateness]
) -> dict[str, int | None]:
    """None while a person has yet to settle the time. Handing in nothing uses none."""
    used: dict[str, int | None] = {}
    for result in scored:
        if (own := lateness.get(result.id)) and (result.run_status or result.status) is not Status.MISSING:
            used[result.id] = None if own.doubt and result.score is None else own.slip_days
    return used


def _under_policy(results: Results, scheme: Scheme, policy: CoursePolicy) -> Results:
    """With the policy's rubric, its rulings on cases, and its release of the hidden ones."""
    policy.check_against(results.parts, results.cases, scheme.rubric)
    hidden = set() if policy.says.release_hidden else set(scheme.hidden)
    cases = {}
    for id_, info in results.cases.items():
        ruling, reason = policy.ruling(id_)
        cases[id_] = replace(info, hidden=id_ in hidden, ruling=ruling, ruling_reason=reason)
    return replace(results, cases=cases, rubric=(*scheme.rubric, *policy.rubric), scheme=scheme)


def _late_rules(policy: CoursePolicy, costs: Costs, roll: Roll, notices: list[str]) -> LateRules | None:
    """None if the grader deducts nothing for lateness."""
    late = policy.says.late
    if not late and costs.late_per_day:
        notices.append("The assignment's late penalty is not applied, because no policy gives `late.due`")
    if not late or late.deducted_by != "grader":
        return None
    if not late.rates and costs.late_per_day is not None:
        late = late.model_copy(update={"per_day": Amount(costs.late_per_day, is_share=True)})
    return LateRules(policy, late, roll, notices)


def _mark_sheet(
    results: Results, scheme: Scheme, open_parts: Mapping[str, list[str]], out: Path, notices: list[str]
) -> MarkSheet | None:
    """None if nothing is left to a marker."""
    if results.rubric or any(open_parts.values()):
        parts = {id_: _as_criterion(id_, worth, scheme) for id_, worth in results.parts.items()}
        return MarkSheet(out / MARKS_FILE, results.rubric, parts, open_parts)
    if (out / MARKS_FILE).exists():
        notices.append(f"{MARKS_FILE} is not used, because no policy with a rubric is given")
    return None


def _released(policy: CoursePolicy, ledger: Ledger, notices: list[str]) -> Mapping[str, Standing]:
    """The scores that must not be lowered."""
    if not policy.says.never_lower_released:
        return {}
    if not ledger.released:
        notices.append(
            "never_lower_released has no effect yet. `grader release` records what students have seen"
        )
    return ledger.released


def _as_criterion(part: str, worth: float, scheme: Scheme) -> Criterion:
    levels = {name: round(float(Fraction(share)) * worth, 2) for name, share in scheme.scale.items()}
    return Criterion(part, "", levels if round(worth, 2) in levels.values() else levels | {"Full": worth})


def _floor(released: Standing | None, submission: SubmissionResult, maximum: float) -> float | None:
    """A released score is a share of its total, for the work that was handed in. New work starts afresh."""
    if not released or not released.score or released.digest not in (submission.digest, submission.handed_in):
        return None
    return released.score * maximum / released.max_score
