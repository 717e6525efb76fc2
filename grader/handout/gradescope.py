"""An autograder for Gradescope."""

from grader.assignment.document import Document
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment
from grader.handout.packing import own_package, reference_files, script, unpacked


def autograder(assignment: Assignment) -> dict[str, bytes]:
    assert assignment.reference
    folder = assignment.folder
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    files = {f"cases/{assignment.name}/{name.as_posix()}": (folder / name).read_bytes() for name in names}
    files |= reference_files(assignment.reference, Document(folder / ASSIGNMENT_FILE).data["reference"])
    with unpacked(files, assignment.name):
        scripts = {name: script(name, NAME=assignment.name) for name in ("setup.sh", "run_autograder")}
        return files | own_package() | scripts
