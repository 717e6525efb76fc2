"""No LMS: a student is a subfolder's name or a loose file's stem."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.intake.archives import ARCHIVE_SUFFIX, is_archive
from grader.intake.entries import Entry, EntryKind
from grader.intake.layouts.delivery import Delivery
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt
from grader.support.filenames import plain_name

_STAFF_SUFFIXES = {".txt", ".md", ".csv", ".json", ".xml", ".yaml", ".yml", ".html", ".xlsx", ".jar"}


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """Namesakes have the same id here, but are never taken for attempts by one student."""
    found: dict[object, Delivery] = {}
    for entry in entries:
        top = entry.parts[0]
        is_staffs_packages = entry.kind is EntryKind.PACKAGES and len(entry.parts) == 1
        if top == ".." or is_staffs_packages or (entry.is_loose and _is_staff_file(entry, wanted)):
            continue
        if entry.is_loose:
            name = ARCHIVE_SUFFIX.sub("", top) if is_archive(top) else plain_name(entry.path).stem
            found[entry] = Delivery(name, name, _receipt(name), [entry], top=entry)
        else:
            delivery = found.setdefault(
                top, Delivery(top, top, _receipt(top), top=Entry((top,), top, EntryKind.FOLDER))
            )
            delivery.entries.append(entry.at(*entry.parts[1:]))
    return list(found.values())


def _receipt(name: str) -> Receipt:
    return Receipt("plain", email=name if re.fullmatch(r"[^\s@]+@[^\s@]+\.\w+", name) else None)


def _is_staff_file(entry: Entry, wanted: Wanted) -> bool:
    file: PurePosixPath = plain_name(entry.path)
    looks_so = file.suffix.lower() in _STAFF_SUFFIXES or file.stem.lower() == "readme" or file.name[-1] == "~"
    return looks_so and not wanted.is_attempt(entry)
