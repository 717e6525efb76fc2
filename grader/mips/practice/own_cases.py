"""Cases that a student wrote, with expected values from the reference or the model solution."""

from dataclasses import replace
from fractions import Fraction

from grader.mips.suite.cases import CaseReader
from grader.mips.suite.model import MipsAssignment, MipsCase
from grader.mips.suite.schema import OwnCaseFile
from grader.support.document import Document
from grader.support.errors import suggest
from grader.support.schema import validate


def with_own_cases(assignment: MipsAssignment, document: Document) -> MipsAssignment:
    """The assignment with these cases in place of its own, each worth its weight in points."""
    readers = {
        part.id: CaseReader(document, document.path.parent, part.oracle, assignment.checkers)
        for part in assignment.parts
        if part.oracle
    }
    cases: dict[str, list[MipsCase]] = {name: [] for name in readers}
    ids: set[str] = set()
    for index, section in enumerate(validate(document, OwnCaseFile).cases):
        if section.part not in readers:
            message = f"there is no part '{section.part}'. {suggest(section.part, readers)}"
            raise document.error(["cases", index, "part"], message)
        cases[section.part].append(readers[section.part].read_case(section, ["cases", index], ids))
    parts = tuple(
        replace(
            part,
            cases=tuple(cases[part.id]),
            points=Fraction(sum(case.weight for case in cases[part.id])),
            is_whole=False,
        )
        for part in assignment.parts
        if cases.get(part.id)
    )
    return replace(assignment, parts=parts)
