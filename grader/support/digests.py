"""Digests that depend on values alone, and not on the classes that hold them."""

import hashlib
import json
from functools import cache
from pathlib import Path


def digest(*values: object) -> str:
    """The SHA-256 of plain data. The order of a mapping's keys does not count.

    Anything but text, numbers, None, lists, tuples and dicts raises TypeError, so that no class's fields or
    name can slip into what is stored.
    """
    text = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def literal_digest(*values: object) -> str:
    """The SHA-256 of the values as a Python literal, for the keys that format 1 has fixed that way."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()


@cache
def own_code_digest() -> str:
    """Of the grader's own source, since a checkout changes without a new version number."""
    code = hashlib.sha256()
    for file in sorted(Path(__file__).parent.parent.rglob("*")):
        if file.suffix in (".py", ".java", ".c", ".h", ".sh", ".wat", ".txt"):
            code.update(file.read_bytes())
    return code.hexdigest()
