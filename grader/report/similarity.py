"""The pages on which work is alike. They are for staff only."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from grader.report.html import GENERATOR_MARK, script_named, write_page
from grader.report.masking import Mask, mask_for
from grader.results.similarity import (
    PAIRS_FOLDER,
    SIMILARITY_FILE,
    SIMILARITY_PAGE,
    Comparison,
    Pair,
    Side,
    Similarity,
)
from grader.support.files import write_file
from grader.support.location import Location
from grader.support.text import printable, shorten

PAIR_SCRIPT = "pair.js"
_BARS, _PAIRS_LISTED = 25, 300
_LONGEST_LINE, _MOST_LINES = 300, 10_000


class Bar(NamedTuple):
    """How many students' closest pair has a score from `start` to the next bar's."""

    start: float
    ordinary: int
    flagged: int


class Row(NamedTuple):
    """One line of a listing, or a file's name if it has no number."""

    number: int | None
    text: str
    match: int | None = None
    is_first: bool = False
    """Of its match."""


class _Summary(NamedTuple):
    page: str
    lines: int
    telltales: Counter[str]


def write_similarity(similarity: Similarity, comparisons: Iterable[Comparison], out: Path) -> None:
    """With a page for each of the comparisons, in place of an earlier run's."""
    write_file(out / SIMILARITY_FILE, TypeAdapter(Similarity).dump_json(similarity) + b"\n")
    for page in (out / PAIRS_FOLDER).glob("pair-*.html"):
        if GENERATOR_MARK in page.read_bytes():
            page.unlink()
    summaries: dict[Pair, _Summary] = {}
    for number, comparison in enumerate(comparisons, start=1):
        name = f"{PAIRS_FOLDER}/pair-{number}.html"
        write_pair(similarity, comparison, out / name, hide_names=False)
        lines = min(len(side.matches) for side in comparison.sides)
        summaries[comparison.pair] = _Summary(name, lines, Counter(one.kind for one in comparison.telltales))
    flagged = [pair for pair in similarity.pairs if pair.flagged]
    listed = [pair for pair in similarity.pairs if pair.flagged or pair in summaries][:_PAIRS_LISTED]
    write_page(
        out / SIMILARITY_PAGE,
        "similarity.html",
        similarity=similarity,
        flagged=flagged,
        listed=listed,
        summaries=summaries,
        bars=_bars(similarity),
        script="",
    )


def _bars(similarity: Similarity) -> list[Bar]:
    closest: dict[str, Pair] = {}
    for pair in similarity.pairs:
        closest.setdefault(pair.a, pair)
        closest.setdefault(pair.b, pair)
    counts = Counter((min(int(pair.score * _BARS), _BARS - 1), pair.flagged) for pair in closest.values())
    return [Bar(index / _BARS, counts[index, False], counts[index, True]) for index in range(_BARS)]


def write_pair(similarity: Similarity, comparison: Comparison, path: Path, hide_names: bool) -> None:
    """One file, which names nobody else."""
    mask = mask_for([name for side in comparison.sides for name in side.names] if hide_names else [])
    titles = ["Student A", "Student B"] if hide_names else [side.id for side in comparison.sides]
    write_page(
        path,
        "pair.html",
        similarity=similarity,
        comparison=comparison,
        titles=titles,
        listings=[list(_rows(side, mask, hide_names)) for side in comparison.sides],
        sizes=Counter(comparison.sides[0].matches.values()),
        are_identical=len({frozenset(side.sources.values()) for side in comparison.sides}) == 1,
        shares=[_shares_by_file(side, hide_names) for side in comparison.sides],
        mask=mask,
        script=script_named(PAIR_SCRIPT),
    )


def _titles_by_file(side: Side, hide_names: bool) -> dict[str, str]:
    """Those with the most matching lines come first."""
    matched = Counter(at.file for at in side.matches)
    files = sorted(side.sources, key=lambda file: -matched[file])
    return {file: f"File {place}" if hide_names else file for place, file in enumerate(files, start=1)}


def _shares_by_file(side: Side, hide_names: bool) -> dict[str, int]:
    """How many lines match in each, so that a library which both have added shows as one."""
    matched = Counter(at.file for at in side.matches)
    return {title: matched[file] for file, title in _titles_by_file(side, hide_names).items()}


def _rows(side: Side, mask: Mask, hide_names: bool) -> Iterator[Row]:
    begun: set[int | None] = {None}
    for file, title in _titles_by_file(side, hide_names).items():
        yield Row(None, title)
        lines = mask(side.sources[file]).removesuffix("\n").split("\n")[:_MOST_LINES]
        for number, line in enumerate(lines, start=1):
            match = side.matches.get(Location(file, number))
            yield Row(
                number, printable(shorten(line.expandtabs(4), _LONGEST_LINE)), match, match not in begun
            )
            begun.add(match)
