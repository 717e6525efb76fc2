"""Finds the students in a plain folder."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import UsageError
from grader.intake.choice import Wanted, attempted_code, choose_sources, is_clutter, is_source, plain_name
from grader.intake.submission import NotGradableError, Sources, Submission
from grader.results import Status
from grader.text import one_line

_STAFF_SUFFIXES = {".txt", ".md", ".csv", ".json", ".xml", ".yaml", ".yml", ".html", ".xlsx", ".jar"}


class Intake(NamedTuple):
    submissions: list[Submission]
    ignored: list[str]


def find_submissions(path: Path, wanted: Wanted, output_folder: Path) -> Intake:
    """A student is a subfolder's name, or a loose file's stem."""
    submissions, ignored = [], []
    ids: set[str] = set()
    for entry in _entries(path, output_folder):
        if entry.is_dir() or is_source(entry) or attempted_code(entry, wanted) or not _is_staff_file(entry):
            student = one_line(entry.name if entry.is_dir() else plain_name(entry).stem)
            submissions.append(Submission(_unique(student, ids), student, entry))
        else:
            ignored.append(one_line(entry.name))
    if not submissions:
        raise UsageError(
            f"{path} holds no submissions. It needs a subfolder or a source file for each student"
        )
    namesakes = Counter(submission.student for submission in submissions)
    return Intake([replace(item, has_namesake=namesakes[item.student] > 1) for item in submissions], ignored)


def own_submission(path: Path) -> Submission:
    """What a student hands to `check`."""
    require_path(path)
    name = one_line(path.resolve().name if path.is_dir() else plain_name(path).stem)
    return Submission(name, name, path, may_include_neighbours=True)


def require_path(path: Path) -> None:
    if not path.exists():
        raise UsageError(f"there is no file or folder {path}")


def find_sources(submission: Submission, wanted: Wanted) -> Sources:
    path = submission.path
    if path.is_dir():
        return choose_sources(path, wanted)
    if submission.may_include_neighbours:
        return Sources(path, path.parent)
    if path.is_symlink() or not path.is_file() or not (is_source(path) or attempted_code(path, wanted)):
        reason = f"{path.name} is not a source file. Put the student's {wanted.name} in its place"
        raise NotGradableError(Status.NEEDS_REVIEW, reason)
    return Sources(path, None)


def _entries(path: Path, output_folder: Path) -> list[Path]:
    require_path(path)
    if not path.is_dir():
        return [path]
    try:
        entries = sorted(path.iterdir(), key=lambda entry: (entry.name.casefold(), entry.name))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    output = output_folder.resolve()
    holders = [entry for entry in entries if output.is_relative_to(entry.resolve())]
    if output == path.resolve() or any(is_source(file) for entry in holders for file in entry.rglob("*")):
        raise UsageError(
            f"the reports would land among the submissions in {output_folder}. Choose another --out"
        )
    return [entry for entry in entries if entry not in holders and not is_clutter(entry)]


def _is_staff_file(file: Path) -> bool:
    return file.suffix.lower() in _STAFF_SUFFIXES or file.stem.lower() == "readme" or file.name.endswith("~")


def _unique(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}-{number}"
    taken.add(candidate)
    return candidate
