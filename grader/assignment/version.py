"""Digests of what decides a verdict. Points, costs and wording are left out: they can change later."""

import hashlib

from grader.assignment.model import Assignment
from grader.mips.job import Unit

_DIGITS = 12


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def suite_version(assignment: Assignment) -> str:
    if assignment.bundle:
        return assignment.bundle.revision
    parts = [
        (
            part.id,
            part.calls,
            [
                (case.id, case.given, case.returns, case.leaves, case.check, case.weight)
                for case in part.cases
            ],
        )
        for part in assignment.parts
    ]
    reference = [  # it holds the layouts
        (name.as_posix(), file.read_bytes().splitlines())
        for name, file in (assignment.reference.files() if assignment.reference else ())
    ]
    return digest(assignment.settings, assignment.conditions, assignment.rules, parts, reference)[:_DIGITS]


def unit_version(unit: Unit) -> str:
    return digest(unit.lines)[:_DIGITS]
