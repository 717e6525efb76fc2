"""Finds the assignment that a command names."""

from pathlib import Path

from grader.support.errors import UsageError, suggest

ASSIGNMENT_FILE = "assignment.yaml"


def bundled_course() -> Path:
    """A wheel carries cases/ and reference/ inside the package. A checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def course_of(assignment_folder: Path) -> Path:
    """The folder that holds its cases/ and reference/."""
    return assignment_folder.resolve().parent.parent


def assignments_in(course: Path) -> dict[str, Path]:
    """Their folders, by name."""
    return {file.parent.name: file.parent for file in sorted(course.glob(f"cases/*/{ASSIGNMENT_FILE}"))}


def is_bundled(assignment_folder: Path) -> bool:
    """Whether it came with the grader, and was found by its name."""
    return assignment_folder.parent.parent == bundled_course()


def locate_assignment(wanted: str) -> Path:
    """The assignment's folder, from a name, its own folder, or a course folder that holds just one."""
    local = assignments_in(Path.cwd())
    named = assignments_in(bundled_course()) | local
    if wanted in local:
        return local[wanted]
    path = Path(wanted)
    if path.name == ASSIGNMENT_FILE and path.is_file():
        return path.parent
    if (path / ASSIGNMENT_FILE).is_file():
        return path
    if wanted in named:
        return named[wanted]
    if not path.is_dir():
        raise UsageError(f"there is no assignment or folder '{wanted}'. {suggest(wanted, named)}")
    held = assignments_in(path)
    if not held:
        raise UsageError(f"{path} has no {ASSIGNMENT_FILE}, neither directly nor under cases/NAME/")
    if len(held) > 1:
        raise UsageError(f"{path} holds several assignments. Name one: {', '.join(map(str, held.values()))}")
    return next(iter(held.values()))
