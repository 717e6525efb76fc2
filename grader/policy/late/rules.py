"""How late each submission is. Times come from the LMS or from staff, and never from files."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from grader.policy.course import Course
from grader.policy.first_met import FirstMet
from grader.policy.late.clock import Delay, after
from grader.policy.late.deadlines import PLAUSIBLE, Deadline, Deadlines
from grader.policy.late.prices import Prices
from grader.policy.late.slip_days import SlipDays
from grader.policy.late.times import read_times
from grader.policy.roll import Roll
from grader.policy.schema import Amount, LateSection
from grader.results.model import Kind, SubmissionResult
from grader.results.provenance import Receipt
from grader.support.moments import Moment, MomentError, ZoneError, parse_moment, shared_order
from grader.support.text import count

_EVERYTHING = Amount(Fraction(1), is_share=True)
_TO_SETTLE = "Give it an extension in late.extensions, or override its total"


class Lateness(NamedTuple):
    """One submission's. The default costs nothing and says nothing."""

    cost: Amount | None = None
    account: str = ""
    """For the student."""
    doubt: str = ""
    """For the instructor: why it cannot be worked out."""
    slip_days: int = 0

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the student is told when nothing is deducted."""
        return (self.account,) if self.account and not self.cost else ()


class _DoubtError(Exception):
    """A person must look at it."""


class LateRules:
    """A policy's `late` section. Making one refuses any mistake in it, or in the tables that it names."""

    def __init__(self, course: Course, late: LateSection, roll: Roll, notices: list[str]) -> None:
        self._late = late
        policy, directory = course.policy, roll.directory
        self.deadlines = Deadlines(policy, late, directory, notices)
        self._prices = Prices(policy, late)
        self._times: dict[str, Moment] = {}
        if late.times:
            path = policy.file(["late", "times"], late.times)
            self._times = read_times(path, course.encoding, late.zone, directory, notices)
        self.slip_days = None
        if terms := late.slip_days:
            self.slip_days = SlipDays(terms, notices)
            if terms.balances:
                path = policy.file(["late", "slip_days", "balances"], terms.balances)
                self.slip_days.read_balances(path, course.encoding, directory)
        self._is_day_first = shared_order(map(_stated_time, roll.present))
        self._canvas_has_a_deadline = any(one.receipt and one.receipt.is_marked_late for one in roll.present)

    def of(self, submission: SubmissionResult, first_met: FirstMet) -> Lateness:
        """No time is ever guessed."""
        deadline = self.deadlines.of(submission)
        if deadline.at is None:
            return Lateness(account="lateness is waived")
        try:
            moment = self._moment(submission, first_met)
            if moment is None:
                return _without_time(submission.receipt)
            delay = Delay(deadline.at, moment.start, self._late.grace)
            self._require_plausible(moment, delay)
            if not delay.days:
                return Lateness(account=self._account("on time", delay, deadline))
            self._require_sure_deadline(submission, deadline)
            return self._charged(submission, delay, deadline)
        except _DoubtError as doubt:
            return Lateness(doubt=str(doubt))

    def is_expected(self, student: SubmissionResult) -> bool:
        """Whether someone who has handed in nothing has a time or an extension all the same."""
        has_time = student.is_absent and student.id in self._times  # an empty upload has its own
        return has_time or self.deadlines.of(student) != Deadline(self.deadlines.due)

    def _moment(self, submission: SubmissionResult, first_met: FirstMet) -> Moment | None:
        """Staff's time comes before the download's, and that before the roster's."""
        receipt = submission.receipt

        def require_fresh(time: str, fix: str) -> None:
            if first_met.has_changed(submission.handed_in, submission.id, time):
                raise _DoubtError(f"the work changed, but its time did not. {fix}")

        if (moment := self._times.get(submission.id)) and not _is_earlier_attempt_with_time(receipt):
            require_fresh(str(moment.start), "Correct it in late.times (any change confirms it)")
            return moment
        stated = _stated_time(submission)
        if stated and not (receipt and receipt.submitted):
            require_fresh(stated, "Download the roster again")
        try:
            return parse_moment(stated, self.deadlines.lms_zone, self._is_day_first) if stated else None
        except MomentError as error:
            fix = "Set late.lms_time_zone, or give" if isinstance(error, ZoneError) else "Give"
            raise _DoubtError(f"the LMS's time {error.fact}. {fix} the time in late.times") from None

    def _require_plausible(self, moment: Moment, delay: Delay) -> None:
        if not moment.has_time:
            raise _DoubtError(
                f"its time, {moment.start:%Y-%m-%d}, has no time of day. Give that in late.times"
            )
        if not self.deadlines.due - PLAUSIBLE < delay.submitted < delay.due + PLAUSIBLE:
            raise _DoubtError(
                f"its time, {self._shown(delay.submitted)}, is over {PLAUSIBLE.days} days "
                f"from the deadline, {self._shown(delay.due)}. "
                "Correct whichever is wrong, or write `waived` for it in late.extensions"
            )

    def _require_sure_deadline(self, submission: SubmissionResult, deadline: Deadline) -> None:
        if deadline.doubt:
            raise _DoubtError(deadline.doubt)
        is_unmarked = submission.receipt is not None and submission.receipt.is_marked_late is False
        if is_unmarked and self._canvas_has_a_deadline and not deadline.extension:
            raise _DoubtError(
                "its time is late, but Canvas does not mark it LATE, so it may have a later deadline there. "
                "Put its deadline in late.extensions"
            )

    def _charged(self, submission: SubmissionResult, delay: Delay, deadline: Deadline) -> Lateness:
        if (cut_off := self.deadlines.cut_off(delay.due)) and not delay.is_by(cut_off):
            receipt = submission.receipt
            if receipt and receipt.attempts > 1 and not submission.replacement:
                raise _DoubtError(
                    f"attempt {receipt.attempts} came after the cut-off, but an earlier one may not have. "
                    "Name the attempt that counts under `replacements`"
                )
            verdict = f"after the cut-off of {self._shown(cut_off)}, so it earns nothing"
            return Lateness(_EVERYTHING, self._account(verdict, delay, deadline))
        used, balance = self._slip(submission.id, delay.days)
        rest = delay._replace(due=after(delay.due, timedelta(days=used)))
        if not rest.days:
            return Lateness(
                account=self._account(f"on time, by using {balance}", delay, deadline), slip_days=used
            )
        if not (price := self._prices.of(rest)):
            raise _DoubtError(
                f"it is {count(delay.days, 'day')} late, which the policy has no cost for. {_TO_SETTLE}"
            )
        verdict = f"{price.verdict}, after using {balance}" if used else price.verdict
        cost = price.amount if price.amount.value else None
        return Lateness(cost, self._account(verdict, delay, deadline), slip_days=used)

    def _slip(self, id_: str, days_late: int) -> tuple[int, str]:
        """How many slip days are used, and the words for that."""
        if not self.slip_days:
            return 0, ""
        usable, left = self.slip_days.usable(id_), self.slip_days.left(id_)
        if usable is None or left is None:
            raise _DoubtError(
                "its slip days are not known. Settle the earlier assignment, or fill in `left` there"
            )
        used = min(days_late, usable)
        return used, f"{count(used, 'slip day')} ({left - used} left)"

    def _account(self, verdict: str, delay: Delay, deadline: Deadline) -> str:
        account = f"{verdict}: submitted {self._shown(delay.submitted)}, due {self._shown(delay.due)}"
        if deadline.extension:
            account += f" with {deadline.extension}"
        if delay.grace:
            account += f" and {count(round(delay.grace / timedelta(minutes=1)), 'minute')} of grace"
        return account

    def _shown(self, moment: datetime) -> str:
        has_seconds = moment.second and moment.microsecond != 999_999
        return moment.astimezone(self._late.zone).strftime(f"%Y-%m-%d %H:%M{':%S' if has_seconds else ''} %Z")


