"""The versions that the first release gave suites, so that the results which it stored are not called stale.

It hashed its own classes as Python shows them. They have changed since, so that text is spelled out here and
in each language's version.py. That spelling must never change.
"""

from grader.assignment.model import Assignment
from grader.assignment.version import VERSION_DIGITS, reference_lines
from grader.support.digests import literal_digest


class Spelled:
    """Stands for an object that was shown as `Name(field=value, ...)`."""

    def __init__(self, name: str, /, **fields: object) -> None:
        self._name, self._fields = name, fields

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields.items())
        return f"{self._name}({fields})"


def first_conditions(
    instructions: int = 1_000_000,
    output_bytes: int = 65_536,
    heap_is_garbage: bool = False,
    preserved: tuple[int, ...] = (),
) -> Spelled:
    """Every assignment had these then, whatever its language."""
    return Spelled(
        "Conditions",
        limits=Spelled("Limits", instructions=instructions, output_bytes=output_bytes, syscall_bytes=1 << 20),
        heap_is_garbage=heap_is_garbage,
        preserved_registers=preserved,
        has_garbage=True,
    )


def first_version(
    assignment: Assignment, settings: object, conditions: Spelled, rules: object, parts: object
) -> str:
    """The version, from what the assignment's language has spelled."""
    return literal_digest(settings, conditions, rules, parts, reference_lines(assignment))[:VERSION_DIGITS]
