"""A download as a flat list of files, whether they lie in a folder or in an archive."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path, PurePosixPath

from grader.results.model import Status
from grader.support.filenames import is_source
from grader.support.text import one_line

MAX_FILES = 10_000
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_PACKAGES = {"node_modules", "site-packages"}
_DEEPEST_PACKAGES = 16
_VENV_MARK = "pyvenv.cfg"
_VENV_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"}
_NAMES_LISTED = 5


class NotGradableError(Exception):
    """There is no source to grade, so a score would be a guess."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[1])


def needs_review(reason: str) -> NotGradableError:
    """An error to raise when a person must look at the files. `reason` is shown to them."""
    return NotGradableError(Status.NEEDS_REVIEW, reason)


class EntryKind(Enum):
    """What lies at a path. Only a FILE is ever read."""

    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    """Or a pipe or a device. It is never read, since it could lead to someone else's work."""
    UNREADABLE_FOLDER = "unreadable folder"
    PACKAGES = "installed packages"
    """A folder such as node_modules. It stands for all that is in it."""
    UNOPENED_ARCHIVE = "unopened archive"


@dataclass(frozen=True, eq=False)
class Entry:
    """Something in a download, which is read only on demand. Two with the same path are still distinct."""

    parts: tuple[str, ...]
    """Its path, from the top of the download at first, and later from the top of its student's work."""
    origin: str
    """Its path in the download."""
    kind: EntryKind = EntryKind.FILE
    read: Callable[[int], bytes] = lambda limit: b""
    """Gives up to that many bytes, or raises OSError."""
    problem: str = ""
    """Why an archive is unopened."""

    @property
    def path(self) -> PurePosixPath:
        """With forward slashes on every system. It need not exist on any disk."""
        return PurePosixPath(*self.parts)

    @property
    def is_file(self) -> bool:
        """False for a link, even one to a file."""
        return self.kind is EntryKind.FILE

    @property
    def is_loose(self) -> bool:
        """It is at the top, and is no folder."""
        return len(self.parts) == 1 and self.kind in (EntryKind.FILE, EntryKind.LINK)

    @property
    def is_clutter(self) -> bool:
        """It is clutter itself, or lies in a folder that is."""
        return any(map(is_clutter, self.parts))

    def at(self, *parts: str) -> "Entry":
        """A copy under another path, with the same origin and content."""
        return replace(self, parts=parts)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is a tool's, as with .git or __MACOSX."""
    # Someone with one name may be ". Ravi" in Moodle, whose folder only looks hidden.
    is_hidden = name.startswith(".") and name != ".." and "_assignsubmission_" not in name
    return (is_hidden and not is_source(PurePosixPath(name))) or name[:2] == "._" or name.lower() in _CLUTTER


def package_folders(names: Collection[str]) -> set[str]:
    """Among all the names in one folder, those that a package manager has filled."""
    found = {name for name in names if name.lower() in _PACKAGES}
    if _VENV_MARK in names:
        standard = {name for name in names if name.lower() in _VENV_FOLDERS}
        others = set(names) - standard - {_VENV_MARK, "CACHEDIR.TAG"}
        # After `python -m venv .` in a project, lib and include may be the student's too.
        if all(map(is_clutter, others)):
            found |= standard
    return found


def disk_file(path: Path, *parts: str) -> Entry:
    """An entry that reads from `path`, and is known by `parts`."""
    return Entry(parts, "/".join(parts), read=partial(_read_start, path))


def _read_start(path: Path, limit: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(limit)


def walk(path: Path, *parts: str, is_packages: bool = False) -> Iterator[Entry]:
    """A file, or a folder and all below it. Clutter such as .git is not entered, nor are packages."""
    origin = "/".join(parts)
    if not path.is_dir() or (path.is_symlink() and len(parts) > 1):
        is_plain = path.is_file() and not path.is_symlink()
        yield disk_file(path, *parts) if is_plain else Entry(parts, origin, EntryKind.LINK)
        return
    if is_packages:
        yield Entry(parts, origin, EntryKind.PACKAGES)
        return
    try:
        names = [] if parts and is_clutter(parts[-1]) else sorted(os.listdir(path))  # noqa: PTH208
    except OSError:
        yield Entry(parts, origin, EntryKind.UNREADABLE_FOLDER)
        return
    yield Entry(parts, origin, EntryKind.FOLDER)
    packages = package_folders(names)
    for name in names:
        yield from walk(path / name, *parts, name, is_packages=name in packages)


def fold_packages(entries: Sequence[Entry]) -> Iterator[Entry]:
    """An archive's entries as `walk` would give them: one for each folder of packages."""
    folders: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for entry in entries:
        for depth, name in enumerate(entry.parts[:_DEEPEST_PACKAGES]):
            folders[entry.parts[:depth]].add(name)
    packages = {(*folder, name) for folder, names in folders.items() for name in package_folders(names)}
    seen = set()
    for entry in entries:
        depths = range(1, min(len(entry.parts) - entry.is_file, _DEEPEST_PACKAGES) + 1)
        top = next((entry.parts[:depth] for depth in depths if entry.parts[:depth] in packages), None)
        if top is None:
            yield entry
        elif top not in seen:
            seen.add(top)
            yield Entry(top, "/".join(top), EntryKind.PACKAGES)


def up_to_limit(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Past the limit a folder is refused, so the rest of it is not worth listing."""
    seen = 0
    for entry in entries:
        yield entry
        if (seen := seen + (not entry.is_clutter)) > MAX_FILES:
            return


def listing(entries: Iterable[Entry]) -> str:
    """The first few paths on one line, for a message."""
    names = [f"{entry.path}{' (a link)' if entry.kind is EntryKind.LINK else ''}" for entry in entries]
    rest = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    return one_line(", ".join(names[:_NAMES_LISTED]) + rest)
