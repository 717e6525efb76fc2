"""Makes findings that point at the student's own line."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.results.model import Finding, Kind
from grader.support.location import Location
from grader.support.text import one_line, printable, shorten

_MAX_SOURCE_CHARACTERS = 200
_MAX_MESSAGE_CHARACTERS = 600


@dataclass(frozen=True)
class Finder:
    """Call it to make a finding. It adds the source line, and makes all text short and safe to show."""

    source_line: Callable[[Location], str]

    def __call__(
        self,
        kind: Kind,
        message: str,
        location: Location | None = None,
        column: int | None = None,
        *,
        register: str | None = None,
        address: int | None = None,
    ) -> Finding:
        """Without a location, the finding is about the submission as a whole."""
        message = one_line(shorten(message, _MAX_MESSAGE_CHARACTERS))
        if location is None:
            return Finding(kind, message, register=register, address=address)
        source = printable(shorten(self.source_line(location).strip(), _MAX_SOURCE_CHARACTERS).expandtabs(4))
        return Finding(
            kind,
            message,
            one_line(location.file),
            location.line,
            column,
            source,
            register=register,
            address=address,
        )
