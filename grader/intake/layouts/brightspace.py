"""Brightspace: USER-ASSIGNMENT - NAME - TIME, as a folder or as the start of a file's name."""

import re
from collections.abc import Sequence

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, matching, order_of
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt
from grader.support.moments import shared_order

_NAME = re.compile(
    r"(?P<prefix>(?P<user>\d+)-\d+ ?- (?P<name>.*?) ?- "
    r"(?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*))(?: - (?P<file>.+))?",
    re.DOTALL,
)
# The last number, if a year comes before it. Words for the half of the day may stand on either side.
_CLOCK = re.compile(r"(\d{4}.*[^\d./-])(\d{1,2})[_.]?(\d\d)(?=\D*$)")


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each time that a student submitted."""
    found: dict[str, Delivery] = {}
    ids: dict[str, str] = {}
    for match, entry in matching(entries, _NAME):
        if (prefix := match["prefix"]) not in found:
            submitted = _CLOCK.sub(r"\1\2:\3", match["time"])  # a file's name cannot hold a colon
            page = f"{prefix} - feedback.html"
            receipt = Receipt("brightspace", match["user"], submitted=submitted, page_name=page)
            id_ = ids.setdefault(match["user"], f"{match['name']}_{match['user']}")
            found[prefix] = Delivery(id_, match["name"], receipt)
        found[prefix].entries.append(entry)
    is_day_first = shared_order(delivery.receipt.submitted or "" for delivery in found.values())
    for delivery in found.values():
        delivery.order = order_of(delivery.receipt.submitted, is_day_first)
    return list(found.values())
