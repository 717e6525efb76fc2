"""Writes what is handed out."""

from pathlib import Path
from typing import NamedTuple

from grader.app.assignments import open_assignment
from grader.app.events import Notify, remarks
from grader.app.handout.gradescope import autograder
from grader.app.handout.packing import write_zip
from grader.app.handout.student import student_bundle
from grader.assignment.model import Assignment
from grader.support.errors import UsageError


class Exported(NamedTuple):
    """A zip file that was written, and the assignment in it."""

    path: Path
    assignment: Assignment


def export_student(
    assignment_name: str | None, out: Path | None, with_reference: bool, notify: Notify
) -> Exported:
    """The bundle with which students check their work."""
    assignment = _original(assignment_name, notify)
    path = out or Path(f"{assignment.name}-student.zip")
    write_zip(student_bundle(assignment, with_reference, remarks(notify)), path)
    return Exported(path, assignment)


def export_gradescope(assignment_name: str | None, out: Path | None, notify: Notify) -> Exported:
    """The autograder, which holds the hidden cases."""
    assignment = _original(assignment_name, notify)
    path = out or Path(f"{assignment.name}-gradescope.zip")
    write_zip(autograder(assignment, remarks(notify)), path)
    return Exported(path, assignment)


def _original(name: str | None, notify: Notify) -> Assignment:
    assignment = open_assignment(name, notify)
    if assignment.bundle:
        raise UsageError("this is a student's bundle. Export the assignment that it was made from")
    return assignment
