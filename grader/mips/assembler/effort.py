"""Bounds the work of one assembly by counting it, so that the limit is the same on every machine."""

MAX_CHARACTERS = 6_000_000
_CHARACTERS_FOR_A_LINE = 20
_COPIED_FOR_ONE_READ = 200


class TooLargeError(Exception):
    """Ends the whole assembly, where a SourceError ends only its line."""


class Effort:
    """What is left of one assembly's allowance, in characters. Overspending raises TooLargeError."""

    def __init__(self) -> None:
        self._left = MAX_CHARACTERS

    def read(self, line: str) -> None:
        """Charges for scanning a line. Even an empty one costs something."""
        self._spend(len(line) + _CHARACTERS_FOR_A_LINE)

    def copy(self, size: int) -> None:
        """Charges for copying `size` bytes or characters, which is far cheaper than scanning them."""
        self._spend(size // _COPIED_FOR_ONE_READ)

    def _spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise TooLargeError(
                f"the program expands to more than the limit of {MAX_CHARACTERS:,} characters. "
                "Look for macros or .eqv names that multiply"
            )
