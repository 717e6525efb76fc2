"""Finds out which layout a download has, and sorts its files by student."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.intake.archives import is_archive
from grader.intake.entries import Entry
from grader.intake.layouts import (
    LayoutName,
    autolab,
    blackboard,
    brightspace,
    canvas,
    clones,
    gradescope,
    moodle,
    plain,
)
from grader.intake.layouts.delivery import Delivery
from grader.intake.wanted import Wanted
from grader.support.errors import UsageError
from grader.support.filenames import is_source
from grader.support.text import one_line

# Canvas's names are the least telling, so it loses a tie.
_LMSS = {
    LayoutName.GRADESCOPE: gradescope.deliveries,
    LayoutName.MOODLE: moodle.deliveries,
    LayoutName.BLACKBOARD: blackboard.deliveries,
    LayoutName.BRIGHTSPACE: brightspace.deliveries,
    LayoutName.AUTOLAB: autolab.deliveries,
    LayoutName.CANVAS: canvas.deliveries,
}
_MOST_WRAPPERS = 8


class Sorted(NamedTuple):
    """Whose the files are. The layout is the one that was found, and never AUTO."""

    layout: LayoutName
    students: dict[str, list[Delivery]]
    """By id, each student's attempts."""


def sort_download(
    entries: Sequence[Entry],
    wanted: Wanted,
    asked: LayoutName,
    is_packed: bool,
    known_ids: Mapping[str, str],
    name: str,
) -> Sorted:
    """An LMS's layout is taken if it was `asked` for, or if it claims at least half of the deliveries.

    Folders that only wrap the class are looked through. Raises UsageError if nothing fits the LMS asked for.
    `name` is the download's own, without an archive's suffix.
    """
    top = [entry for entry in entries if not entry.is_clutter]
    levels = [top]
    while len(levels) < _MOST_WRAPPERS and (inner := _unwrapped(levels[-1], wanted)):
        levels.append(inner)
    for level in levels:
        for layout, deliveries in _LMSS.items():
            if asked in (LayoutName.AUTO, layout) and (claimed := deliveries(level, wanted)):
                others = plain.deliveries(_unclaimed(level, claimed), wanted)
                if asked is layout or len(claimed) >= len(others):
                    return Sorted(layout, _by_student(claimed, others, known_ids))
    if asked not in (LayoutName.AUTO, LayoutName.PLAIN):
        raise UsageError(f"nothing here is named as in a {asked.value} download. Leave out --layout")
    # Packing a class's folder puts that folder's name on top. On a disk, a lone folder is a student.
    level = levels[-1] if is_packed and _is_class(levels[-1], wanted) else top
    repositories = clones.clone_folders(entries)
    level = next((inner for inner in levels if clones.is_wrapper(inner, repositories)), level)
    found = clones.with_logins(plain.deliveries(level, wanted), clones.folder_of(level), repositories, name)
    return Sorted(LayoutName.PLAIN, _by_student([], found, known_ids))


def _unwrapped(entries: Sequence[Entry], wanted: Wanted) -> list[Entry]:
    """What is inside the only folder, if nothing but staff's files lies beside it."""
    folders = {entry.parts[0] for entry in entries if not entry.is_loose}
    if len(folders) != 1 or plain.deliveries([entry for entry in entries if entry.is_loose], wanted):
        return []
    return [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def _is_class(entries: Sequence[Entry], wanted: Wanted) -> bool:
    if any(entry.is_loose and wanted.is_named(entry.path) for entry in entries):
        return False
    return (
        len({entry.parts[0] for entry in entries if is_source(entry.path) or is_archive(entry.parts[-1])}) > 1
    )


def _unclaimed(entries: Sequence[Entry], claimed: Iterable[Delivery]) -> list[Entry]:
    origins = {entry.origin for delivery in claimed for entry in (*delivery.entries, *delivery.records)}
    return [entry for entry in entries if entry.origin not in origins]


def _by_student(
    from_lms: Iterable[Delivery], others: Iterable[Delivery], known_ids: Mapping[str, str]
) -> dict[str, list[Delivery]]:
    students: dict[str, list[Delivery]] = {}
    for delivery in from_lms:
        id_ = known_ids.get(delivery.key) or one_line(delivery.id)
        students.setdefault(id_, []).append(replace(delivery, id=id_))
    others = [replace(one, id=known_ids.get(one.key) or one_line(one.id)) for one in others]
    others.sort(key=lambda one: (one.key not in known_ids, one.key.casefold(), one.key))
    natural = {delivery.id for delivery in others}
    copies: Counter[str] = Counter()
    for delivery in others:
        id_ = delivery.id
        while id_ in students or (id_ != delivery.id and id_ in natural):
            copies[delivery.id] += 1
            id_ = f"{delivery.id}-{copies[delivery.id] + 1}"
        students[id_] = [replace(delivery, id=id_)]
    return students
