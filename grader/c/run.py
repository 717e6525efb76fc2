"""What one run of a program is given, and what it did."""

import signal
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.c.building.compiler import PROGRAM
from grader.c.runner.worker import MAX_STDIN_BYTES, Command, Outcome
from grader.c.verdicts import Wrong
from grader.results.model import Kind

CTRL_C, CTRL_D = "\x03", "\x04"
REPORT = "report"
_LONGEST_KEY = 4000  # a terminal drops what follows 4,095 bytes in a line
_SIGKILL = 9  # Windows has no name for it, but can run Docker
_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault",
    signal.SIGABRT: "an abort, as after a failed assert, a bad free or an overrun buffer",
    signal.SIGINT: "an interrupt, as at Ctrl-C",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    _SIGKILL: "a kill, as when memory or processor time runs out",
}


@dataclass(frozen=True)
class Inputs:
    """Making them raises ValueError unless the sandbox can give them to a program."""

    stdin: str = ""
    arguments: tuple[str, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    keys: tuple[str, ...] | None = None
    """In place of `stdin`, what is typed at a terminal."""
    is_paced: bool = False
    """Each line of `stdin` is given only when the program waits for it."""
    environment: Mapping[str, str] = field(default_factory=dict)
    collect: tuple[str, ...] = ()
    """The files to bring back afterwards."""
    collects_all: bool = False

    def __post_init__(self) -> None:
        if len(self.stdin.encode()) > MAX_STDIN_BYTES:
            raise ValueError(f"standard input is over the limit of {MAX_STDIN_BYTES:,} bytes")
        if any(not 0 < len(key.encode()) <= _LONGEST_KEY for key in self.keys or ()):
            raise ValueError(f"a terminal takes from 1 to {_LONGEST_KEY:,} bytes at a time")
        if any("\0" in word for word in (*self.arguments, *self.files)):
            raise ValueError("no argument or file's name can hold a zero byte")
        for path in map(PurePosixPath, self.files):
            if path.is_absolute() or ".." in path.parts or not path.parts:
                raise ValueError(f"the file '{path}' would lie outside the program's folder")
            if path.parts[0] == PROGRAM:
                raise ValueError(f"'{PROGRAM}' is the name of the student's program. Give the file another")


@dataclass(frozen=True)
class Run:
    """What one run was given, and what it did. Output that is not UTF-8 has backslash escapes."""

    arguments: tuple[str, ...]
    stdin: str
    stdout: str
    stderr: str
    exit_code: int
    """After a crash, the signal's number."""
    report: str | None
    """What a driver wrote in the file `report`. None if there is no such file."""
    input_read: str
    """The start of `stdin` that it took."""
    fault: Wrong | None
    """Its crash, or the limit that it reached."""
    typed: tuple[str, ...] = ()
    """At a terminal, the keys that it waited for."""
    pauses: tuple[int, ...] = ()
    """How long `stdout` was when each of those was typed."""
    is_waiting: bool = False
    """Whether it wanted another key after the last."""

    @property
    def has_input_left(self) -> bool:
        """Whether some of `stdin` was still unread when it ended."""
        return self.input_read != self.stdin


def run_of(inputs: Inputs, command: Command, outcome: Outcome) -> Run:
    """In texts, where the sandbox has bytes."""
    stdin, typed = inputs.stdin, (inputs.keys or ())[: len(outcome.pauses)]
    taken = stdin.encode()[: outcome.given - outcome.unread].decode(errors="ignore")
    if inputs.keys is not None:
        stdin, taken = "".join(inputs.keys), "".join(typed)
    return Run(
        arguments=inputs.arguments,
        stdin=stdin,
        stdout=_text(outcome.stdout),
        stderr=_text(outcome.stderr),
        exit_code=outcome.code,
        report=outcome.files[REPORT].decode(errors="replace") if REPORT in outcome.files else None,
        input_read=taken,
        fault=_fault(outcome, command),
        typed=typed,
        pauses=tuple(len(_text(outcome.stdout[:end])) for end in outcome.pauses),
        is_waiting=outcome.ending == "waiting",
    )


def _text(output: bytes) -> str:
    return output.decode(errors="backslashreplace")


def _fault(outcome: Outcome, command: Command) -> Wrong | None:
    if outcome.ending in ("exited", "waiting"):
        return None
    if outcome.ending == "signal":
        return Wrong(
            f"the program ended with {_SIGNALS.get(outcome.code, f'signal {outcome.code}')}", kind=Kind.CRASH
        )
    advice = ". Does a loop go on after the end of the input?" if outcome.given and not outcome.unread else ""
    messages = {
        "time-limit": f"still running after {command.seconds} s of processor time{advice}",
        "wall-limit": f"still waiting after {command.wall_seconds} s",
        "output-limit": f"printed more than the limit of {command.output_bytes:,} bytes{advice}",
        "memory-limit": "its processes together used more than the limit of memory",
        "disk-limit": "wrote more to files than the limit",
    }
    return Wrong(messages[outcome.ending], kind=Kind.LIMIT)
