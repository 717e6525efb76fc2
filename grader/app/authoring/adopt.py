"""Starts a course folder from what an instructor already has: a model solution, and some tests."""

from pathlib import Path, PurePath

from grader.app.assignments import load_assignment
from grader.app.authoring.course import new_course
from grader.app.events import Notify, remarks
from grader.app.languages import LANGUAGES, language_of
from grader.intake.entries import is_clutter
from grader.language import Adoption
from grader.support.errors import AssignmentError, UsageError
from grader.support.files import require_path, visible_files, write_files
from grader.support.text import count, one_line, points

_MOST_FILES = 2000
_MOST_BYTES = 64 * 1024 * 1024


def adopt_course(folder: Path, model: Path, tests: Path | None, notify: Notify) -> bool:
    """Returns whether it can be audited. If the model solution fails a test, the folder is still kept."""
    if tests and tests.is_file():
        raise UsageError(f"--tests takes a folder, and {tests} is a file. Name its folder")
    model_files, test_files = _read(model, apart_from=tests), _read(tests, apart_from=model) if tests else {}
    adoption, say = _adoption_for(model, model_files), remarks(notify)
    with new_course(folder) as draft:
        adopted = adoption.adopt(draft.name, model_files, test_files)
        for path in model_files:
            say(one_line(f"{path}: {adopted.model_uses.get(path, 'left out of the model solution')}"))
        for path in test_files:
            say(one_line(f"{path}: {adopted.test_uses.get(path, 'left out, since no test names it')}"))
        write_files(draft, adopted.files)
        write_files(
            draft, {".gitattributes": b"# Tests keep their line ends on every system.\n/cases/** -text\n"}
        )
    try:
        assignment = load_assignment(folder / "cases" / draft.name)
    except AssignmentError as error:
        raise AssignmentError(f"{error}\n{folder} was made all the same. Mend it there") from None
    size = f"{count(len(assignment.parts), 'part')} with {count(len(assignment.cases), 'case')}"
    say(f"\n{size}, for {points(float(assignment.points))} points. The model solution passes them all.")
    return language_of(assignment).auditing() is not None


def _read(path: Path, apart_from: Path | None) -> dict[str, bytes]:
    """One of the two may lie inside the other."""
    require_path(path)
    if path.is_file():
        files = {path.name: path}
    else:
        files = {
            name.as_posix(): path / name
            for name in visible_files(path)
            if not any(map(is_clutter, name.parts))
        }
    if apart_from and (inner := apart_from.resolve()).is_relative_to(path.resolve()):
        if inner == path.resolve():
            raise UsageError("--model and --tests are the same. Give --model only the solution's own files")
        files = {name: file for name, file in files.items() if not file.resolve().is_relative_to(inner)}
    if len(files) > _MOST_FILES or sum(file.stat().st_size for file in files.values()) > _MOST_BYTES:
        raise UsageError(f"{path} is over the limit of {_MOST_FILES:,} files or {_MOST_BYTES:,} bytes")
    return {name: file.read_bytes() for name, file in files.items()}


def _adoption_for(model: Path, files: dict[str, bytes]) -> Adoption:
    suffixes = {PurePath(name).suffix.lower() for name in files}
    present = [listed for listed in LANGUAGES.values() if suffixes.intersection(listed.suffixes)]
    if not present:
        known = ", ".join(suffix for listed in LANGUAGES.values() for suffix in listed.suffixes)
        raise UsageError(f"{model} holds no program. Give --model a file that ends in {known}, or its folder")
    if adoption := present[0].get().adoption():
        return adoption
    raise UsageError(f"--model does not work for {present[0].title}. Start from an assignment, with --from")
