"""A program's run in the terminal. Its own output is on stdout, and all else on stderr."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader.app.events import Event
from grader.app.options import EngineName
from grader.app.run import Pictures, ProgramMessage, run_program
from grader.cli.output import say
from grader.cli.printer import Printer
from grader.cli.terminal_host import TerminalHost
from grader.mips.by_hand.setup import Message, Setup
from grader.mips.screen import read_screen
from grader.mips.script import Moment, Script, keys_from, read_moment
from grader.mips.settings import Settings
from grader.support.errors import UsageError
from grader.support.text import name_odd_characters


class _RunPrinter(Printer):
    def __call__(self, event: Event) -> None:
        if isinstance(event, ProgramMessage):
            _say(event.message)
        else:
            super().__call__(event)


def read_setup(
    settings: Settings,
    start: str | None,
    keys: str | None,
    later_keys: Sequence[str],
    stop: str | None,
    bitmap: str | None,
) -> Setup:
    """From the options of those names. Raises UsageError."""
    bursts = [] if keys is None else [(Moment(), keys)]
    with _blaming("--keys-at"):
        bursts += map(_read_burst, later_keys)
    with _blaming("--keys-at" if later_keys else "--keys"):
        typed = keys_from(bursts) if bursts else None
    with _blaming("--stop"):
        script = Script(typed, None if stop is None else read_moment(stop))
    if script.conflict:
        raise UsageError(f"--stop: {script.conflict}")
    with _blaming("--bitmap"):
        screen = None if bitmap is None else read_screen(bitmap)
    return Setup(settings, start, None if script == Script() else script, screen)


def _read_burst(written: str) -> tuple[Moment, str]:
    when, _, text = written.partition("=")
    if not text:
        raise ValueError("write when, then =, then the keys, as in 2s=dd")
    return read_moment(when), text


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise UsageError(f"{option}: {error}") from None


def run_in_terminal(
    files: Sequence[Path],
    engine: EngineName,
    setup: Setup,
    pictures: Pictures,
    counts: bool,
    lists_notes: bool,
) -> int:
    """Gives the exit code."""
    host = TerminalHost(Path.cwd())
    ended = run_program(files, engine, setup, pictures, host, _RunPrinter())
    if ended is None:
        return 1
    notes = ended.notes if lists_notes else ()
    if host.is_mid_line and (ended.messages or notes or counts):
        say("")
    for note in notes:
        say(", ".join(f"{field} {value}" for field, value in note._asdict().items()))
    for message in ended.messages:
        _say(message)
    if counts:
        say(str(ended.instructions))
    return ended.exit_code


def _say(message: Message) -> None:
    place = f"{message.location.file}:{message.location.line}: " if message.location else ""
    say(f"{place}{message.severity}: {name_odd_characters(message.text)}")
