"""Applies a policy, the marks and a roster to a whole class's results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.policy.decisions import Decisions, find_decisions
from grader.policy.file import CoursePolicy
from grader.policy.first_met import FirstMet
from grader.policy.grade import Circumstances, Scorer
from grader.policy.gradebook.matching import absent_from, match_roster
from grader.policy.gradebook.roster import Roster
from grader.policy.lateness import Lateness, LateRules, canvas_notices
from grader.policy.marks import MarkSheet
from grader.policy.people import Directory
from grader.policy.schema import Amount
from grader.results.findings import Examined
from grader.results.ledger import MARKS_FILE, Ledger, Standing
from grader.results.migration import recovered_scheme
from grader.results.model import Criterion, Results, Scheme, SubmissionResult
from grader.results.scoring import Costs


@dataclass(frozen=True)
class Settlement:
    """The scored results, and what the caller must save with them. `marks` is None if no sheet is needed."""

    results: Results
    marks: MarkSheet | None
    first_met: FirstMet


def settle(
    results: Results,
    examined: Sequence[Examined],
    policy: CoursePolicy,
    roster: Roster | None,
    ledger: Ledger,
    out: Path,
) -> Settlement:
    """`results` with the examined submissions in it, scored.

    It writes nothing, so it also finds any mistake before the grading.
    """
    says, scheme = policy.says, results.scheme or recovered_scheme(results)
    results = _under_policy(results, scheme, policy)
    costs = Costs.from_scheme(scheme)
    if says.crash_cap is not None:
        costs = replace(costs, crash_cap=says.crash_cap)

    records, notices = match_roster([one.record for one in examined], roster)
    examined = [replace(one, record=record) for one, record in zip(examined, records, strict=True)]
    directory = Directory(records, absent_from(roster, records))
    decisions = defaultdict(Decisions, find_decisions(policy, directory, notices))
    late = _late_rules(policy, costs, directory, notices)

    worths = {id_: Fraction(str(worth)) for id_, worth in results.parts.items()}
    scorer, first_met = Scorer(worths, results.cases, costs), FirstMet(ledger.decisions)
    open_parts = {one.record.id: scorer.open_parts(one, decisions[one.record.id]) for one in examined}
    sheet = _mark_sheet(results, scheme, open_parts, out, notices)
    marks = sheet.marks(records, notices) if sheet else {}
    released = _released(policy, ledger, notices)

    scored = []
    for one in examined:
        record = one.record
        circumstances = Circumstances(
            decisions[record.id],
            late.of(record, first_met) if late else Lateness(),
            *marks.get(record.id, ((), [])),
            doubts=decisions[record.id].doubts(record, first_met),
            released=_floor(released.get(record.id), record, results.max_score),
        )
        scored.append(scorer.score(one, circumstances, results.max_score))

    notices += canvas_notices(says.late, scored, "canvas" in (results.layout, roster and roster.system))
    return Settlement(replace(results, submissions=tuple(scored), notices=tuple(notices)), sheet, first_met)


def _under_policy(results: Results, scheme: Scheme, policy: CoursePolicy) -> Results:
    """With the policy's rubric, its rulings on cases, and its release of the hidden ones."""
    policy.check_against(results.parts, results.cases, scheme.rubric)
    hidden = set() if policy.says.release_hidden else set(scheme.hidden)
    cases = {}
    for id_, info in results.cases.items():
        ruling, reason = policy.ruling(id_)
        cases[id_] = replace(info, hidden=id_ in hidden, ruling=ruling, ruling_reason=reason)
    return replace(results, cases=cases, rubric=(*scheme.rubric, *policy.rubric), scheme=scheme)


def _late_rules(
    policy: CoursePolicy, costs: Costs, directory: Directory, notices: list[str]
) -> LateRules | None:
    """None if the grader deducts nothing for lateness."""
    late = policy.says.late
    if not late and costs.late_per_day:
        notices.append("The assignment's late penalty is not applied, because no policy gives `late.due`")
    if not late or late.deducted_by != "grader":
        return None
    if late.per_day is None and costs.late_per_day is not None:
        late = late.model_copy(update={"per_day": Amount(costs.late_per_day, is_share=True)})
    return LateRules(policy, late, directory, notices)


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
