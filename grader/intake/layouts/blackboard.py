"""Blackboard: ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a .txt that describes each attempt."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, matching
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt
from grader.support.moments import is_readable
from grader.support.text import common_start, decode_text

_NAME = r"(?P<prefix>.+?)_(?P<word>%s)_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<record>\.txt)|_(?P<file>.+))"
_PERSON = re.compile(r"[^:：\n]+[:：] *(?P<name>.*?) *\((?P<username>[^()\n]+)\) *$", re.MULTILINE)
_ZONE = re.compile(r"(?<![A-Za-z])[A-Z]{3,5}(?:[+-][\d:]+)?(?![A-Za-z])")
_RECORD_BYTES = 1 << 16


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each attempt. Its .txt gives the name and the time, or else the files' names do."""
    files: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    records: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for match, entry in matching(entries, _name_pattern(entries)):
        (records if match["record"] else files)[match["prefix"], match["time"]].append(entry)
    attempts = sorted({*files, *records})
    texts = {attempt: _text(records[attempt]) for attempt in attempts}
    people = _people({prefix for prefix, _ in attempts}, texts)
    found = []
    for prefix, time in attempts:
        name, username = people[prefix]
        submitted = _submitted(texts[prefix, time], time)
        receipt = Receipt("blackboard", logins=(username,), submitted=submitted)
        order = int(time.replace("-", ""))
        found.append(Delivery(username, name, receipt, files[prefix, time], order, records[prefix, time]))
    return found


def _name_pattern(entries: Sequence[Entry]) -> re.Pattern[str]:
    """Another language's word for "attempt" counts if a .txt that is named with it describes its student."""
    words = {"attempt"}
    for match, entry in matching(entries, re.compile(_NAME % r"[^\d_]+", re.DOTALL)):
        if match["record"] and match["word"] not in words and _person(match["prefix"], _text([entry])):
            words.add(match["word"])
    return re.compile(_NAME % "|".join(map(re.escape, sorted(words))), re.DOTALL)


def _submitted(text: str, time_in_name: str) -> str:
    """In any language the .txt begins with the student, the assignment and the time."""
    lines = text.partition("\n\n")[0].splitlines()  # after the gap come a student's own words
    labelled = [line for line in lines if line.startswith("Date Submitted:")]
    line = next(iter(labelled or lines[2:]), "")
    stated = re.split("[:：]", line, maxsplit=1)[-1].strip()
    if is_readable(stated):
        return stated
    # The name has no zone, so any that the line gives must still be the course's.
    zones = _ZONE.findall(stated) if re.search(r"\d", stated) else []
    return " ".join([time_in_name[:10], time_in_name[11:].replace("-", ":"), *zones[-1:]])


def _person(prefix: str, text: str) -> tuple[str, str] | None:
    line = _PERSON.match(text)
    if line and prefix.endswith(f"_{line['username']}"):
        return line["name"] or line["username"], line["username"]
    return None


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
        if person := _person(prefix, text):
            people[prefix] = person
            title = prefix.removesuffix(person[1])
    people = {prefix: (prefix.removeprefix(title),) * 2 for prefix in prefixes} | people
    if len({username for _, username in people.values()}) < len(people):  # two assignments are mixed
        return {prefix: (name, prefix) for prefix, (name, _) in people.items()}
    return people
