"""Finds the students in a plain folder, and the file that each of them means."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.errors import UsageError
from grader.intake.submission import NotGradableError, Sources, Submission
from grader.results import Status
from grader.text import one_line

MAX_FILES = 10_000
_SOURCE_SUFFIXES = {".asm", ".s"}
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_STAFF_SUFFIXES = {".md", ".csv", ".json", ".xml", ".yaml", ".yml", ".html", ".xlsx", ".jar"}


class Intake(NamedTuple):
    submissions: list[Submission]
    ignored: list[str]


def find_submissions(path: Path, output_folder: Path) -> Intake:
    """A student is a subfolder's name, or a loose file's stem."""
    require_path(path)
    try:
        entries = (
            sorted(path.iterdir(), key=lambda entry: (entry.name.casefold(), entry.name))
            if path.is_dir()
            else [path]
        )
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    intake = Intake([], [])
    ids: set[str] = set()
    for entry in entries:
        if entry != path and (_is_clutter(entry.name) or entry.resolve() == output_folder.resolve()):
            continue
        if not entry.is_dir() and (entry.suffix.lower() in _STAFF_SUFFIXES or entry.stem.lower() == "readme"):
            intake.ignored.append(one_line(entry.name))
            continue
        student = one_line(entry.name if entry.is_dir() else _plain_name(entry).stem)
        intake.submissions.append(Submission(_unique(student, ids), student, entry))
    if not intake.submissions:
        raise UsageError(
            f"{path} holds no submissions. It needs a subfolder or a source file for each student"
        )
    return intake


def own_submission(path: Path) -> Submission:
    """What a student hands to `check`."""
    require_path(path)
    name = one_line(path.resolve().name if path.is_dir() else _plain_name(path).stem)
    return Submission(name, name, path, may_include_neighbours=True)


def require_path(path: Path) -> None:
    if not path.exists():
        raise UsageError(f"there is no file or folder {path}")


def find_sources(submission: Submission, wanted: str) -> Sources:
    path = submission.path
    if path.is_dir():
        return Sources(_choose(_files_in(path), wanted, path), path)
    if submission.may_include_neighbours:
        return Sources(path, path.parent)
    if path.is_symlink() or not path.is_file() or not (_is_source(path) or path.suffix.lower() == ".txt"):
        reason = f"{path.name} is not a source file. Put the student's {wanted} in its place"
        raise NotGradableError(Status.NEEDS_REVIEW, reason)
    return Sources(path, None)


def _choose(files: list[Path], wanted: str, folder: Path) -> Path:
    if not files:
        raise NotGradableError(Status.MISSING, f"the folder is empty. It should hold {wanted}")
    # A link could lead to someone else's work.
    readable = [file for file in files if file.is_file() and not file.is_symlink()]
    sources = [file for file in readable if _is_source(file)]
    candidates = (
        [file for file in readable if file.name.lower() == wanted.lower()]
        or [file for file in sources if file.name.lower().startswith(Path(wanted).stem.lower())]
        or sources
    )
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        reason = f"cannot tell which file is meant: {_listing(candidates, folder)}. Keep one, named {wanted}"
    else:
        reason = f"there is no {wanted} or other source file, only {_listing(files, folder)}"
    raise NotGradableError(Status.NEEDS_REVIEW, reason)


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise NotGradableError(Status.NEEDS_REVIEW, f"cannot read the folder: {error.strerror}")

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        files += [Path(parent, name) for name in names if not _is_clutter(name)]
        if len(files) > MAX_FILES:
            raise NotGradableError(Status.NEEDS_REVIEW, f"the folder holds over {MAX_FILES:,} files")
    return sorted(files)


def _listing(files: Iterable[Path], folder: Path) -> str:
    names = [
        file.relative_to(folder).as_posix() + (" (a link)" if file.is_symlink() else "") for file in files
    ]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _plain_name(file: Path) -> Path:
    """Without the .txt that Notepad adds."""
    inner = Path(file.stem)
    return inner if file.suffix.lower() == ".txt" and inner.suffix.lower() in _SOURCE_SUFFIXES else file


def _is_source(file: Path) -> bool:
    return _plain_name(file).suffix.lower() in _SOURCE_SUFFIXES


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.endswith("~") or name.lower() in _CLUTTER


def _unique(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}-{number}"
    taken.add(candidate)
    return candidate
