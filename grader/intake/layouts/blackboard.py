"""Blackboard: ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a .txt that describes each attempt."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, matching
from grader.intake.wanted import Wanted
from grader.results.model import Receipt
from grader.support.text import common_start, decode_text

_NAME = re.compile(
    r"(?P<prefix>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<record>\.txt)|_(?P<file>.+))", re.DOTALL
)
_RECORD_BYTES = 1 << 16


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each attempt. Its .txt gives the name and the time, or else the files' names do."""
    files: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    records: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for match, entry in matching(entries, _NAME):
        (records if match["record"] else files)[match["prefix"], match["time"]].append(entry)
    attempts = sorted({*files, *records})
    texts = {attempt: _text(records[attempt]) for attempt in attempts}
    people = _people({prefix for prefix, _ in attempts}, texts)
    found = []
    for prefix, time in attempts:
        name, username = people[prefix]
        # The first of each line is Blackboard's. A student's comment comes after them.
        stated = re.search(r"^Date Submitted: *(.+)", texts[prefix, time], re.MULTILINE)
        submitted = stated[1].strip() if stated else f"{time[:10]} {time[11:].replace('-', ':')}"
        receipt = Receipt("blackboard", logins=(username,), submitted=submitted)
        order = int(time.replace("-", ""))
        found.append(Delivery(username, name, receipt, files[prefix, time], order, records[prefix, time]))
    return found


def _text(records: list[Entry]) -> str:
    with suppress(OSError):
        return decode_text(records[0].read(_RECORD_BYTES)) if records else ""
    return ""


def _people(prefixes: set[str], texts: dict[tuple[str, str], str]) -> dict[str, tuple[str, str]]:
    """Each prefix's name and username. Both a title and a username may hold underscores."""
    people = {}
    shared = common_start(*prefixes)
    title = shared[: shared.rfind("_") + 1]
    for (prefix, _), text in texts.items():
        line = re.match(r"Name: *(.*?) *\(([^()\n]+)\) *$", text, re.MULTILINE)
        if line and prefix.endswith(f"_{line[2]}"):
            people[prefix] = line[1] or line[2], line[2]
            title = prefix.removesuffix(line[2])
    people = {prefix: (prefix.removeprefix(title),) * 2 for prefix in prefixes} | people
    if len({username for _, username in people.values()}) < len(people):  # two assignments are mixed
        return {prefix: (name, prefix) for prefix, (name, _) in people.items()}
    return people
