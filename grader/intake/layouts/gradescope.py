"""A Gradescope export: submission_ID folders, and submission_metadata.yml to say whose they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, order_of
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt
from grader.support.errors import UsageError
from grader.support.text import decode_text, one_line

METADATA = "submission_metadata.yml"
_MAX_METADATA_BYTES = 256 << 20


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each submitter of each submission. There are none without the metadata."""
    metadata = next((entry for entry in entries if entry.parts == (METADATA,) and entry.is_file), None)
    if metadata is None:
        return []
    folders: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        folders[entry.parts[0]].append(entry.at(*(entry.parts if entry.is_loose else entry.parts[1:])))
    found = []
    for folder, details in _read(metadata).items():
        submitted = _text(details, "created_at") or None
        people = list(_submitters(details))
        group = folder if len(people) > 1 else None
        for person in people:  # each member of a group gets its grade
            name, sid, email = (_text(person, key) for key in ("name", "sid", "email"))
            logins = tuple(filter(None, (sid, email)))
            receipt = Receipt(
                "gradescope",
                logins=logins,
                email=email or None,
                submitted=submitted,
                group=group and one_line(group),
            )
            id_ = email or f"{name}_{sid or folder}"
            found.append(
                Delivery(id_, name or id_, receipt, folders[folder], order_of(submitted), [metadata])
            )
    return found


def _read(metadata: Entry) -> dict[str, Any]:
    try:
        text = decode_text(metadata.read(_MAX_METADATA_BYTES))
        # Exports have had an end-of-document mark in the middle. This loader leaves every value as text.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        data = yaml.load(re.sub(r"(?m)^(\.\.\.|---) *$", "", text), loader)
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"cannot read {metadata.origin}: {error}. Export the submissions again") from None
    if not isinstance(data, dict):
        raise UsageError(f"{metadata.origin} lists no submissions. Export them again")
    return data


def _field(details: Any, key: str) -> Any:
    return details.get(f":{key}", details.get(key)) if isinstance(details, dict) else None


def _text(details: Any, key: str) -> str:
    value = _field(details, key)
    return value.strip() if isinstance(value, str) and value not in ("null", "~") else ""


def _submitters(details: Any) -> Iterator[Any]:
    people = _field(details, "submitters")
    return iter(people if isinstance(people, list) else ())