def _stated_time(submission: SubmissionResult) -> str:
    """The download's, or else the roster's. Empty if neither has one."""
    receipt, listing = submission.receipt, submission.listing
    return (receipt and receipt.submitted) or (listing and listing.submitted) or ""


def _is_earlier_attempt_with_time(receipt: Receipt | None) -> bool:
    """Staff's table has the latest attempt's, so what the LMS says of an earlier one comes first."""
    if not receipt or receipt.attempt == receipt.attempts:
        return False
    return bool(receipt.submitted) or receipt.is_marked_late is False


def _without_time(receipt: Receipt | None) -> Lateness:
    """Only the LMS's word that it was on time can settle it."""
    is_marked_late = receipt.is_marked_late if receipt else None
    if is_marked_late is False:
        return Lateness()
    fact = "Canvas marks it LATE, but not by how much" if is_marked_late else "no time is known"
    return Lateness(doubt=f"{fact}. Give its time in late.times, or set `deducted_by: lms`")


def canvas_notices(
    late: LateSection | None, submissions: Sequence[SubmissionResult], uses_canvas: bool
) -> list[str]:
    """A warning if lateness may be deducted twice or not at all, or if the policy's terms go unused."""
    marked = sum(bool(result.receipt and result.receipt.is_marked_late) for result in submissions)
    if late is None and marked:
        return [
            f"Canvas marks {count(marked, 'submission')} LATE, and nothing is deducted here. "
            "Give the policy a `late` section, with `deducted_by: lms` to leave it to Canvas"
        ]
    if (
        late
        and late.deducted_by == "lms"
        and (late.extensions or late.rates or late.cut_off or late.slip_days)
    ):
        return ["Lateness is left to the LMS, so the policy's penalty and extensions are not used"]
    if uses_canvas and any(found.kind is Kind.LATE for result in submissions for found in result.deductions):
        return [
            "Lateness is deducted here. If the course has a late policy in Canvas too, "
            "it will be deducted twice. Turn that off, or set `deducted_by: lms`"
        ]
    return []
