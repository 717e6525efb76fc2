"""How a check says that it has not passed."""

from grader.results.drawing import Drawing
from grader.results.model import Kind
from grader.support.location import Location


class Verdict(Exception):
    """Ends a check. Its text is for the student, and `at` is the line to show with it."""

    def __init__(self, message: str, at: Location | None, kind: Kind) -> None:
        super().__init__(message)
        self.values: dict[str, Drawing] = {}
        """What to show beside the expected ones, by name."""
        self.at, self.kind = at, kind


class Wrong(Verdict):
    """The program is surely at fault. Raise it in a check to fail the case.

    :param message: what the student is told.
    :param at: the line to show with it, such as a `Function`'s `at`.
    :param kind: the kind of finding. A crash or a limit brings the cap on a crash with it.
    """

    is_invalid_free: bool = False
    """Whether the fault that it names is a free of what is not a live block. `Program` sets it."""

    def __init__(self, message: str, at: Location | None = None, kind: Kind = Kind.WRONG) -> None:
        super().__init__(message, at, kind)


class CannotTell(Verdict):
    """The program may be right in a way that the check does not know, so its part goes to the marker.

    :param message: why the check cannot decide, for the marker and the student.
    :param at: the line to show with it.
    :param fault: the crash or limit that kept the check from looking. It brings the cap on a crash with it.
    """

    def __init__(self, message: str, at: Location | None = None, fault: Wrong | None = None) -> None:
        super().__init__(message, at, Kind.FOR_MARKER)
        self.fault = fault
