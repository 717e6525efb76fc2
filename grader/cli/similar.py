"""`grader similar`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.app.options import USUAL_OUT, CourseOptions
from grader.cli import common
from grader.cli.output import say, tell
from grader.cli.printer import Printer
from grader.intake.layouts import LayoutName
from grader.support.text import count, one_line, shorten

if TYPE_CHECKING:
    from grader.results.similarity import Pair, Similarity

_LISTED, _NEAR_MISSES_LISTED, _WIDEST = 10, 3, 200


def similar(
    path: Annotated[Path, typer.Argument(help="A class, in any form that `grade` takes.")],
    assignment_name: common.AssignmentOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the report goes.")] = USUAL_OUT,
    archives: Annotated[
        list[Path] | None,
        typer.Option("--archive", metavar="PATH", help="Earlier or public work to compare the class with."),
    ] = None,
    starters: Annotated[
        list[Path] | None,
        typer.Option(
            "--starter", metavar="PATH", help="More code that everyone was given, such as a lecture's."
        ),
    ] = None,
    pair: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Also write a page for these two students.")
    ] = None,
    hide_names: Annotated[
        bool, typer.Option("--hide-names", help="Leave the names out of that page.")
    ] = False,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For its names and groups. Default: the one that `grade` had."),
    ] = None,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Who is in which group. Default: the table that `grade` had."),
    ] = None,
    encoding: common.EncodingOption = None,
    layout: Annotated[
        LayoutName, typer.Option(help="Whose way of naming files to expect.")
    ] = LayoutName.AUTO,
    jobs: common.JobsOption = None,
    verbose: common.VerboseOption = False,
) -> None:
    """Find submissions that have too much in common, for a person to judge."""
    from grader.app.similar.options import SimilarOptions
    from grader.app.similar.run import compare_class
    from grader.results.similarity import SIMILARITY_PAGE

    options = SimilarOptions(
        assignment=assignment_name,
        out=out,
        archives=archives or (),
        starters=starters or (),
        course=CourseOptions(roster=roster, groups=groups, encoding=encoding),
        layout=layout,
        pair=pair,
        hide_names=hide_names,
        jobs=jobs,
    )
    similarity, pair_ids, pair_page = compare_class(path, options, Printer())
    _summarise(similarity)
    tell(f"Report: {one_line(str(out / SIMILARITY_PAGE))}")
    if pair_page:
        tell(f"The pair: {one_line(str(pair_page))}")
    if hide_names:
        tell(f"There, Student A is {pair_ids[0]}, and Student B is {pair_ids[1]}.")


def _summarise(similarity: "Similarity") -> None:
    for id_, reason in list(similarity.not_compared.items())[:_LISTED]:
        say(f"Not compared: {id_}: {reason}")
    flagged = [pair for pair in similarity.pairs if pair.flagged]
    archived = f", and {similarity.archived:,} from archives" if similarity.archived else ""
    tell(f"\nCompared {count(similarity.compared, 'submission')}{archived}.")
    if similarity.nothing_of_their_own:
        tell(
            f"{len(similarity.nothing_of_their_own):,} have hardly any code but what most of the class has. "
            "If staff gave that out, name it with --starter. Otherwise they may share one source."
        )
    if similarity.has_too_few:
        tell("With so few, code that everyone was given looks like copying. Name any with --starter.")
    tell(f"Flagged: {count(len(flagged), 'pair')}")
    clustered = {id_ for cluster in similarity.clusters for id_ in cluster}
    lines = [
        f"a cluster of {len(cluster)}: {shorten(', '.join(cluster), _WIDEST)}"
        for cluster in similarity.clusters
    ]
    _list(lines + [_line_for(one) for one in flagged if one.a not in clustered], _LISTED)
    if near_misses := [one for one in similarity.pairs if one.is_near_miss]:
        tell(f"Worth reading, but with too little in common to flag: {count(len(near_misses), 'pair')}")
        _list(list(map(_line_for, near_misses)), _NEAR_MISSES_LISTED)
    if flagged:
        tell("A flag is a reason to read both files, and not a finding.")


def _line_for(pair: "Pair") -> str:
    return f"{pair.score:.2f}  {pair.a} and {pair.b}"


def _list(lines: list[str], most: int) -> None:
    for line in lines[:most]:
        tell(f"  {line}")
    if lines[most:]:
        tell(f"  and {len(lines) - most:,} more")
