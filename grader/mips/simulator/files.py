"""The console and the only files that a job can see, with MARS's table of descriptors."""

import re
from dataclasses import dataclass

from grader.mips.engines.worker import Host
from grader.mips.job import Job
from grader.mips.simulator.stops import Crash

READ, WRITE, APPEND = 0, 1, 9
DESCRIPTORS = 32
_MAX_NAME_LENGTH = 255
_MAX_FILES = 256
_READ_AHEAD_BYTES = 8192
_LINE_END = re.compile(rb"\r\n?|\n")
_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{1,3}|.", re.DOTALL)


@dataclass
class OpenFile:
    """What a descriptor stands for. Only reading has a position, since writing appends."""

    name: str
    is_for_writing: bool
    content: bytearray | None
    """None for a file that failed to open. As in MARS, it still holds its descriptor and its name."""
    position: int = 0


class Files:
    """One run's files. They are the host's if there is a host, and otherwise exist only in memory."""

    def __init__(self, job: Job, host: Host | None) -> None:
        self.stdout, self.stderr = bytearray(), bytearray()
        self.written: dict[str, bytearray] = {}
        self.room = job.limits.output_bytes
        """Negative once the program has tried to write more than its limit."""
        self._host = host
        self._contents = {name: bytearray(data) for name, data in job.files.items()}
        self._stdin = OpenFile("STDIN", False, bytearray(job.stdin))
        self._open = {
            0: self._stdin,
            1: OpenFile("STDOUT", True, self.stdout),
            2: OpenFile("STDERR", True, self.stderr),
        }
        self._read_ahead = b""
        self._follows_carriage_return = False

    def open(self, name: str, flags: int) -> int:
        """The lowest free descriptor, or -1 on failure. As in MARS, a name cannot be open twice."""
        if flags not in (READ, WRITE, APPEND) or any(file.name == name for file in self._open.values()):
            return -1
        descriptor = next((number for number in range(DESCRIPTORS) if number not in self._open), None)
        if descriptor is None:
            raise Crash(13)
        file = self._open[descriptor] = OpenFile(name, flags != READ, None)
        if self._host is None:
            file.content = self._open_in_memory(name.removeprefix("./"), flags)
        elif file.is_for_writing:
            file.content = bytearray() if self._host.open_for_writing(name, flags == APPEND) else None
        elif (data := self._host.read_file(name)) is not None:
            file.content = bytearray(data)
        return -1 if file.content is None else descriptor

    def _open_in_memory(self, name: str, flags: int) -> bytearray | None:
        if flags == READ:
            return self._contents.get(name)
        may_create = (
            0 < len(name) <= _MAX_NAME_LENGTH and "/" not in name and len(self._contents) < _MAX_FILES
        )
        if name not in self._contents and not may_create:
            return None
        content = self.written[name] = self._contents.setdefault(name, bytearray())
        if flags == WRITE:
            content.clear()
        return content

    def is_open(self, descriptor: int) -> bool:
        """The three standard streams always are."""
        return descriptor in self._open

    def close(self, descriptor: int) -> None:
        """Does nothing for the three standard streams, or for a descriptor that is not open."""
        if descriptor > 2:
            self._open.pop(descriptor, None)

    def read(self, descriptor: int, size: int) -> bytes | None:
        """None if the descriptor is not open for reading."""
        file = self._open.get(descriptor)
        if file is None or file.is_for_writing:
            return None
        if file.content is None:
            raise Crash(14)
        if file is self._stdin and self._host:
            return self._host.read(size) if size else b""
        data = bytes(file.content[file.position : file.position + size])
        file.position += len(data)
        return data

    def peek(self, descriptor: int, size: int) -> bytes:
        """What `read` would give next, for a file that has just been read."""
        file = self._open[descriptor]
        assert file.content is not None
        return bytes(file.content[file.position : file.position + max(size, 0)])

    def read_line(self) -> str | None:
        """None at the end of input. Like MARS it reads ahead, so a later `read` may find nothing left."""
        while True:
            if self._follows_carriage_return and self._read_ahead:
                self._read_ahead = self._read_ahead.removeprefix(b"\n")
                self._follows_carriage_return = False
            if end := _LINE_END.search(self._read_ahead):
                line, self._read_ahead = self._read_ahead[: end.start()], self._read_ahead[end.end() :]
                self._follows_carriage_return = end[0] == b"\r"
                return line.decode(errors="replace")
            if not (more := self.read(0, _READ_AHEAD_BYTES)):
                line, self._read_ahead = self._read_ahead, b""
                return line.decode(errors="replace") if line else None
            self._read_ahead += more

    def read_key(self) -> bytes | None:
        """One character, of which a line's end is always LF. None at the end of input."""
        while True:
            if not self._read_ahead:
                self._read_ahead = self.read(0, _READ_AHEAD_BYTES) or b""
            if not (character := _CHARACTER.match(self._read_ahead)):
                return None
            key, self._read_ahead = character[0], self._read_ahead[character.end() :]
            is_rest_of_line_end = self._follows_carriage_return and key == b"\n"
            self._follows_carriage_return = key == b"\r"
            if not is_rest_of_line_end:
                return b"\n" if key == b"\r" else key

    def write(self, descriptor: int, data: bytes) -> bool:
        """False if the descriptor is not open for writing."""
        file = self._open.get(descriptor)
        if file is None or not file.is_for_writing:
            return False
        if file.content is None:
            raise Crash(15)
        if self._host and descriptor <= 2:
            self._host.write(descriptor, data)
        elif self._host:
            self._host.append_to_file(file.name, data)
        else:
            file.content += data[: max(self.room, 0)]
            self.room -= len(data)
        return True
