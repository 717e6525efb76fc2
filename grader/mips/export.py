"""The MIPS cases of a student's bundle. They carry their expected values, so they need no reference."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.assignment.model import Assignment, Bundle, Part
from grader.mips.authoring.examples import examples_sheet
from grader.mips.engines.select import Say
from grader.mips.suite.frozen import freeze

PACKAGES = ""
NEEDS = ""


def public_parts(assignment: Assignment, with_reference: bool, say: Say) -> list[Part]:
    parts = []
    for part in assignment.parts:
        cases = tuple(case for case in part.cases if not case.hidden)
        if not cases:
            say(f"{part.id} is left out, because all of its cases are hidden.")
        elif callable(cases[0].signature.comparison) and not with_reference:
            say(f"{part.id} is left out, because its checker is in the reference. See --with-reference.")
        else:
            parts.append(replace(part, cases=cases))
    return parts


def case_files(
    data: dict[str, Any], parts: Sequence[Part], bundle: Bundle, with_reference: bool
) -> tuple[dict[str, Any], dict[str, bytes]]:
    return data | {"bundle": True}, freeze(parts, bundle, with_reference)


def sheet(title: str, parts: Sequence[Part], bundle: Bundle) -> bytes:
    return examples_sheet(title, [f"Revision {bundle.revision}"], parts, every_case=True)
