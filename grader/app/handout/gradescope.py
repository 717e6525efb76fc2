"""An autograder for Gradescope."""

from grader.app.assignments import version_of
from grader.app.handout.packing import own_package, reference_files, script, unpacked
from grader.app.languages import language_of
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment
from grader.support.document import Document
from grader.support.files import files_at
from grader.support.plain_yaml import dump


def autograder(assignment: Assignment) -> dict[str, bytes]:
    """The files of its zip, by name. It is loaded once from those, to be sure that nothing is missing."""
    files = {f"cases/{assignment.name}/{name}": data for name, data in _case_files(assignment).items()}
    if assignment.reference:
        files |= reference_files(assignment.reference, assignment.reference.folder.name)
    with unpacked(files, assignment.name):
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
