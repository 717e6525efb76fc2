"""Decides which of a student's files is the submission, or that a person must decide."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake.entries import (
    MAX_FILES,
    Entry,
    EntryKind,
    NotGradableError,
    is_assembly,
    listing,
    needs_review,
    plain_name,
)
from grader.intake.submission import Lookup, Sources, read_source, read_sources, require_modest
from grader.mips.tokens import defined_labels, tokenize
from grader.results.model import Status
from grader.support.text import decode_text

_MUCH_LONGER = 2
_IF_SECTION = "If these are different students, grade their folder by itself"
CANVAS_COPY = r"(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_COPY_NUMBER = re.compile(rf"(?: ?\(\d+\)|{CANVAS_COPY})+(?=\.|$)")
_NOT_TEXT = {
    ".pdf": "a PDF",
    **dict.fromkeys((".doc", ".docx"), "a Word file"),
    **dict.fromkeys((".odt", ".pages", ".rtf"), "a word processor's file"),
    **dict.fromkeys((".rar", ".7z"), "an archive of a kind that the grader cannot open"),
}


class Wanted(NamedTuple):
    name: str
    labels: Collection[str]
    """A file that defines one of these is an attempt at the assignment. Without any, every program is."""
    project: "Callable[[Sequence[Entry], Wanted], Sources] | None" = None
    """For a language whose programs are several files, what chooses among them."""


def original_name(name: str) -> str:
    """Without the numbers that browsers and LMSs add to a second copy, and in lower case."""
    return _COPY_NUMBER.sub("", name.lower())


def is_named(file: PurePosixPath, wanted: Wanted) -> bool:
    name, asked = plain_name(file), PurePosixPath(wanted.name.lower())
    is_text = (is_assembly(file) and not wanted.project) or name.suffix.lower() == asked.suffix
    stem = name.stem.lower()
    return is_text and stem.startswith(asked.stem) and not original_name(stem.removeprefix(asked.stem))


def attempt_text(file: Entry, wanted: Wanted) -> str:
    """The text of a file that may be an attempt. This is a quick test, which lets some others through."""
    if file.is_file and (is_assembly(file.path) or file.path.suffix.lower() == ".txt"):
        with suppress(NotGradableError):
            text = decode_text(read_source(file))
            return text if any(label in text for label in wanted.labels or ["syscall"]) else ""
    return ""


def attempted_code(text: str, wanted: Wanted) -> tuple[str, ...]:
    """The lines of code, without comments, of a text that is an attempt. Otherwise nothing."""
    lines = text.split("\n")
    if not text or (wanted.labels and defined_labels(lines).isdisjoint(wanted.labels)):
        return ()
    return tuple(" ".join(tokens) for tokens in map(tokenize, lines) if tokens)


def own_files(entries: Sequence[Entry]) -> list[Entry]:
    if unreadable := [entry for entry in entries if entry.kind is EntryKind.UNREADABLE_FOLDER]:
        raise needs_review(f"cannot read the folder {unreadable[0].origin}")
    if len(entries) > MAX_FILES and sum(not entry.is_clutter for entry in entries) > MAX_FILES:
        raise needs_review(f"it holds over the limit of {MAX_FILES:,} files and folders")
    files = [entry for entry in entries if entry.kind is not EntryKind.FOLDER and not entry.is_clutter]
    return sorted(files, key=lambda file: file.parts)


def choose_sources(files: Sequence[Entry], wanted: Wanted, is_loose: bool = False) -> Sources:
    """`is_loose` says that the one file stands for the student, so that its name does not matter."""
    if not files:
        raise NotGradableError(Status.MISSING, f"the folder is empty. It should hold {wanted.name}")
    if wanted.project:
        return wanted.project(files, wanted)
    lookup = lookup_among(files)
    named = [file for file in files if file.is_file and is_named(file.path, wanted)]
    if len(files) == 1 and (named or (is_loose and files[0].is_file and is_assembly(files[0].path))):
        return read_sources(files[0], lookup)
    code, size = {}, 0
    for file in files:
        text = attempt_text(file, wanted)
        require_modest(size := size + len(text))
        code[file] = attempted_code(text, wanted)
    candidates = named or [file for file in files if code[file]]
    if not candidates:
        raise nothing_to_grade(files, wanted)

    main = min(candidates, key=lambda file: (len(file.parts), len(file.parts[-1])))
    sources = read_sources(main, lookup)
    included = {
        file
        for file in files
        if file is main or (file.parts != main.parts and file.origin in sources.origins)
    }
    rivals = [file for file in files if file not in included and code[file] not in ((), code[main])]
    siblings = [file for file in named if len(main.parts) > 1 and file.parts[0] != main.parts[0]]
    length = sum(len(code[file]) for file in included)
    if doubts := [
        rival
        for rival in rivals
        if rival in candidates
        or not rival.path.is_relative_to(main.path.parent)
        or len(code[rival]) > _MUCH_LONGER * length
    ]:
        reason = f"cannot tell which file is meant: {listing([main, *doubts])}"
        raise needs_review(f"{reason}. {_IF_SECTION if siblings else f'Keep one, named {wanted.name}'}")
    if siblings:
        sources.notes.append(f"graded {sources.name}, which has copies: {listing(siblings)}. {_IF_SECTION}")
    if rivals:
        sources.notes.append(f"graded {sources.name}, and passed over {listing(rivals)}")
    return sources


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


def nothing_to_grade(files: Sequence[Entry], wanted: Wanted) -> NotGradableError:
    for file in files:
        if file.is_file and is_assembly(file.path):
            read_source(file)  # a file that cannot be read is the likelier reason
    for file in files:
        if kind := _NOT_TEXT.get(file.path.suffix.lower()):
            return needs_review(f"there is no {wanted.name}, and {file.path} is {kind}")
    lacking = "none of the assignment's labels" if wanted.labels else "no other program"
    return needs_review(f"there is no {wanted.name}, and {lacking} in {listing(files)}")
