"""A program's run in the terminal. Its own output is on stdout, and all else on stderr."""

from collections.abc import Sequence
from pathlib import Path

from grader.app.events import Event
from grader.app.options import EngineName
from grader.app.run import ProgramMessage, run_program
from grader.cli.output import say
from grader.cli.printer import Printer
from grader.cli.terminal_host import TerminalHost
from grader.mips.run import Message
from grader.mips.settings import Settings
from grader.support.text import name_odd_characters


class _RunPrinter(Printer):
    def __call__(self, event: Event) -> None:
        if isinstance(event, ProgramMessage):
            _say(event.message)
        else:
            super().__call__(event)


def run_in_terminal(files: Sequence[Path], engine: EngineName, settings: Settings, counts: bool) -> int:
    """Gives the exit code."""
    host = TerminalHost(Path.cwd())
    ended = run_program(files, engine, settings, host, _RunPrinter())
    if ended is None:
        return 1
    if host.is_mid_line and (ended.message or counts):
        say("")
    if ended.message:
        _say(ended.message)
    if counts:
        say(str(ended.instructions))
    return ended.exit_code


def _say(message: Message) -> None:
    place = f"{message.location.file}:{message.location.line}: " if message.location else ""
    say(f"{place}{message.severity}: {name_odd_characters(message.text)}")
