"""Moodle: NAME_PARTICIPANT_assignsubmission_file, as a folder or as the start of a file's name."""

import re
from collections.abc import Sequence

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, matching
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt

_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<participant>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each participant or group, since the names do not tell attempts apart.

    Those who are in no group share a default one, which has no number.
    """
    found: dict[str, Delivery] = {}
    for match, entry in matching(entries, _NAME):
        id_ = "_".join(filter(None, [match["name"], match["participant"]]))
        if id_ not in found:
            # Moodle splits the name of an uploaded file at underscores.
            name = match["name"].replace("_", " ")
            page = f"{name}_{match['participant']}_assignsubmission_file_feedback.html"
            receipt = Receipt(
                "moodle", match["participant"], page_name=match["participant"] and page.lstrip(".~")
            )
            found[id_] = Delivery(id_, match["name"], receipt)
        found[id_].entries.append(entry)
    return list(found.values())
