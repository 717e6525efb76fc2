"""How late each submission is. Times come from the LMS or from staff, and never from files."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.policy.file import CoursePolicy
from grader.policy.first_met import FirstMet
from grader.policy.people import Directory
from grader.policy.schema import NOTHING, Amount, LateSection, parse_duration
from grader.policy.times import read_times
from grader.results.model import Kind, SubmissionResult
from grader.support.moments import MomentError, parse_moment
from grader.support.text import count

_WAIVED = "waived"


class Lateness(NamedTuple):
    days: int = 0
    per_day: Amount = NOTHING
    account: str = ""
    """For the student."""
    doubt: str = ""
    """For the instructor: why it cannot be worked out."""

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the student is told when nothing is deducted."""
        return (self.account,) if self.account and not self.days else ()


def days_late(submitted: datetime, due: datetime, grace: timedelta) -> int:
    """Each day ends at the due date's time on the clock, also when the clocks change."""

    def is_within(days: int) -> bool:
        return submitted.timestamp() <= (due + timedelta(days=days)).timestamp() + grace.total_seconds()

    days = max(0, (submitted - grace - due).days - 1)
    while not is_within(days):
        days += 1
    return days


class LateRules:
    def __init__(
        self, policy: CoursePolicy, late: LateSection, directory: Directory, notices: list[str]
    ) -> None:
        for key in ("due", "time_zone", "per_day"):
            if getattr(late, key) is None:
                raise policy.error(["late"], f"'{key}' is missing. Give it, or write `deducted_by: lms`")
        self._late = late
        self._lms_zone = ZoneInfo(late.lms_time_zone) if late.lms_time_zone else late.zone
        try:
            self._due = self._deadline(late.due or "")
        except ValueError as error:
            raise policy.error(["late", "due"], f"due: {error}") from None
        self._extensions: dict[str, datetime | None] = {}
        for student, written in late.extensions.items():
            keys = ["late", "extensions", student]
            try:
                due = self._extended(written)
            except ValueError as error:
                raise policy.error(
                    keys, f"{error}, or give a length such as `2 days`, or `{_WAIVED}`"
                ) from None
            if due and due < self._due:
                raise policy.error(keys, f"'{written}' is before the class's own due date")
            if (id_ := policy.student(keys, student, directory, notices)) in self._extensions:
                raise policy.error(keys, f"{id_} already has an extension. Remove one")
            if id_:
                self._extensions[id_] = due
        times = policy.file(["late", "times"], late.times) if late.times else None
        self._times = read_times(times, late.zone, directory, notices) if times else {}

    def _deadline(self, written: str) -> datetime:
        return parse_moment(written, self._late.zone).end.astimezone(self._late.zone)

    def _extended(self, written: str) -> datetime | None:
        if written.lower() == _WAIVED:
            return None
        try:
            return self._due + parse_duration(written)
        except ValueError:
            return self._deadline(written)

    def of(self, submission: SubmissionResult, first_met: FirstMet) -> Lateness:
        due = self._extensions.get(submission.id, self._due)
        if due is None:
            return Lateness(account="lateness is waived")
        receipt, listing = submission.receipt, submission.listing
        submitted = self._times.get(submission.id)
        is_earlier_attempt = receipt and receipt.attempt < receipt.attempts
        if is_earlier_attempt and receipt and (receipt.submitted or receipt.is_marked_late is False):
            submitted = None  # staff's table has the latest attempt's
        apart = submitted or (not (receipt and receipt.submitted) and listing and listing.submitted)
        if apart and first_met.has_changed(submission.handed_in, submission.id, str(apart)):
            fix = (
                "Correct it in late.times (any change confirms it)"
                if submitted
                else "Download the roster again"
            )
            return Lateness(doubt=f"the work changed, but its time did not. {fix}")
        if not submitted and (stated := (receipt and receipt.submitted) or (listing and listing.submitted)):
            try:
                moment = parse_moment(stated, self._lms_zone)
            except MomentError as error:
                fix = "Set late.lms_time_zone, or give the time in late.times"
                return Lateness(doubt=f"the LMS's time {error.fact}. {fix}")
            submitted = moment.start if moment.has_time else None
        if not submitted:
            if receipt and receipt.is_marked_late is False:
                return Lateness()
            fact = (
                "Canvas marks it LATE, but not by how much"
                if receipt and receipt.is_marked_late
                else "no time is known"
            )
            return Lateness(doubt=f"{fact}. Give its time in late.times, or set `deducted_by: lms`")
        days = days_late(submitted, due, self._late.grace)
        terms = f"due {self._shown(due)}{' with your extension' if submission.id in self._extensions else ''}"
        if grace := self._late.grace:
            terms += f" and {count(round(grace / timedelta(minutes=1)), 'minute')} of grace"
        verdict = (
            f"{count(days, 'day')} late, at {self._late.per_day} for each started day" if days else "on time"
        )
        return Lateness(
            days, self._late.per_day or NOTHING, f"{verdict}: submitted {self._shown(submitted)}, {terms}"
        )

    def _shown(self, moment: datetime) -> str:
        has_seconds = moment.second and moment.microsecond != 999_999
        return moment.astimezone(self._late.zone).strftime(f"%Y-%m-%d %H:%M{':%S' if has_seconds else ''} %Z")


def canvas_notices(
    late: LateSection | None, submissions: Sequence[SubmissionResult], uses_canvas: bool
) -> list[str]:
    marked = sum(bool(result.receipt and result.receipt.is_marked_late) for result in submissions)
    if late is None and marked:
        return [
            f"Canvas marks {count(marked, 'submission')} LATE, and nothing is deducted here. "
            "Give the policy a `late` section, with `deducted_by: lms` to leave it to Canvas"
        ]
    if late and late.deducted_by == "lms" and (late.extensions or late.per_day):
        return ["Lateness is left to the LMS, so the policy's penalty and extensions are not used"]
    if uses_canvas and any(found.kind is Kind.LATE for result in submissions for found in result.deductions):
        return [
            "Lateness is deducted here. If the course has a late policy in Canvas too, "
            "it will be deducted twice. Turn that off, or set `deducted_by: lms`"
        ]
    return []
