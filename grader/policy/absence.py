"""The grade that a policy gives to everyone who handed in nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from grader.policy.course import Course
from grader.policy.first_met import FirstMet, work_tag
from grader.policy.gradebook.roster import Person, Roster
from grader.policy.late.rules import LateRules
from grader.policy.people import AmbiguousNameError
from grader.policy.roll import Roll
from grader.policy.schema import OverrideSection
from grader.results.model import Status, SubmissionResult
from grader.support.digests import literal_digest

_TO_CONFIRM = "To give the grade all the same, write an override"


class GradeForNothing(NamedTuple):
    """It is given as an override of the total. `hold` says why it may be undeserved."""

    student: SubmissionResult
    override: OverrideSection
    hold: str | None


class Absences:
    """Making one records whose the work is, so that a later download cannot lose some unnoticed."""

    def __init__(self, course: Course, roll: Roll, late: LateRules | None, first_met: FirstMet) -> None:
        self._course, self._roll, self._late, self._first_met = course, roll, late, first_met
        self._people = {person.row: person for person in course.roster.people} if course.roster else {}
        self._works = {work_tag(literal_digest(id_)) for id_ in roll.works}
        self._extended = set() if late else set(self._with_extensions())
        for student in roll.present:
            if person := self._person(student):
                first_met.record(literal_digest(student.work_id), *_has_work(person))

    def grades(self) -> Iterator[GradeForNothing]:
        """For empty submissions, and those on the roster without any. A grade in the gradebook stays."""
        score, roster = self._course.policy.says.no_submission, self._course.roster
        if score is None:
            return
        for student in (*self._roll.present, *self._roll.absent):
            person = self._person(student)
            is_missing = (student.run_status or student.status) is Status.MISSING
            if is_missing and not (roster and person and roster.grade_of(person)):
                override = OverrideSection.model_construct(
                    student=student.id, score=score, comment="nothing was handed in"
                )
                doubt = next(self._doubts(student), None)
                yield GradeForNothing(student, override, doubt and f"{doubt}. {_TO_CONFIRM}")

    def _person(self, student: SubmissionResult) -> Person | None:
        return self._people[student.listing.row] if student.listing else None

    def _doubts(self, student: SubmissionResult) -> Iterator[str]:
        roster, person, late = self._course.roster, self._person(student), self._late
        if student.is_absent and roster and person:
            yield from self._signs_of_work(person, roster)
        if student.receipt and student.receipt.system == "blackboard":
            yield "they made an attempt, and what they typed into Blackboard is in its .txt"
        if student.id in self._extended or (late and late.is_expected(student)):
            yield "they have an extension or a time, so their work may yet come"

    def _signs_of_work(self, person: Person, roster: Roster) -> Iterator[str]:
        if (earlier := self._first_met.tag_of(*_has_work(person))) and earlier not in self._works:
            yield "an earlier download had their work, which this one lacks. Grade the whole class"
        for id_ in self._roll.unplaced[:1]:
            yield f"{id_} is matched to nobody, and may be theirs. Say whose it is with --groups"
        for id_ in self._roll.renamed[:1]:
            yield f"{id_} is not named as on the roster, and may be a group's. Say whose it is with --groups"
        if person.submitted:
            yield "the roster has a time for their work, which this download lacks"
        if roster.awaits_grade(person):
            yield "the roster shows an attempt of theirs, which this download lacks"

    def _with_extensions(self) -> Iterator[str]:
        """Their ids. An extension says that work may come, also where the grader deducts nothing."""
        late = self._course.policy.says.late
        for written in late.extensions if late else ():
            with suppress(AmbiguousNameError):
                yield from self._roll.directory.find(written).ids
        # A worksheet's column of due dates has the class's own too.
        dates = Counter(date for person in self._people.values() for date in set(person.extensions))
        for student in (*self._roll.present, *self._roll.absent):
            if person := self._person(student):
                is_own = any(2 * dates[date] <= len(self._people) for date in person.extensions)
                if is_own or person.other_dates:
                    yield student.id


def _has_work(person: Person) -> tuple[str, str]:
    return "has work", person.lms_id
