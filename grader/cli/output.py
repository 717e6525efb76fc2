"""The terminal. Only the command line prints, and only through this."""

import logging
import os
import sys
from typing import TYPE_CHECKING

from grader.support.text import printable

if TYPE_CHECKING:
    from rich.console import Console


def say(message: str) -> None:
    """A line on stderr, with anything that could steer a terminal spelled out."""
    print(printable(message), file=sys.stderr, flush=True)


def tell(message: str) -> None:
    """A line on stdout. The caller has made users' text in it safe."""
    try:
        print(message, flush=True)
    except BrokenPipeError:
        _discard_output()


def make_console() -> "Console":
    """One that never takes users' text for markup."""
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.on_broken_pipe = _discard_output  # type: ignore[method-assign]
    return console


def _discard_output() -> None:
    """When a reader such as `head` has seen enough, the reports and the exit code still matter."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _LogHandler(logging.Handler):
    """A student's names and text are in the log, so it is made safe as any other output is."""

    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record))


_HANDLER = _LogHandler()


def show_log() -> None:
    """Send all that the grader logs to stderr."""
    _HANDLER.setFormatter(logging.Formatter("%(asctime)s.%(msecs)03d %(name)s: %(message)s", "%H:%M:%S"))
    logging.getLogger("grader").addHandler(_HANDLER)
    logging.getLogger("grader").setLevel(logging.DEBUG)
