"""How a check says that it has not passed."""

from grader.engines.job import Location
from grader.results import Kind


class Verdict(Exception):
    def __init__(self, message: str, at: Location | None, kind: Kind) -> None:
        super().__init__(message)
        self.at, self.kind = at, kind


class Wrong(Verdict):
    """The program is surely at fault."""

    def __init__(self, message: str, at: Location | None = None, kind: Kind = Kind.WRONG) -> None:
        super().__init__(message, at, kind)


class CannotTell(Verdict):
    """The program may be right in a way that the check does not know, so its part goes to the marker."""

    def __init__(self, message: str, at: Location | None = None) -> None:
        super().__init__(message, at, Kind.FOR_MARKER)
