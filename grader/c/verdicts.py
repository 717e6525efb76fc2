"""How a check says that it has not passed."""

from grader.results.model import Kind
from grader.support.location import Location


class Verdict(Exception):
    def __init__(self, message: str, at: Location | None, kind: Kind) -> None:
        super().__init__(message)
        self.at, self.kind = at, kind


class Wrong(Verdict):
    """The program is surely at fault."""

    def __init__(self, message: str, at: Location | None = None, kind: Kind = Kind.WRONG) -> None:
        super().__init__(message, at, kind)


class CannotTell(Verdict):
    """The program may be right in a way that the check does not know, so its part goes to the marker.

    A `fault` is the crash or limit that kept the check from looking. It brings the cap on a crash with it.
    """

    def __init__(self, message: str, at: Location | None = None, fault: Wrong | None = None) -> None:
        super().__init__(message, at, Kind.FOR_MARKER)
        self.fault = fault
