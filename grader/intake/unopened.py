"""Whether an archive that cannot be read may be passed over, or might hold the student's work."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath

from grader.intake.archives import (
    ARCHIVE_SUFFIX,
    MAX_ARCHIVE_BYTES,
    MAX_UNPACKED_BYTES,
    Allowance,
    is_archive,
    list_nested,
)
from grader.intake.entries import Entry, EntryKind, NotGradableError, needs_review
from grader.intake.submission import MAX_FILE_BYTES
from grader.intake.wanted import Wanted
from grader.support.filenames import is_source

_OTHER_THINGS = re.compile(
    r"(photo|picture|pic|image|img|screenshot|video|recording|asset|slide|lecture|note|doc|report|dataset"
    r"|log|output|module|package)s?|data|music|media|mars|venv|old|junk|unrelated"
)
_WORK = re.compile(
    r"(code|source|file|solution|submission|program|project|assignment|lab)s?"
    r"|src|hw|hwk|homework|work|final|new|latest|fixed|and|with"
)
_ZIP_LOCAL_HEADER = re.compile(rb"PK\x03\x04.{22}(?P<name_length>..)..", re.DOTALL)
_MOST_EXAMINED = 8


def unrelated_archives(entries: Sequence[Entry], wanted: Wanted) -> list[Entry]:
    """Those of the unopened ones that show themselves to be something other than the work."""
    unopened = [entry for entry in entries if entry.kind is EntryKind.UNOPENED_ARCHIVE]
    return [archive for archive in unopened[:_MOST_EXAMINED] if _is_unrelated(archive, wanted)]


def _is_unrelated(archive: Entry, wanted: Wanted) -> bool:
    # One that is only too large can still be listed.
    with suppress(OSError, NotGradableError), ExitStack() as files:
        members = list_nested(archive, Allowance(), files, MAX_UNPACKED_BYTES)
        return not any(_could_be_work(member.path, wanted) for member in members if not member.is_clutter)
    # What is left of a damaged one says nothing of the part that is lost, so its name must speak too.
    with suppress(OSError, NotGradableError):
        remains = _names_left_in(archive.read(MAX_ARCHIVE_BYTES))
        return _is_named_otherwise(archive, wanted) and not any(
            _could_be_work(name, wanted) for name in remains
        )
    return False


def _is_named_otherwise(archive: Entry, wanted: Wanted) -> bool:
    name = ARCHIVE_SUFFIX.sub("", archive.parts[-1])
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    suggests_work = _stem(wanted) in name.lower() or any(map(_WORK.fullmatch, words))
    return any(map(_OTHER_THINGS.fullmatch, words)) and not suggests_work


def _names_left_in(data: bytes) -> Iterator[PurePosixPath]:
    """A zip that has lost its index still has a name in front of each file."""
    for header in _ZIP_LOCAL_HEADER.finditer(data):
        length = int.from_bytes(header["name_length"], "little")
        yield PurePosixPath(data[header.end() : header.end() + length].decode("ascii", "replace"))


def _could_be_work(file: PurePosixPath, wanted: Wanted) -> bool:
    is_packed = is_archive(file.name) or file.suffix.lower() in (".rar", ".7z")
    is_named_text = file.suffix.lower() == ".txt" and _stem(wanted) in file.name.lower()
    return is_source(file) or is_packed or is_named_text


def _stem(wanted: Wanted) -> str:
    return PurePosixPath(wanted.name).stem.lower()


def locked_files(files: Sequence[Entry], wanted: Wanted) -> list[Entry]:
    """The files in archives that cannot be read, as with a password.

    Raises NotGradableError if one of them could be the work.
    """
    locked = []
    for file in files:
        if file.is_file and any(map(is_archive, file.parts[:-1])):
            could_be_work = _could_be_work(file.path, wanted)
            try:
                file.read(MAX_FILE_BYTES if could_be_work else 0)
            except OSError as error:
                if could_be_work:
                    raise needs_review(
                        f"cannot read {file.path}, which may be the work: {error.strerror}"
                    ) from None
                locked.append(file)
    return locked
