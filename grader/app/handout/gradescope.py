"""An autograder for Gradescope."""

from grader.app.assignments import version_of
from grader.app.handout.packing import own_package, reference_files, script, unpacked
from grader.app.handout.trial import try_model
from grader.app.languages import language_of
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment
from grader.support.document import Document
from grader.support.files import files_at
from grader.support.plain_yaml import dump
from grader.support.progress import Say


def autograder(assignment: Assignment, say: Say) -> dict[str, bytes]:
    """The files of its zip, by name. The model solution is graded from those, so that nothing is missing."""
    files = {f"cases/{assignment.name}/{name}": data for name, data in _case_files(assignment).items()}
    if assignment.reference:
        files |= reference_files(assignment.reference, assignment.reference.folder.name)
    with unpacked(files, assignment.name) as exported:
        try_model(assignment, exported, "the autograder's cases", "Correct it, or the cases", say)
        scripts = {
            name: script(name, NAME=assignment.name, TOOLS=language_of(assignment).exporter().packages)
            for name in ("setup.sh", "run_autograder")
        }
        return files | own_package() | scripts


def _case_files(assignment: Assignment) -> dict[str, bytes]:
    data = Document(assignment.folder / ASSIGNMENT_FILE).data
    worked_out = language_of(assignment).exporter().for_autograder(assignment, data, version_of(assignment))
    if not worked_out:
        return files_at(assignment.folder)
    data, files = worked_out
    return files | {ASSIGNMENT_FILE: dump(data).encode()}
