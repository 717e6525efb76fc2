"""Digests of what decides a verdict. Points, costs and wording are left out: they can change later."""

import hashlib

from grader.assignment.model import Assignment
from grader.engines.job import Unit

_DIGITS = 12


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def suite_version(assignment: Assignment) -> str:
    rules = [
        (rule.id, *map(sorted, (rule.directives, rule.labels, rule.registers, rule.base_registers)))
        for rule in assignment.rules
    ]
    parts = [
        (part.id, part.calls, [(case.id, case.given, case.returns, case.leaves) for case in part.cases])
        for part in assignment.parts
    ]
    folder = assignment.reference.parent  # it holds the layouts
    reference = [
        (file.relative_to(folder).as_posix(), file.read_bytes().splitlines())
        for file in sorted(folder.rglob("*.py"), key=lambda file: file.parts)
    ]
    return digest(assignment.conditions, rules, parts, reference)[:_DIGITS]


def unit_version(unit: Unit) -> str:
    return digest(unit.lines)[:_DIGITS]
