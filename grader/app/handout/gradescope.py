"""An autograder for Gradescope."""

from grader.app.handout.packing import own_package, reference_files, script, unpacked
from grader.app.languages import language_of
from grader.assignment.model import Assignment
from grader.support.files import files_at


def autograder(assignment: Assignment) -> dict[str, bytes]:
    """The files of its zip, by name. It is loaded once from those, to be sure that nothing is missing."""
    files = {f"cases/{assignment.name}/{name}": data for name, data in files_at(assignment.folder).items()}
    if assignment.reference:
        files |= reference_files(assignment.reference, assignment.reference.folder.name)
    with unpacked(files, assignment.name):
        scripts = {
            name: script(name, NAME=assignment.name, TOOLS=language_of(assignment).exporter().packages)
            for name in ("setup.sh", "run_autograder")
        }
        return files | own_package() | scripts
