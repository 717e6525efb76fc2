"""Works out which assignment is meant when none is named. Where that is in doubt, nothing is guessed."""

from pathlib import Path

from grader.app.signs import has_functions_of, pointed_to
from grader.assignment.locate import ASSIGNMENT_FILE, assignments_in, bundled_course
from grader.support.errors import UsageError

USUAL_ASSIGNMENT = "spider"


def default_assignment(work: Path | None, is_class: bool = False, may_assume: bool = True) -> Path:
    """The course's only assignment, or the one that `work` points to by its path or its files.

    Outside a course, the bundled assignments stand in for one, and Spider is the answer if nothing points
    elsewhere and it `may_assume`. Any other doubt raises UsageError with the choices.
    """
    if (Path.cwd() / ASSIGNMENT_FILE).is_file():
        return Path.cwd()
    course = _course_for(work)
    choices = assignments_in(course)
    if len(choices) == 1:
        return next(iter(choices.values()))

    likely = _likely(work, course, is_class) if work else []
    if len(likely) == 1:
        return likely[0]
    names = [folder.name for folder in likely]
    if _is_own_course(course):
        names += [name for name in choices if name not in names]
    elif not likely:
        _refuse_inside_a_course(work or Path.cwd())
        if not may_assume:
            raise UsageError(
                "nothing points to one. To use an assignment's starter, name it with --assignment"
            )
        return choices[USUAL_ASSIGNMENT]
    subject = f"which assignment {work} is for" if work else "which assignment is meant"
    raise UsageError(f"cannot tell {subject}. Name it with --assignment: {', '.join(names)}")


def _likely(work: Path, course: Path, is_class: bool) -> list[Path]:
    """Anyone may grade Spider from inside their own course."""
    if pointed := pointed_to(work, course, assignments_in(course), is_class):
        return pointed
    usual = assignments_in(bundled_course())[USUAL_ASSIGNMENT]
    return [usual] if has_functions_of(work, usual) else []


def _course_for(work: Path | None) -> Path:
    course = _course_around(Path.cwd())
    if work and not _is_own_course(course):
        course = _course_of_submissions(work) or course
    return course or bundled_course()


def _is_own_course(folder: Path | None) -> bool:
    """It has assignments, and is no checkout of the grader."""
    names = assignments_in(folder).keys() if folder else ()
    return bool(names) and names != assignments_in(bundled_course()).keys()


def _course_around(here: Path) -> Path | None:
    """Loading an assignment runs its reference, so one that someone else has put higher up is not taken."""
    for folder in (here, *here.parents):
        if assignments_in(folder):
            is_trusted = folder == here or (folder / "cases").stat().st_uid == here.stat().st_uid
            return folder if is_trusted else None
    return None


def _course_of_submissions(work: Path) -> Path | None:
    """The outermost, since whatever lies inside a submissions/ is a student's."""
    for folder in reversed([work.resolve(), *work.resolve().parents]):
        if folder.name == "submissions" and assignments_in(folder.parent):
            return folder.parent
    return None


def _refuse_inside_a_course(path: Path) -> None:
    """Spider would be wrong there. But a student could have made that course, so a person must name it."""
    if folder := next(filter(_is_own_course, path.resolve().parents), None):
        names = ", ".join(map(str, assignments_in(folder).values()))
        raise UsageError(
            f"{path} lies in another course's folder. Name its assignment with --assignment: {names}"
        )
