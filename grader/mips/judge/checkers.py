"""Asks the reference's own code for a verdict."""

from collections.abc import Callable

from grader.assignment.reference import describe_failure
from grader.mips.suite.model import MipsCase
from grader.results.picture import Picture
from grader.support.errors import AssignmentError


def ask_checker(case: MipsCase, checker: Callable[..., object], *arguments: object) -> str | None:
    """What is wrong, if anything. Raises AssignmentError."""
    try:
        verdict = checker(*arguments)
    except Exception as error:
        raise AssignmentError(f"the checker failed on {case.id}: {describe_failure(error)}") from None
    if not isinstance(verdict, str | None):  # True and False could each be read either way
        raise AssignmentError(f"a checker returns what is wrong, or None, and not {verdict!r}")
    return verdict


def fault_in_picture(case: MipsCase, actual: Picture, expected: Picture) -> str | None:
    """The case's checker sees only the case's region."""
    assert case.checker
    region = expected.judged
    return ask_checker(case, case.checker, actual.rows(region), expected.rows(region))
