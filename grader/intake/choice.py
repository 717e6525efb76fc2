"""What every language uses in deciding which of a student's files are the submission."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.intake.entries import (
    MAX_FILES,
    Entry,
    EntryKind,
    NotGradableError,
    listing,
    needs_review,
    up_to_limit,
    walk,
)
from grader.intake.submission import Lookup
from grader.support.filenames import CANVAS_COPY as CANVAS_COPY
from grader.support.filenames import COPY_NUMBER

_COPY_NUMBER = re.compile(rf"{COPY_NUMBER}+(?=\.|$)")
_NOT_TEXT = {
    ".pdf": "a PDF",
    **dict.fromkeys((".doc", ".docx"), "a Word file"),
    **dict.fromkeys((".odt", ".pages", ".rtf"), "a word processor's file"),
    **dict.fromkeys((".rar", ".7z"), "an archive of a kind that the grader cannot open"),
}


def original_name(name: str) -> str:
    """Without the numbers that browsers and LMSs add to a second copy, and in lower case."""
    return _COPY_NUMBER.sub("", name.lower())


def own_files(entries: Sequence[Entry]) -> list[Entry]:
    """Sorted, without folders or clutter. Raises NotGradableError for too many, or any that are shut."""
    if unopened := [entry for entry in entries if entry.kind is EntryKind.UNOPENED_ARCHIVE]:
        raise needs_review(unopened[0].problem)
    if unreadable := [entry for entry in entries if entry.kind is EntryKind.UNREADABLE_FOLDER]:
        raise needs_review(f"cannot read the folder {unreadable[0].origin}")
    if len(entries) > MAX_FILES and sum(not entry.is_clutter for entry in entries) > MAX_FILES:
        raise needs_review(f"it holds over the limit of {MAX_FILES:,} files and folders")
    kept = [entry for entry in entries if entry.kind is not EntryKind.FOLDER and not entry.is_clutter]
    files = [entry for entry in kept if entry.kind is not EntryKind.PACKAGES]
    if kept and not files:
        raise needs_review(f"it holds only installed packages: {listing(kept)}")
    return sorted(files, key=lambda file: file.parts)


def lookup_among(files: Sequence[Entry]) -> Lookup:
    """Windows and macOS find a file in any letter case, and an LMS may have numbered it."""
    indexes: list[dict[str, list[Entry]]] = [{}, {}, {}]
    spellings = (str, str.lower, original_name)
    for file in files:
        for index, spell in zip(indexes, spellings, strict=True):
            index.setdefault(spell(str(file.path)), []).append(file)

    def lookup(name: str) -> Entry | None:
        found = indexes[0].get(name) or indexes[1].get(name.lower()) or indexes[2].get(name.lower(), [])
        if len(found) > 1:
            raise needs_review(f"cannot tell which file is included as {name}: {listing(found)}")
        return found[0] if found and found[0].is_file else None

    return lookup


def nothing_to_grade(
    files: Sequence[Entry], name: str, lacking: str = "no other program"
) -> NotGradableError:
    """Says why none of the files can stand for the file `name`."""
    for file in files:
        if kind := _NOT_TEXT.get(file.path.suffix.lower()):
            return needs_review(f"there is no {name}, and {file.path} is {kind}")
    return needs_review(f"there is no {name}, and {lacking} in {listing(files)}")


def folder_entries(folder: Path) -> list[Entry]:
    """All that is in a person's own folder, with paths that start inside it."""
    return [entry.at(*entry.parts[1:]) for entry in up_to_limit(walk(folder, "own"))]
