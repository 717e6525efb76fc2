"""Applies a policy, the marks and a roster to a whole class's results."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.assignment.model import Policy
from grader.policy.decisions import Decisions, find_decisions
from grader.policy.file import CoursePolicy
from grader.policy.first_met import FirstMet
from grader.policy.grade import Circumstances, Scorer
from grader.policy.gradebook.matching import absent_from, match_roster
from grader.policy.gradebook.roster import Roster
from grader.policy.lateness import Lateness, LateRules, canvas_notices
from grader.policy.marks import MARKS_FILE, MarkSheet
from grader.policy.people import Directory
from grader.policy.schema import Amount
from grader.results.ledger import Ledger, Standing
from grader.results.model import CONVENTIONS, Criterion, Kind, Results, Scheme, SubmissionResult


@dataclass(frozen=True)
class Settlement:
    results: Results
    marks: MarkSheet | None
    first_met: FirstMet


def settle(
    results: Results, policy: CoursePolicy, roster: Roster | None, ledger: Ledger, out: Path
) -> Settlement:
    """Writes nothing, so it also finds any mistake before the grading."""
    says, scheme = policy.says, results.scheme or _recovered_scheme(results)
    policy.check_against(results.parts, results.cases, scheme.rubric)
    hidden = set(() if says.release_hidden else scheme.hidden)
    cases = {}
    for id_, info in results.cases.items():
        ruling, reason = policy.ruling(id_)
        cases[id_] = replace(info, hidden=id_ in hidden, ruling=ruling, ruling_reason=reason)
    results = replace(results, cases=cases, rubric=(*scheme.rubric, *policy.rubric), scheme=scheme)

    submissions, notices = match_roster(results.submissions, roster)
    directory = Directory(submissions, absent_from(roster, submissions))
    first_met = FirstMet(ledger.decisions)
    decisions = find_decisions(policy, directory, notices)
    costs = _costs(scheme, says.crash_cap)
    late = None
    if says.late and says.late.deducted_by == "grader":
        default = None if costs.late_per_day is None else Amount(costs.late_per_day, is_share=True)
        late = LateRules(
            policy, says.late.model_copy(update={"per_day": says.late.per_day or default}), directory, notices
        )
    elif costs.late_per_day and not says.late:
        notices.append("The assignment's late penalty is not applied, because no policy gives `late.due`")
    open_parts = {
        one.id: _open_parts(one, results, decisions.get(one.id, Decisions())) for one in submissions
    }
    has_marks = results.rubric or any(open_parts.values())
    parts = {id_: _as_criterion(id_, worth, scheme) for id_, worth in results.parts.items()}
    sheet = MarkSheet(out / MARKS_FILE, results.rubric, parts, open_parts) if has_marks else None
    marks = sheet.marks(submissions, notices) if sheet else {}
    if not sheet and (out / MARKS_FILE).exists():
        notices.append(f"{MARKS_FILE} is not used, because no policy with a rubric is given")
    if says.never_lower_released and not ledger.released:
        notices.append(
            "never_lower_released has no effect yet. `grader release` records what students have seen"
        )

    scorer, settled = Scorer(results, costs), []
    for submission in submissions:
        own = decisions.get(submission.id, Decisions())
        released = ledger.released.get(submission.id) if says.never_lower_released else None
        circumstances = Circumstances(
            own,
            late.of(submission, first_met) if late else Lateness(),
            *marks.get(submission.id, ((), [])),
            doubts=own.doubts(submission, first_met),
            released=_floor(released, submission, results.max_score),
        )
        settled.append(scorer.score(submission, circumstances))
    notices += canvas_notices(says.late, settled, "canvas" in (results.layout, roster and roster.system))
    return Settlement(replace(results, submissions=tuple(settled), notices=tuple(notices)), sheet, first_met)


def _costs(scheme: Scheme, crash_cap: Fraction | None) -> Policy:
    costs, rule_costs, shares = (
        {name: Fraction(share) for name, share in written.items()}
        for written in (scheme.costs, scheme.rule_costs, scheme.shares)
    )
    return Policy(costs, rule_costs, **(shares if crash_cap is None else shares | {"crash_cap": crash_cap}))


def _as_criterion(part: str, worth: float, scheme: Scheme) -> Criterion:
    levels = {name: round(float(Fraction(share)) * worth, 2) for name, share in scheme.scale.items()}
    return Criterion(part, "", levels if round(worth, 2) in levels.values() else levels | {"Full": worth})


def _open_parts(submission: SubmissionResult, results: Results, decisions: Decisions) -> list[str]:
    return [
        part.id
        for part in submission.parts
        if part.id not in decisions.overrides
        and any(
            not results.cases[case.id].ruling
            for case in replace(part, cases=part.cases + part.set_aside).open_cases
        )
    ]


def _floor(released: Standing | None, submission: SubmissionResult, maximum: float) -> float | None:
    """A released score is a share of its total, for the work that was handed in. New work starts afresh."""
    if not released or not released.score or released.digest not in (submission.digest, submission.handed_in):
        return None
    return released.score * maximum / released.max_score


def _recovered_scheme(results: Results) -> Scheme:
    """Results from before schemes were stored name every share that cost anyone a point."""
    costs = {kind.value: "0" for kind in CONVENTIONS}
    rule_costs: dict[str, str] = {}
    for submission in results.submissions:
        for found in (
            *submission.deductions,
            *(found for part in submission.parts for found in part.deductions),
        ):
            share = str(Fraction(re.findall(r"\(([\d.]+)% of the \w+\)$", found.reason)[0]) / 100)
            (rule_costs if found.kind is Kind.RULE else costs)[found.rule or found.kind.value] = share
    return Scheme(costs, rule_costs, tuple(id_ for id_, info in results.cases.items() if info.hidden))
