"""What goes into the supervisor and what comes out. Nothing here knows of cases or expected values."""

import base64
import json
import logging
import shlex
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from grader.sandbox.channel import Channel, ChannelError, Runner
from grader.sandbox.engine import Worker, WorkerError

MAX_STDIN_BYTES = 4 << 20
TOOL_DESCRIPTOR = 200
"""As in the supervisor, which Windows cannot import."""
_SECONDS_TO_ANSWER = 120
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Command:
    """What to run in a fresh folder that holds `files`, and which files to `collect` from it afterwards."""

    words: Sequence[str]
    files: Mapping[str, bytes] = field(default_factory=dict)
    stdin: bytes = b""
    seconds: int = 2
    """Of processor time, for all of its processes together."""
    memory: int = 256 << 20
    """Of each process's address space, or 0 for any."""
    output_bytes: int = 65_536
    collect: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    has_tool: bool = False
    """Whether TOOL_DESCRIPTOR is open, for a report that the program cannot take back."""
    keys: Sequence[bytes] | None = None
    """In place of `stdin`. Each is given only when the command waits for input."""
    has_terminal: bool = False
    """Whether those are typed at a terminal, which also shows both of its outputs."""
    collects_all: bool = False

    @property
    def wall_seconds(self) -> int:
        """How long a program may wait, using no processor time."""
        return 5 + 3 * self.seconds


@dataclass(frozen=True)
class Outcome:
    """How a command ended. `absent`: there is no such program. `waiting`: it wants a key after the last."""

    ending: Literal[
        "exited",
        "signal",
        "waiting",
        "time-limit",
        "wall-limit",
        "output-limit",
        "disk-limit",
        "memory-limit",
        "absent",
    ]
    code: int = 0
    """The exit status, or the signal's number."""
    stdout: bytes = b""
    stderr: bytes = b""
    tool: bytes = b""
    """What was written to TOOL_DESCRIPTOR."""
    given: int = 0
    unread: int = 0
    """Bytes of standard input."""
    pauses: Sequence[int] = ()
    """How long `stdout` was at each of the keys, and at the end of those that came through a pipe."""
    files: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def has_succeeded(self) -> bool:
        """It exited by itself, with status 0."""
        return self.ending == "exited" and not self.code


def supervisor_command(python: str, home: str, mode: str) -> list[str]:
    """`home` is the folder that holds its package. It comes last in the path, to hide no other module."""
    start = "import sys; sys.path.append(sys.argv.pop()); from supervisor.serve import main; main()"
    return [python, "-I", "-S", "-c", start, mode, home]


class NativeWorker(Worker):
    """The grader's end of one supervisor, which `launch` starts when a command needs it."""

    def __init__(self, launch: Callable[[], Runner]) -> None:
        self._launch = launch
        self._channel: Channel | None = None
        self._removal: threading.Thread | None = None
        self._kept: dict[str, Outcome] = {}

    @cached_property
    def compiler(self) -> str:
        """The first line that gcc says of its version."""
        return self.run(Command(["gcc", "--version"])).stdout.decode(errors="replace").partition("\n")[0]

    def run(self, command: Command) -> Outcome:
        """If the supervisor fails or stalls, a fresh one gets one more try. Then it raises WorkerError."""
        try:
            return self._run(command)
        except ChannelError:
            self.close()
        try:
            return self._run(command)
        except ChannelError as error:
            self.close()
            raise WorkerError(str(error)) from None

    def run_once(self, command: Command) -> Outcome:
        """For staff's own work, which is the same for every submission."""
        key = repr(command)
        if key not in self._kept:
            self._kept[key] = self.run(command)
        return self._kept[key]

    def _run(self, command: Command) -> Outcome:
        _log.debug("running %s", shlex.join(command.words))
        request = {
            **vars(command),
            "command": command.words,
            "wall_seconds": command.wall_seconds,
            "stdin": _encoded(command.stdin),
            "keys": None if command.keys is None else list(map(_encoded, command.keys)),
            "files": {name: _encoded(data) for name, data in command.files.items()},
        }
        self._channel = self._channel or Channel(self._launch(), "the sandbox")
        data = json.dumps(request).encode()
        self._channel.send(len(data).to_bytes(4, "little") + data)
        reply = json.loads(self._channel.receive(command.wall_seconds + command.seconds + _SECONDS_TO_ANSWER))
        if reply["ending"] == "stalled":
            raise ChannelError("the machine was too busy to run the program")
        streams = {name: base64.b64decode(reply.get(name, "")) for name in ("stdout", "stderr", "tool")}
        files = {name: base64.b64decode(data) for name, data in reply["files"].items()}
        return Outcome(**(reply | streams | {"files": files}))

    def renew(self) -> None:
        """The next command gets a fresh supervisor, and so a fresh container. The old one goes meanwhile."""
        if self._channel:
            self._await_removal()
            self._removal, self._channel = threading.Thread(target=self._channel.close), None
            self._removal.start()

    def close(self) -> None:
        """Returns once no supervisor is left. A later command gets a fresh one."""
        channel, self._channel = self._channel, None
        if channel:
            channel.close()
        self._await_removal()

    def _await_removal(self) -> None:
        if self._removal:
            self._removal.join()


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
