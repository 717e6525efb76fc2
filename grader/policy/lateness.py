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
from grader.results.model import Kind, Receipt, SubmissionResult
from grader.support.moments import MomentError, parse_moment
from grader.support.text import count

_WAIVED = "waived"


class Lateness(NamedTuple):
    """One submission's, in started days. The default costs nothing and says nothing."""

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
    """A policy's deadline, extensions and table of times. Making one refuses any mistake in them."""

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
        self._extensions = self._read_extensions(policy, directory, notices)
        self._times: dict[str, datetime] = {}
        if late.times:
            path = policy.file(["late", "times"], late.times)
            self._times = read_times(path, late.zone, directory, notices)

    def _read_extensions(
        self, policy: CoursePolicy, directory: Directory, notices: list[str]
    ) -> dict[str, datetime | None]:
        """By id, a student's own deadline, or None if lateness is waived."""
        extensions: dict[str, datetime | None] = {}
        for student, written in self._late.extensions.items():
            keys = ["late", "extensions", student]
            try:
                due = self._extended(written)
            except ValueError as error:
                raise policy.error(
                    keys, f"{error}, or give a length such as `2 days`, or `{_WAIVED}`"
                ) from None
            if due and due < self._due:
                raise policy.error(keys, f"'{written}' is before the class's own due date")
            if (id_ := policy.student(keys, student, directory, notices)) in extensions:
                raise policy.error(keys, f"{id_} already has an extension. Remove one")
            if id_:
                extensions[id_] = due
        return extensions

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
        """Staff's time comes before the download's, and that before the roster's. None is ever guessed."""
        due = self._extensions.get(submission.id, self._due)
        if due is None:
            return Lateness(account="lateness is waived")
        staff_time = self._staff_time(submission)
        if doubt := _stale_time(submission, staff_time, first_met):
            return Lateness(doubt=doubt)
        try:
            submitted = staff_time or self._lms_time(submission)
        except MomentError as error:
            fix = "Set late.lms_time_zone, or give the time in late.times"
            return Lateness(doubt=f"the LMS's time {error.fact}. {fix}")
        if submitted is None:
            return _without_time(submission.receipt)
        return self._measured(submitted, due, is_extended=submission.id in self._extensions)

    def _staff_time(self, submission: SubmissionResult) -> datetime | None:
        """Staff's table has the latest attempt's, so what the LMS says of an earlier one comes first."""
        receipt = submission.receipt
        if receipt and receipt.attempt < receipt.attempts:
            is_known_to_lms = receipt.submitted or receipt.is_marked_late is False
            if is_known_to_lms:
                return None
        return self._times.get(submission.id)

    def _lms_time(self, submission: SubmissionResult) -> datetime | None:
        """None if the LMS gives no time, or only a date."""
        stated = _download_time(submission) or _roster_time(submission)
        if not stated:
            return None
        moment = parse_moment(stated, self._lms_zone)
        return moment.start if moment.has_time else None

    def _measured(self, submitted: datetime, due: datetime, is_extended: bool) -> Lateness:
        grace, per_day = self._late.grace, self._late.per_day
        days = days_late(submitted, due, grace)
        verdict = f"{count(days, 'day')} late, at {per_day} for each started day" if days else "on time"
        account = f"{verdict}: submitted {self._shown(submitted)}, due {self._shown(due)}"
        if is_extended:
            account += " with your extension"
        if grace:
            account += f" and {count(round(grace / timedelta(minutes=1)), 'minute')} of grace"
        return Lateness(days, per_day or NOTHING, account)

    def _shown(self, moment: datetime) -> str:
        has_seconds = moment.second and moment.microsecond != 999_999
        return moment.astimezone(self._late.zone).strftime(f"%Y-%m-%d %H:%M{':%S' if has_seconds else ''} %Z")


def _download_time(submission: SubmissionResult) -> str | None:
    return submission.receipt.submitted if submission.receipt else None


def _roster_time(submission: SubmissionResult) -> str | None:
    return submission.listing.submitted if submission.listing else None


def _stale_time(submission: SubmissionResult, staff_time: datetime | None, first_met: FirstMet) -> str | None:
    """A doubt, if a time that did not come with the work was first met beside other work."""
    if staff_time:
        time, fix = str(staff_time), "Correct it in late.times (any change confirms it)"
    elif not _download_time(submission) and (listed := _roster_time(submission)):
        time, fix = listed, "Download the roster again"
    else:
        return None
    if first_met.has_changed(submission.handed_in, submission.id, time):
        return f"the work changed, but its time did not. {fix}"
    return None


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
    if late and late.deducted_by == "lms" and (late.extensions or late.per_day):
        return ["Lateness is left to the LMS, so the policy's penalty and extensions are not used"]
    if uses_canvas and any(found.kind is Kind.LATE for result in submissions for found in result.deductions):
        return [
            "Lateness is deducted here. If the course has a late policy in Canvas too, "
            "it will be deducted twice. Turn that off, or set `deducted_by: lms`"
        ]
    return []
