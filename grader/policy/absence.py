"""The grade that a policy gives to everyone who handed in nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.policy.course import Course
from grader.policy.late.rules import LateRules
from grader.policy.roll import Roll
from grader.policy.schema import OverrideSection
from grader.results.model import Status, SubmissionResult

_TO_CONFIRM = "To give the grade all the same, write an override"


class GradeForNothing(NamedTuple):
    """It is given as an override of the total. `hold` says why it may be undeserved."""

    student: SubmissionResult
    override: OverrideSection
    hold: str | None


def grades_for_nothing(course: Course, roll: Roll, late: LateRules | None) -> Iterator[GradeForNothing]:
    """For empty submissions, and those on the roster without any. A grade in the gradebook already stays."""
    score, roster = course.policy.says.no_submission, course.roster
    if score is None:
        return
    graded = {person.row for person in roster.people if roster.grade_of(person)} if roster else set()
    for student in (*roll.present, *roll.absent):
        is_missing = (student.run_status or student.status) is Status.MISSING
        if is_missing and not (student.listing and student.listing.row in graded):
            override = OverrideSection.model_construct(
                student=student.id, score=score, comment="nothing was handed in"
            )
            yield GradeForNothing(student, override, _hold(student, roll, late))


def _hold(student: SubmissionResult, roll: Roll, late: LateRules | None) -> str | None:
    if not student.is_absent:
        return None
    if roll.unplaced:
        fact = f"{roll.unplaced[0]} is matched to nobody, and may be theirs"
        return f"{fact}. Say whose it is with --groups. {_TO_CONFIRM}"
    if student.listing and student.listing.submitted:
        return f"the roster has a time for their work, which this download lacks. {_TO_CONFIRM}"
    if late and late.is_expected(student):
        return f"they have an extension or a time, so their work may yet come. {_TO_CONFIRM}"
    return None
