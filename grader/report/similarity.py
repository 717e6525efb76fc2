"""The report on which work is alike. It is for staff only."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import TypeAdapter

from grader.report.html import GENERATOR_MARK, write_page
from grader.report.pair_page import write_pair
from grader.results.similarity import (
    PAIRS_FOLDER,
    SIMILARITY_FILE,
    SIMILARITY_PAGE,
    Comparison,
    Pair,
    Similarity,
)
from grader.support.files import write_file

_BARS, _PAIRS_LISTED = 25, 300


class Bar(NamedTuple):
    """How many students' closest pair has a score from `start` to the next bar's."""

    start: float
    ordinary: int
    flagged: int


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
        write_pair(similarity, comparison, out / name)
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
        starters=[PurePosixPath(path).name for path in similarity.basis.starters],
        archives=[PurePosixPath(path).name for path in similarity.basis.archives],
        script="",
    )


def _bars(similarity: Similarity) -> list[Bar]:
    closest: dict[str, Pair] = {}
    for pair in similarity.pairs:
        closest.setdefault(pair.a, pair)
        closest.setdefault(pair.b, pair)
    counts = Counter((min(int(pair.score * _BARS), _BARS - 1), pair.flagged) for pair in closest.values())
    return [Bar(index / _BARS, counts[index, False], counts[index, True]) for index in range(_BARS)]
