"""The page that has two submissions side by side. It is for staff only."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.report.html import script_named, write_page
from grader.report.masking import Mask, mask_for
from grader.results.similarity import Comparison, Side, Similarity
from grader.support.location import Location
from grader.support.text import printable, shorten

PAIR_SCRIPT = "pair.js"
_LONGEST_LINE, _MOST_LINES = 300, 10_000
_LONGEST_GAP = 6
"""An excerpt keeps up to so many other lines between two that match."""


class Row(NamedTuple):
    """One line of a listing, or a file's name if it has no number."""

    number: int | None
    text: str
    match: int | None = None
    is_first: bool = False
    """Whether it begins its match."""


class Half(NamedTuple):
    """What the page shows of one submission."""

    title: str
    side: Side
    rows: Sequence[Row]
    matched_by_file: dict[str, int]
    """How many lines match in each, so that a library which both have added shows as one."""

    @property
    def lines(self) -> int:
        """How many are not blank."""
        return sum(bool(row.number and row.text.strip()) for row in self.rows)


def write_pair(similarity: Similarity, comparison: Comparison, path: Path) -> None:
    """One of the report's pages."""
    halves = [_half(side, side.id, str, hides_files=False) for side in comparison.sides]
    _write(similarity, comparison, path, halves, str, excerpts=[])


def write_saved_pair(
    similarity: Similarity, comparison: Comparison, path: Path, hidden_names: Collection[str] | None
) -> None:
    """A page to send or print by itself. `hidden_names` are the whole class's, if names are to be hidden."""
    sides = comparison.sides
    mask: Mask = str
    titles = [side.id for side in sides]
    if hidden_names is not None:
        mask = mask_for([name for side in sides for name in side.names], hidden_names)
        titles = ["Student A", "Student B"]
    halves = [
        _half(side, title, mask, hides_files=hidden_names is not None)
        for side, title in zip(sides, titles, strict=True)
    ]
    own, theirs = (_excerpts(half.rows) for half in halves)
    excerpts = [(match, own[match], theirs[match]) for match in sorted(own)]
    _write(similarity, comparison, path, halves, mask, excerpts)


def _write(
    similarity: Similarity,
    comparison: Comparison,
    path: Path,
    halves: Sequence[Half],
    mask: Mask,
    excerpts: Sequence[tuple[int, list[Row], list[Row]]],
) -> None:
    write_page(
        path,
        "pair.html",
        similarity=similarity,
        comparison=comparison,
        halves=halves,
        excerpts=excerpts,
        closer_pairs=sum(pair.score > comparison.pair.score for pair in similarity.pairs),
        sizes=Counter(comparison.sides[0].matches.values()),
        are_identical=len({frozenset(side.sources.values()) for side in comparison.sides}) == 1,
        are_like_most=all(side.id in similarity.nothing_of_their_own for side in comparison.sides),
        mask=mask,
        script=script_named(PAIR_SCRIPT),
    )


def _half(side: Side, title: str, mask: Mask, hides_files: bool) -> Half:
    """The files with the most matching lines come first."""
    matched = Counter(at.file for at in side.matches)
    files = sorted(side.sources, key=lambda file: -matched[file])
    headings = {file: f"File {place}" if hides_files else file for place, file in enumerate(files, start=1)}
    by_heading = {heading: matched[file] for file, heading in headings.items()}
    return Half(title, side, list(_rows(side, headings, mask)), by_heading)


def _rows(side: Side, headings: dict[str, str], mask: Mask) -> Iterator[Row]:
    begun: set[int | None] = {None}
    for file, heading in headings.items():
        yield Row(None, heading)
        lines = mask(side.sources[file]).removesuffix("\n").split("\n")[:_MOST_LINES]
        for number, line in enumerate(lines, start=1):
            match = side.matches.get(Location(file, number))
            yield Row(
                number, printable(shorten(line.expandtabs(4), _LONGEST_LINE)), match, match not in begun
            )
            begun.add(match)


def _excerpts(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """By match, its lines. Each stretch of them has its file's name above it."""
    excerpts: dict[int, list[Row]] = defaultdict(list)
    latest: dict[int, int] = {}
    heading = rows[0]
    for place, row in enumerate(rows):
        if row.number is None:
            heading, latest = row, {}
        elif row.match:
            previous = latest.get(row.match)
            if previous is not None and place - previous - 1 <= _LONGEST_GAP:
                excerpts[row.match] += rows[previous + 1 : place + 1]
            else:
                excerpts[row.match] += [heading, row]
            latest[row.match] = place
    return excerpts
