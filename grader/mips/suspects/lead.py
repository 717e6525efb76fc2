"""A line that something points to."""

from typing import NamedTuple

from grader.support.location import Location


class Lead(NamedTuple):
    """The strongest few become a part's suspects."""

    location: Location
    why: str
    strength: float
    """About how often such a lead is right. The figures are judgement, tried with benchmarks/suspects.py."""
    example: str | None = None
    """A case that shows it."""
    cases: tuple[str, ...] = ()
    """The failing cases that a change here has been shown to mend."""
    helper: str | None = None
    """The other part whose function the line is in, where that is shown to be why those cases fail."""


def failing_cases(some: int, failing: int) -> str:
    """Such as `all 14 failing cases`, as the subject of a plural or a singular verb."""
    if failing == 1:
        return "the failing case"
    if some == failing:
        return "both failing cases" if some == 2 else f"all {some} failing cases"
    return f"{some} of the {failing} failing cases"
