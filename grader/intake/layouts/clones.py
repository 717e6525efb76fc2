"""Git clones named PREFIX-LOGIN, as GitHub Classroom names them. They are students in the plain layout."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery

_WRAPPER_END = "-submissions"
"""`gh classroom clone` puts the clones in a folder with the assignment's name and this."""


def clone_folders(entries: Sequence[Entry]) -> set[str]:
    """The paths in the download of the folders that hold a repository."""
    return {
        "/".join(entry.parts[: entry.parts.index(mark)])
        for entry in entries
        for mark in (".git", ".github")
        if mark in entry.parts
    }


def folder_of(level: Sequence[Entry]) -> str:
    """The path in the download of the folder whose contents these are. It is empty for the top."""
    return "/".join(level[0].origin.split("/")[: -len(level[0].parts)]) if level else ""


def is_wrapper(level: Sequence[Entry], clones: Collection[str]) -> bool:
    """Whether these are the contents of the folder that `gh classroom clone` makes."""
    folder = folder_of(level)
    if not (prefix := _stated_prefix(folder)):
        return False
    names = {entry.parts[0] for entry in level if not entry.is_loose}
    return any(name.startswith(prefix) or f"{folder}/{name}" in clones for name in names)


def with_logins(
    deliveries: Sequence[Delivery], folder: str, clones: Collection[str], download: str
) -> list[Delivery]:
    """Each clone with the logins that its name could end in, the longest first.

    `folder` is where they lie in the download, and `download` is the name of that.
    """
    names = [delivery.id for delivery in deliveries if delivery.top and not delivery.top.is_loose]
    stated = _stated_prefix(folder or download)
    if stated and any(name.startswith(stated) for name in names):
        prefixes = [stated]
    else:
        prefixes = _shared_prefixes([name for name in names if f"{folder}/{name}".lstrip("/") in clones])
    return [
        replace(one, receipt=replace(one.receipt, logins=_logins(one.id, prefixes))) for one in deliveries
    ]


def _stated_prefix(folder: str) -> str | None:
    name = folder.rpartition("/")[2]
    return f"{name.removesuffix(_WRAPPER_END)}-" if name.endswith(_WRAPPER_END) else None


def _shared_prefixes(clones: Sequence[str]) -> list[str]:
    """Logins have hyphens too, and may begin alike, so the prefix could end after any word that is shared."""
    starts = [name.split("-")[:-1] for name in clones]
    firsts = Counter(words[0] for words in starts if words)
    # A clone of the starter code or of staff's solution may lie among the students'.
    starts = [words for words in starts if words and 2 * firsts[words[0]] > len(clones)]
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*starts, strict=False))
    shared = [f"{column[0]}-" for column in columns]
    return ["".join(shared[:length]) for length in range(1, len(shared) + 1)]


def _logins(name: str, prefixes: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        name.removeprefix(prefix) for prefix in prefixes if name.startswith(prefix) and name != prefix
    )
