"""The version of a suite: a digest of what decides a verdict.

Points, costs and wording are left out, since they can change without a new run.
"""

from typing import NamedTuple

from grader.assignment.model import Assignment
from grader.support.digests import digest

VERSION_DIGITS = 12


class Fingerprint(NamedTuple):
    """What a language's own settings and cases add to the version. All of it is plain data.

    A setting that is added later goes in only where it is used, so that other suites keep their versions.
    """

    verdicts: object
    """What could change a verdict."""
    wording: object
    """What only changes the words of a finding."""


def suite_version(assignment: Assignment, fingerprint: Fingerprint) -> str:
    """A bundle has the version of the assignment that it was made from."""
    if assignment.bundle:
        return assignment.bundle.revision
    reference = [(name, [line.hex() for line in lines]) for name, lines in reference_lines(assignment)]
    return digest(fingerprint.verdicts, reference)[:VERSION_DIGITS]


def reference_lines(assignment: Assignment) -> list[tuple[str, list[bytes]]]:
    """Each of the reference's files by name, as lines, so that a checkout's line ends do not count."""
    if not assignment.reference:
        return []
    return [(name, data.splitlines()) for name, data in assignment.reference.contents.items()]
