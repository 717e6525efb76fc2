"""Decides which file in a student's folder is the submission, or that a person must decide."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.engines.includes import IncludeError
from grader.intake.submission import NotGradableError, Sources, read_source
from grader.mips.tokens import defined_labels, tokenize
from grader.results import Status
from grader.text import decode_text

MAX_FILES = 10_000
SOURCE_SUFFIXES = {".asm", ".s"}
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_MUCH_LONGER = 2


class Wanted(NamedTuple):
    name: str
    labels: Collection[str]
    """A file that defines one of these is an attempt at the assignment."""


def plain_name(file: Path) -> Path:
    """Without the .txt that Notepad adds."""
    inner = Path(file.stem)
    return (
        inner
        if file.suffix.lower() == ".txt" and inner.suffix.lower() in SOURCE_SUFFIXES
        else Path(file.name)
    )


def is_source(file: Path) -> bool:
    return plain_name(file).suffix.lower() in SOURCE_SUFFIXES


def is_clutter(entry: Path) -> bool:
    is_hidden = entry.name.startswith(".") and not is_source(entry)
    return is_hidden or entry.name.startswith("._") or entry.name.lower() in _CLUTTER


def attempted_code(file: Path, wanted: Wanted) -> tuple[str, ...]:
    """The lines of code, without comments, of a file that is an attempt. Otherwise nothing."""
    # A link could lead to someone else's work.
    if (is_source(file) or file.suffix.lower() == ".txt") and file.is_file() and not file.is_symlink():
        with suppress(NotGradableError):
            lines = decode_text(read_source(file)).split("\n")
            if not defined_labels(lines).isdisjoint(wanted.labels):
                return tuple(" ".join(tokens) for tokens in map(tokenize, lines) if tokens)
    return ()


def choose_sources(folder: Path, wanted: Wanted) -> Sources:
    files = _files_in(folder)
    if not files:
        raise NotGradableError(Status.MISSING, f"the folder is empty. It should hold {wanted.name}")
    named = [file for file in files if _is_named(file, wanted) and file.is_file() and not file.is_symlink()]
    if len(files) == len(named) == 1:
        return Sources(named[0], folder)
    code = {file: attempted_code(file, wanted) for file in files}
    candidates = named or [file for file in files if code[file]]
    if not candidates:
        reason = (
            f"there is no {wanted.name}, and none of the assignment's labels in {_listing(files, folder)}"
        )
        raise NotGradableError(Status.NEEDS_REVIEW, reason)

    main = min(candidates, key=lambda file: (len(file.parts), len(file.name)))
    sources = Sources(main, folder)
    with suppress(IncludeError):
        sources.unit()
    included = {file for file in files if code[file] and file.resolve() in sources.paths}
    rivals = [file for file in files if file not in included and code[file] not in ((), code[main])]
    size = sum(len(code[file]) for file in included)
    if doubts := [
        rival
        for rival in rivals
        if rival in candidates
        or not rival.is_relative_to(main.parent)
        or len(code[rival]) > _MUCH_LONGER * size
    ]:
        reason = f"cannot tell which file is meant: {_listing([main, *doubts], folder)}"
        raise NotGradableError(Status.NEEDS_REVIEW, f"{reason}. Keep one, named {wanted.name}")
    if rivals:
        sources.notes.append(f"graded {sources.name}, and passed over {_listing(rivals, folder)}")
    return sources


def _is_named(file: Path, wanted: Wanted) -> bool:
    """Also with the number that a browser or an LMS adds to a second copy."""
    name = plain_name(file)
    stem = re.escape(Path(wanted.name).stem)
    is_text = is_source(file) or name.suffix.lower() == Path(wanted.name).suffix.lower()
    return is_text and bool(re.fullmatch(rf"{stem}( ?\(\d+\)|-\d+)?", name.stem, re.IGNORECASE))


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise NotGradableError(Status.NEEDS_REVIEW, f"cannot read the folder: {error.strerror}")

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not is_clutter(Path(name))]
        files += [Path(parent, name) for name in names if not is_clutter(Path(name))]
        if len(files) > MAX_FILES:
            raise NotGradableError(Status.NEEDS_REVIEW, f"the folder holds over {MAX_FILES:,} files")
    return sorted(files)


def _listing(files: Iterable[Path], folder: Path) -> str:
    names = [
        file.relative_to(folder).as_posix() + (" (a link)" if file.is_symlink() else "") for file in files
    ]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
