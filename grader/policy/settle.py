"""Applies a policy, the marks, a roster and groups to a whole class's results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.policy.absence import Absences
from grader.policy.course import Course
from grader.policy.decisions import find_decisions
from grader.policy.file import CoursePolicy
from grader.policy.first_met import FirstMet
from grader.policy.grade import Circumstances, Scorer
from grader.policy.gradebook.filling import with_scaling_explained
from grader.policy.groups.crediting import with_one_page_each
from grader.policy.late.rules import Lateness, LateRules, canvas_notices
from grader.policy.late.slip_days import SLIP_DAYS_FILE
from grader.policy.marking.book import MarkBook
from grader.policy.marking.exchange import Exchange
from grader.policy.marking.outcome import Outcome
from grader.policy.marks import MarkSheet, as_criterion, marked_work
from grader.policy.roll import Roll
from grader.policy.schema import Amount
from grader.results.by_hand import Mark
from grader.results.findings import Examined
from grader.results.journal import Journal, Topic
from grader.results.ledger import MARKS_FILE, Ledger, Standing
from grader.results.migration import recovered_scheme
from grader.results.model import Results, Scheme, Status, SubmissionResult
from grader.results.scoring import Costs
from grader.support.text import one_line


@dataclass(frozen=True)
class Settlement:
    """The scored results, and what the caller must save with them. `marks` is None if no sheet is needed."""

    results: Results
    marks: MarkSheet | None
    book: MarkBook
    first_met: FirstMet
    slip_days: bytes | None


def settle(
    results: Results, examined: Sequence[Examined], course: Course, ledger: Ledger, out: Path
) -> Settlement:
    """`results` with the examined submissions in it, scored.

    It writes nothing, so it also finds any mistake before the grading.
    """
    scheme = results.scheme or recovered_scheme(results)
    results = _under_policy(results, scheme, course.policy)
    book = MarkBook(Journal(out, results.assignment))
    return _Settler(results, scheme, examined, course, ledger, book).settle(out)


class _Settler:
    """Making one works out who is in the class, and what the policy says of each."""

    def __init__(
        self,
        results: Results,
        scheme: Scheme,
        examined: Sequence[Examined],
        course: Course,
        ledger: Ledger,
        book: MarkBook,
    ) -> None:
        self._book = book
        self._results, self._scheme, self._course, self._ledger = results, scheme, course, ledger
        self._roll = Roll([one.record for one in examined], course.roster, course.groups)
        self._findings = {one.record.work_id: one for one in examined if not one.record.is_absent}
        self._notices = [*course.notices, *self._roll.notices]
        self._first_met = FirstMet(ledger.decisions)
        self._decisions = find_decisions(course.policy, self._roll.directory, self._notices)

        costs = Costs.from_scheme(scheme)
        if course.policy.says.crash_cap is not None:
            costs = replace(costs, crash_cap=course.policy.says.crash_cap)
        worths = {id_: Fraction(str(worth)) for id_, worth in results.parts.items()}
        self._scorer = Scorer(worths, results.cases, costs)
        self._late = _late_rules(course, costs, self._roll, self._notices)

    def settle(self, out: Path) -> Settlement:
        roll, policy, notices = self._roll, self._course.policy, self._notices
        doubts = self._doubts()
        students = [one for one in (*roll.present, *roll.absent) if one.id in doubts]
        works = [replace(self._findings.get(one.work_id, Examined(one)), record=one) for one in students]
        sheet = self._mark_sheet(works, out)
        marks = self._marks(sheet) if sheet else {}
        released = _released(policy, self._ledger, notices)
        lateness = {}
        if self._late:
            lateness = {one.id: self._late.of(one, self._first_met) for one in roll.present}

        scored, maximum = [], self._results.max_score
        for work in works:
            one = work.record
            circumstances = Circumstances(
                self._decisions[one.id],
                lateness.get(one.id, Lateness()),
                *marks.get(one.work_id, ((), [])),
                comments=self._outcome(one).comments,
                doubts=[*doubts[one.id], *self._outcome(one).doubts()],
                released=_floor(released.get(one.id) or released.get(one.work_id), one, maximum),
            )
            scored.append(self._scorer.score(work, circumstances, maximum))

        roster = self._course.roster
        if roster:
            scored = with_scaling_explained(scored, roster)
        scored = with_one_page_each(scored, notices)
        slip_days = self._slip_days(scored, lateness, out)
        uses_canvas = "canvas" in (self._results.layout, roster and roster.system)
        notices += canvas_notices(policy.says.late, scored, uses_canvas)
        results = replace(self._results, submissions=tuple(scored), notices=tuple(notices))
        return Settlement(results, sheet, self._book, self._first_met, slip_days)

    def _doubts(self) -> dict[str, list[str]]:
        """By id, for everyone who gets a result: what a person must settle first."""
        roll, decisions = self._roll, self._decisions
        students = [*roll.present, *(one for one in roll.absent if one.id in decisions)]
        doubts = {one.id: list(decisions[one.id].doubts(one, self._first_met)) for one in students}
        self._add_desk_overrides(doubts)
        for one, override, hold in Absences(self._course, roll, self._late, self._first_met).grades():
            if None not in decisions[one.id].overrides:  # staff's own override of the total comes first
                decisions[one.id].overrides[None] = override
                doubts.setdefault(one.id, []).extend([hold] if hold else [])
        for id_, question in roll.questions.items():
            doubts[id_].append(question)
        return doubts

    def _outcome(self, student: SubmissionResult) -> Outcome:
        return Outcome(
            self._book, student.work_id, marked_work(self._roll.works.get(student.work_id, student))
        )

    def _add_desk_overrides(self, doubts: dict[str, list[str]]) -> None:
        book, everyone = self._book, [*self._roll.present, *self._roll.absent]
        slots = (*book.slots(Topic.OVERRIDE), *book.slots(Topic.PLACEMENT))
        owners = {slot.owner for slot in slots if book.values(slot, object) != [None]}
        for one in everyone:
            if one.work_id in owners:
                found = self._outcome(one).add_overrides(self._decisions[one.id], self._results.parts)
                doubts.setdefault(one.id, []).extend(found)
        for owner in sorted(owners - {one.work_id for one in everyone}):
            self._notices.append(
                one_line(f"'{owner}' has comments or overrides from the desk, but is nobody's id")
            )

    def _marks(self, sheet: MarkSheet) -> dict[str, tuple[tuple[Mark, ...], list[str]]]:
        """Once the desk has been used, its book has them all, and the sheet is a way to edit that."""
        works = list(self._roll.works.values())
        if not self._book.actions:
            return sheet.marks(works, self._notices)
        exchange = Exchange(sheet, self._book, works, self._notices)
        if not exchange.had_history:
            self._notices.append(
                f"{MARKS_FILE} had no column `desk history`, so its empty cells took the desk's marks. "
                "To remove a mark, empty its cell now"
            )
        exchange.take_edits()
        exchange.show()
        self._notices += sheet.why_not_saved()
        return {work.id: sheet.judged(work, self._outcome(work).entry) for work in works}

    def _mark_sheet(self, works: Sequence[Examined], out: Path) -> MarkSheet | None:
        """None if nothing is left to a marker."""
        results = self._results
        open_parts: dict[str, list[str]] = defaultdict(list)
        for work in works:
            open_parts[work.record.work_id] += self._scorer.open_parts(work, self._decisions[work.record.id])
        marked = {slot.name for slot in self._book.slots(Topic.MARK)}
        if results.rubric or any(open_parts.values()) or marked & results.parts.keys():
            parts = {id_: as_criterion(id_, worth, self._scheme) for id_, worth in results.parts.items()}
            return MarkSheet(
                out / MARKS_FILE, results.rubric, parts, open_parts, self._course.encoding, marked
            )
        if (out / MARKS_FILE).exists():
            self._notices.append(f"{MARKS_FILE} is not used, because no policy with a rubric is given")
        return None

    def _slip_days(
        self, scored: Sequence[SubmissionResult], lateness: Mapping[str, Lateness], out: Path
    ) -> bytes | None:
        """The balances for the next assignment, if the policy has slip days."""
        if self._late and self._late.slip_days:
            everyone = [*self._roll.present, *self._roll.absent]
            return self._late.slip_days.to_bytes(everyone, _slip_days_used(scored, lateness))
        if (out / SLIP_DAYS_FILE).exists():
            self._notices.append(f"{SLIP_DAYS_FILE} is out of date, because the policy has no slip days now")
        return None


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


def _late_rules(course: Course, costs: Costs, roll: Roll, notices: list[str]) -> LateRules | None:
    """None if the grader deducts nothing for lateness."""
    late = course.policy.says.late
    if not late and costs.late_per_day:
        notices.append("The assignment's late penalty is not applied, because no policy gives `late.due`")
    if not late or late.deducted_by != "grader":
        return None
    if not late.rates and costs.late_per_day is not None:
        late = late.model_copy(update={"per_day": Amount(costs.late_per_day, is_share=True)})
    return LateRules(course, late, roll, notices)


def _released(policy: CoursePolicy, ledger: Ledger, notices: list[str]) -> Mapping[str, Standing]:
    """The scores that must not be lowered."""
    if not policy.says.never_lower_released:
        return {}
    if not ledger.released:
        notices.append(
            "never_lower_released has no effect yet. `grader release` records what students have seen"
        )
    return ledger.released


def _floor(released: Standing | None, submission: SubmissionResult, maximum: float) -> float | None:
    """A released score is a share of its total, for the work that was handed in. New work starts afresh."""
    if not released or not released.score or released.digest not in (submission.digest, submission.handed_in):
        return None
    return released.score * maximum / released.max_score
