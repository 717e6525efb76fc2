"""What a layout makes of a download."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timezone

from grader.intake.entries import Entry
from grader.results.provenance import Receipt
from grader.support.moments import parse_moment
from grader.support.text import one_line


@dataclass
class Delivery:
    """One attempt by one student."""

    id: str
    """The same for each of that student's attempts."""
    student: str
    receipt: Receipt
    entries: list[Entry] = field(default_factory=list)
    order: float | None = 0
    """Later attempts have greater ones. None if the download does not say."""
    records: list[Entry] = field(default_factory=list)
    """What the LMS itself wrote about it."""
    top: Entry | None = None
    """In a plain folder, the student's own file or folder."""

    @property
    def key(self) -> str:
        """What stays the same from one download to the next."""
        return one_line(
            f"{self.receipt.system}/{self.top.path if self.top else self.receipt.lms_id or self.id}"
        )


def matching(entries: Sequence[Entry], pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Entry]]:
    """Each entry whose top name matches, with the LMS's prefix taken off. The group `file` is the rest."""
    for entry in entries:
        if match := pattern.fullmatch(entry.parts[0]):
            name = match["file"] or (entry.parts[0] if entry.is_loose else "")
            yield match, entry.at(*filter(None, [name, *entry.parts[1:]]))


def order_of(submitted: str | None, is_day_first: bool | None = None) -> float | None:
    """A number that grows with the time that an LMS wrote. None if that cannot be read."""
    try:
        return parse_moment(submitted or "", timezone.utc, is_day_first).start.timestamp()
    except ValueError:
        return None
