"""What people mark: the rubric, and the levels and comments that they give."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Criterion:
    """A line of the rubric, with the points for each of its levels."""

    id: str
    says: str
    levels: dict[str, float]
    code: tuple[str, ...] = ()
    """The functions and files that it is about."""

    @property
    def max_score(self) -> float:
        """The points of its highest level."""
        return max(self.levels.values())


@dataclass(frozen=True, slots=True)
class Mark:
    """What a marker gave one submission for one criterion."""

    criterion: str
    score: float | None
    """Null until a marker gives it."""
    max_score: float
    level: str = ""
    comment: str = ""


@dataclass(frozen=True, slots=True)
class LineComment:
    """A marker's words on some of a student's lines."""

    file: str
    first: int
    last: int
    text: str
    points: float = 0
    """Negative where it takes some off. They count once, however often a student has that comment."""
