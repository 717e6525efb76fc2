"""Autolab: ADDRESS_VERSION_FILE, with one file for each attempt."""

import re
from collections.abc import Sequence

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt

_ADDRESS = r"(?P<address>[^\s@]+@[^\s@_]+\.[A-Za-z]+)"
_VERSION = r"(?P<version>\d{1,3})"
# Autolab stores VERSION_FILE, and for a download puts the address before the last two words of that.
# So the address moves if FILE has underscores, and comes twice if an older Autolab stored it in the name.
_NAMES = (
    re.compile(rf"{_ADDRESS}_(?:(?P=address)_)?{_VERSION}_(?P<file>[^@]+)"),
    re.compile(rf"{_ADDRESS}_{_VERSION}_(?P<start>(?:[^@]*_)?)(?P=address)_(?P<file>[^@]+)"),
)
_MOVED = re.compile(rf"{_VERSION}_{_ADDRESS}_(?P<file>[^@_]+_[^@_]+)")


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each version of each student's. The names give no time."""
    found: dict[tuple[str, int], Delivery] = {}
    for entry in entries:
        if entry.is_loose and (parsed := _parse(entry.parts[0], wanted)):
            address, version, file = parsed
            receipt = Receipt("autolab", logins=(address,), email=address)
            attempt = found.setdefault((address, version), Delivery(address, address, receipt, order=version))
            attempt.entries.append(entry.at(file))
    return list(found.values())


def _parse(name: str, wanted: Wanted) -> tuple[str, int, str] | None:
    """The address, the version and the file's own name."""
    if match := _MOVED.fullmatch(name):
        # An address may have underscores too, so only the assignment can say where it starts.
        start = "".join(f"{word}_" for word in wanted.name.split("_")[:-2])
        start = start if match["address"].startswith(start) else ""
        return match["address"].removeprefix(start), int(match["version"]), start + match["file"]
    for pattern in _NAMES:
        if match := pattern.fullmatch(name):
            return match["address"], int(match["version"]), match.groupdict().get("start", "") + match["file"]
    return None
