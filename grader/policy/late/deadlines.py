"""Each student's deadline: the class's, or a later one from the policy or the LMS."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.policy.file import CoursePolicy, Entry
from grader.policy.late.clock import after
from grader.policy.people import Directory
from grader.policy.schema import LateSection, parse_duration
from grader.results.model import SubmissionResult
from grader.support.moments import MomentError, parse_moment
from grader.support.text import one_line

PLAUSIBLE = timedelta(days=90)
"""A time that is further from the deadline is more likely a slip of the pen."""
_WAIVED = "waived"


class Deadline(NamedTuple):
    """One student's. `at` is None if lateness is waived."""

    at: datetime | None
    extension: str = ""
    """Where a later one than the class's comes from, in words for the student."""
    doubt: str = ""
    """Why it may be later still."""


class Deadlines:
    """Making one refuses any mistake in the due date, the cut-off and the extensions."""

    def __init__(
        self, policy: CoursePolicy, late: LateSection, directory: Directory, notices: list[str]
    ) -> None:
        for key in ("due", "time_zone"):
            if getattr(late, key) is None:
                raise policy.error(["late"], f"'{key}' is missing. Give it, or write `deducted_by: lms`")
        self._late = late
        self.lms_zone = ZoneInfo(late.lms_time_zone) if late.lms_time_zone else late.zone
        try:
            self.due = self._end_of(late.due or "", late.zone)
        except ValueError as error:
            raise policy.error(["late", "due"], f"due: {error}") from None
        if late.cut_off is not None:
            self._check(policy, ["late", "cut_off"], late.cut_off, advice="")
        entries = []
        for student, written in late.extensions.items():
            keys = ["late", "extensions", student]
            is_waived = written.lower() == _WAIVED
            due = None if is_waived else self._check(policy, keys, written, f", or `{_WAIVED}`")
            if due and due - self.due > PLAUSIBLE:
                message = f"this extension is over {PLAUSIBLE.days} days. Check its year"
                notices.append(one_line(str(policy.error(keys, message))))
            entries.append(Entry(keys, student, due))
        granted = policy.by_student(entries, "an extension", directory, notices)
        self._granted = {id_: due for (id_, _), due in granted.items()}

    def _check(self, policy: CoursePolicy, keys: list[str], written: str, advice: str) -> datetime:
        try:
            moment = self._from(self.due, written)
        except ValueError as error:
            raise policy.error(keys, f"{error}, or give a length such as `2 days`{advice}") from None
        if moment < self.due:
            raise policy.error(keys, f"'{written}' is before the class's own due date")
        return moment

    def _from(self, start: datetime, length_or_date: str) -> datetime:
        try:
            return after(start, parse_duration(length_or_date))
        except ValueError:
            return self._end_of(length_or_date, self._late.zone)

    def _end_of(self, written: str, zone: ZoneInfo) -> datetime:
        return parse_moment(written, zone).end.astimezone(self._late.zone)

    def of(self, student: SubmissionResult) -> Deadline:
        """Someone with several extensions has the longest."""
        due = self._granted.get(student.id, self.due)
        if due is None:
            return Deadline(None)
        is_granted, listing = student.id in self._granted, student.listing
        deadline = Deadline(due, "your extension" if is_granted else "")
        doubts = list(listing.other_dates) if listing else []
        for written in listing.extensions if listing else ():
            try:
                stated = self._end_of(written, self.lms_zone)
            except MomentError:
                doubts.append(written)
                continue
            if stated > due:
                deadline, due = Deadline(stated, "your extension in Moodle"), stated
        if doubts and not is_granted:
            fact = f"the roster gives it a date of its own ({'; '.join(doubts)})"
            return deadline._replace(doubt=f"{fact}. Put its deadline in late.extensions")
        return deadline

    def cut_off(self, due: datetime) -> datetime | None:
        """For someone with that deadline. A length counts from there, and a date undoes no extension."""
        return None if self._late.cut_off is None else max(due, self._from(due, self._late.cut_off))
