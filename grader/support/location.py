"""A place in someone's source."""

from typing import NamedTuple


class Location(NamedTuple):
    """A file, by its name among those that were handed in, and a line of it, from 1."""

    file: str
    line: int
