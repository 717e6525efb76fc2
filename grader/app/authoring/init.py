"""Starts a course folder."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from grader.app.assignments import open_assignment
from grader.app.authoring.copy import fill_as_copy
from grader.app.authoring.course import new_course
from grader.app.events import Notify, remarks
from grader.app.languages import language_of, require_capability
from grader.mips.authoring.first_assignment import template_files
from grader.support.errors import UsageError
from grader.support.files import write_files


def init_course(
    folder: Path, source: str | None, settings: Sequence[str], seed: str | None, notify: Notify
) -> bool:
    """From the template, or as a variant or a copy of `source`. Returns whether the result can be audited."""
    if not source:
        if settings or seed:
            raise UsageError("--set and --seed make a variant. Name its original with --from")
        with new_course(folder) as draft:
            write_files(draft, template_files(draft.name))
        return True

    original = open_assignment(source, notify)
    if original.bundle:
        raise UsageError("a student's bundle cannot be copied. Name the assignment that it was made from")
    if settings or seed:
        require_capability(original, "a variant", lambda language: language.variants())
    language = language_of(original)
    variants = language.variants()
    if variants and not variants.can_vary(original):
        if settings or seed:
            raise UsageError(f"{original.name} can only be copied. Leave out --set and --seed")
        variants = None
    with new_course(folder) as draft:
        if variants:
            # A seed that students could guess would give them the hidden cases.
            variants.fill(draft, original, settings, seed or secrets.token_hex(), remarks(notify))
        else:
            fill_as_copy(draft, original, remarks(notify))
    return language.auditing() is not None
