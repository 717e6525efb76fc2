"""Cases that a student wrote, with expected values from the reference."""

from dataclasses import replace
from fractions import Fraction

from grader.assignment.model import Assignment, Case
from grader.assignment.schema import OwnCaseFile, validate
from grader.mips.suite.cases import CaseReader
from grader.support.document import Document
from grader.support.errors import suggest


def with_own_cases(assignment: Assignment, document: Document) -> Assignment:
    """The assignment with these cases in place of its own, each worth one point."""
    readers = {
        part.id: CaseReader(document, document.path.parent, part.function, part.changes)
        for part in assignment.parts
        if part.function
    }
    cases: dict[str, list[Case]] = {name: [] for name in readers}
    ids: set[str] = set()
    for index, section in enumerate(validate(document, OwnCaseFile).cases):
        if section.part not in readers:
            message = f"there is no part '{section.part}'. {suggest(section.part, readers)}"
            raise document.error(["cases", index, "part"], message)
        cases[section.part].append(readers[section.part].read_case(section, index, ids))
    parts = tuple(
        replace(part, cases=tuple(cases[part.id]), points=Fraction(len(cases[part.id])), is_whole=False)
        for part in assignment.parts
        if cases[part.id]
    )
    return replace(assignment, parts=parts)
