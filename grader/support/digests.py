"""Digests that depend on values alone, and not on the classes that hold them."""

import hashlib
import json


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
