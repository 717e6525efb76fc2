"""similarity.json, and what its pages show besides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from grader.support.location import Location

SIMILARITY_PAGE, SIMILARITY_FILE, PAIRS_FOLDER = "similarity.html", "similarity.json", "similarity"
_FEWEST = 5


class Verdict(str, Enum):
    """Whether a pair is flagged, and if not, why."""

    FLAGGED = "flagged"
    SHORT = "alike, but short"
    """They do the same throughout, but have too little that is distinctive to rule out chance."""
    WORTH_READING = "worth reading"
    """It stands out, with too little in common to rule out chance."""
    ORDINARY = "ordinary"
    ONE_GROUP = "one group"
    ARCHIVED = "both archived"


@dataclass(frozen=True, slots=True)
class Pair:
    """Two submissions, by their ids. Only `b` may be from an archive."""

    a: str
    b: str
    score: float
    """From 0 to 1. It grows with the share of the smaller one's distinctive code that the other has too."""
    flagged: bool
    verdict: Verdict
    substance: float
    """How much the two have in common. A flag needs enough of it, besides a score that stands out."""

    @property
    def is_near_miss(self) -> bool:
        """It is not flagged, but a person may want to look."""
        return self.verdict in (Verdict.SHORT, Verdict.WORTH_READING)


@dataclass(frozen=True, kw_only=True)
class Basis:
    """The options that a comparison was given. Paths start at the output folder."""

    download: str
    assignment_name: str | None
    assignment_folder: str | None
    archives: tuple[str, ...]
    starters: tuple[str, ...]
    roster: str | None
    groups: str | None
    encoding: str | None
    layout: str


@dataclass(frozen=True, kw_only=True)
class Similarity:
    """What comparing one class found."""

    format: Literal[1]
    title: str
    grader_version: str
    made_on: date
    basis: Basis
    starter_files: int
    """How many files counted for nothing, from the assignment and from `basis.starters`."""
    pairs: tuple[Pair, ...]
    """The most alike first."""
    clusters: tuple[tuple[str, ...], ...]
    """Three or more that flagged pairs link."""
    nothing_of_their_own: tuple[str, ...]
    """Those with hardly any code but what most of the class has, if there are many such."""
    threshold: float
    """The score that stands out in this class."""
    compared: int
    archived: int
    not_compared: dict[str, str]
    """By id, the reason."""

    @property
    def has_too_few(self) -> bool:
        """Then what most have cannot be told from what two share."""
        return self.compared + self.archived < _FEWEST


def read_basis(out: Path) -> Basis | None:
    """That of the report in this folder, if there is one that can be read."""
    try:
        return TypeAdapter(Similarity).validate_json((out / SIMILARITY_FILE).read_bytes()).basis
    except (OSError, ValidationError):
        return None


class Side(NamedTuple):
    """One half of a pair."""

    id: str
    names: Sequence[str]
    """Whatever its authors are known by."""
    sources: Mapping[str, str]
    matches: Mapping[Location, int]
    """For each line that is in a match, that match's number. The strongest is 1."""
    is_archived: bool
    submitted: str | None
    """When it was handed in, as the LMS wrote it."""


class Telltale(NamedTuple):
    """Something that two have in common besides their code, and few others have."""

    kind: str
    text: str
    holders: int


class Comparison(NamedTuple):
    """All that one pair's page shows."""

    pair: Pair
    sides: tuple[Side, Side]
    telltales: Sequence[Telltale]
