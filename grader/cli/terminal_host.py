"""Connects a program that is run by hand to the real console, clock and current folder."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from grader.support.errors import UsageError

MAX_FILE_BYTES = 16 * 1024 * 1024
_BYTES_REMEMBERED = 65_536


class TerminalHost:
    """The program may be anyone's, so it reaches no file outside `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self.heard = b""
        """The start of what has been read."""
        self.is_mid_line = False
        """Whether a message would land at the end of the program's own text."""

    def read(self, size: int) -> bytes:
        """Unbuffered, so that a program answers as soon as a line is typed."""
        data = os.read(sys.stdin.fileno(), min(size, 1 << 20)) if sys.stdin else b""
        self.heard += data[: _BYTES_REMEMBERED - len(self.heard)]
        return data

    def write(self, descriptor: int, data: bytes) -> None:
        """To stdout for descriptor 1, and otherwise to stderr."""
        if stream := sys.stdout if descriptor == 1 else sys.stderr:
            stream.buffer.write(data)
            stream.buffer.flush()
        if data:
            self.is_mid_line = not data.endswith(b"\n")

    def _path(self, name: str) -> Path | None:
        """`name` has a character for each byte in the program's memory."""
        with suppress(OSError, ValueError, RuntimeError):  # a name that no file can have, or a loop of links
            path = (self._folder / os.fsdecode(name.encode("latin-1"))).resolve()
            if path.is_relative_to(self._folder):
                return path
            self.write(2, f"note: {name!a} is outside the current folder, so it cannot be opened\n".encode())
        return None

    def read_file(self, name: str) -> bytes | None:
        """None if it is missing, or lies outside the folder."""
        with suppress(OSError):
            if (path := self._path(name)) and path.is_file():
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise UsageError(
                        f"{path.name} is over the limit of {MAX_FILE_BYTES:,} bytes for a program's file"
                    )
                return path.read_bytes()
        return None

    def open_for_writing(self, name: str, is_appending: bool) -> bool:
        """Make the file, or empty it. Returns whether that could be done."""
        with suppress(OSError):
            if path := self._path(name):
                path.open("ab" if is_appending else "wb").close()
                return True
        return False

    def append_to_file(self, name: str, data: bytes) -> None:
        """At once, so that it is kept whatever the program does next."""
        if path := self._path(name):
            with path.open("ab") as stream:
                stream.write(data)

    def sleep(self, milliseconds: int) -> None:
        """For real."""
        time.sleep(milliseconds / 1000)

    def now(self) -> int:
        """The real time, in milliseconds since 1970."""
        return time.time_ns() // 1_000_000
