import secrets
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.support.errors import UsageError
from grader.support.text import one_line


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="NAME", help="The new folder, and its assignment's name.")
    ],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="NAME|DIR", help="Copy this assignment. One in MIPS gets fresh cases."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=N", help="Change a parameter. Repeatable.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Decides the cases. Default: random.")
    ] = None,
) -> None:
    """Start a course folder with a working assignment."""
    from grader.app.authoring.copy import fill_as_copy
    from grader.app.authoring.course import fill_from_template, new_course

    if (settings or seed) and not source:
        raise UsageError("--set and --seed make a variant. Name its original with --from")
    original = common.open_assignment(source) if source else None
    if original and original.bundle:
        raise UsageError("a student's bundle cannot be copied. Name the assignment that it was made from")
    if original and (settings or seed):
        common.require_mips(original, "a variant")
    with new_course(folder) as draft:
        if not original:
            fill_from_template(draft)
        elif original.language == "mips":
            from grader.mips.authoring.variant import fill_as_variant

            # A seed that students could guess would give them the hidden cases.
            fill_as_variant(draft, original, settings or [], seed or secrets.token_hex(), common.tell)
        else:
            fill_as_copy(draft, original, common.tell)
    audit = "\n  grader audit" if not original or original.language == "mips" else ""
    common.tell(
        f"\nMade {one_line(str(folder))}. In it, try:\n  grader grade submissions/{draft.name}{audit}"
    )
