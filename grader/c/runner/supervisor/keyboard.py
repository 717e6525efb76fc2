"""Gives a command its input: as fast as it is taken, or a key at a time when the command waits for one."""

import contextlib
import os
import select
import termios
import time
from pathlib import Path

from .meter import PAUSE, measure

_CAN_SEE_PROCESSES = Path("/proc/self/stat").exists()
_SECONDS_BEFORE_A_KEY = 0.001 if _CAN_SEE_PROCESSES else 0.25
_SECONDS_BEFORE_GIVING_UP = 0.1 if _CAN_SEE_PROCESSES else 1
_INPUT_FLAGS, _OUTPUT_FLAGS, _LOCAL_FLAGS = 0, 1, 3


class Keyboard:
    """This end keeps the reading side too, to see how much of the input is left.

    A pipe is closed after its last key. A terminal never is, so the command may be left waiting.
    """

    def __init__(self, stdin: bytes, keys: list[bytes] | None, is_terminal: bool) -> None:
        self._is_terminal, self._keys, self._pending = is_terminal, keys, stdin
        if is_terminal:
            self.writing, self.reading = _open_terminal()
        else:
            self.reading, self.writing = os.pipe()
        os.set_blocking(self.writing, False)
        self._is_open = True
        self._idle_since: float | None = None
        self.given = 0
        self.pauses: list[int] = []
        """How much had been printed at each key, and when a pipe's keys had run out."""
        self.is_left_waiting = False
        self._pass_on()

    @property
    def patience(self) -> float:
        """How long it can do without a call of `attend`."""
        return 0.001 if self._is_open else PAUSE

    def attend(self, printed: int, outputs: set[int]) -> None:
        """For a command that runs. `printed` is how much has been taken from the `outputs` so far."""
        if self._is_open and self._keys is not None and not self._pending:
            self._type_if_due(self._keys, printed, self._idle_seconds(outputs))
        self._pass_on()

    def _type_if_due(self, keys: list[bytes], printed: int, idle_seconds: float) -> None:
        if not keys and self._is_terminal:
            self.is_left_waiting = idle_seconds > _SECONDS_BEFORE_GIVING_UP
        elif idle_seconds > _SECONDS_BEFORE_A_KEY:
            self._idle_since = None
            self.pauses.append(printed)
            if keys:
                self._pending = keys.pop(0)
            else:
                self._keys = None

    def _idle_seconds(self, outputs: set[int]) -> float:
        """The order matters: one that took all its input, and then slept with nothing to show, wants more."""
        now = time.monotonic()
        if _is_ready({self.reading}) or not measure().is_waiting or _is_ready(outputs):
            self._idle_since = None
            return 0
        self._idle_since = self._idle_since or now
        return now - self._idle_since

    def _pass_on(self) -> None:
        if self._pending:
            with contextlib.suppress(BlockingIOError):
                written = os.write(self.writing, self._pending)
                self._pending, self.given = self._pending[written:], self.given + written
        if self._is_open and not self._pending and self._keys is None:
            self._is_open = False
            os.close(self.writing)

    def unread(self) -> int:
        """How many of the bytes that were given are still there. The command must have ended."""
        os.set_blocking(self.reading, False)
        left = 0
        with contextlib.suppress(OSError):
            while chunk := os.read(self.reading, 1 << 16):
                left += len(chunk)
        return min(left, self.given)

    def close(self) -> None:
        """Both of its sides."""
        os.close(self.reading)
        if self._is_open:
            os.close(self.writing)


def _is_ready(streams: set[int]) -> bool:
    return bool(select.select(streams, [], [], 0)[0])


def _open_terminal() -> tuple[int, int]:
    """It does not echo or change line ends, so that the screen holds only what was printed."""
    outer, inner = os.openpty()
    settings = termios.tcgetattr(inner)
    settings[_INPUT_FLAGS] &= ~termios.IXON
    settings[_OUTPUT_FLAGS] &= ~termios.OPOST
    settings[_LOCAL_FLAGS] &= ~termios.ECHO
    settings[_LOCAL_FLAGS] |= termios.NOFLSH
    termios.tcsetattr(inner, termios.TCSANOW, settings)
    return outer, inner
