"""The console and the files of a run under SPIM, which hands a program's requests to Linux as they are."""

from dataclasses import dataclass

from grader.mips.simulator.files import APPEND, DESCRIPTORS, READ, WRITE, Files, OpenFile

_ACCESS, _READ_ONLY, _WRITE_ONLY, _BOTH = 3, 0, 1, 2
_CREATE, _EXCLUSIVE, _TRUNCATE, _AT_END = 0x40, 0x80, 0x200, 0x400


@dataclass
class _UnixFile(OpenFile):
    """Reading and writing share its position."""

    flags: int = 0


class UnixFiles(Files):
    """A file can be open several times, and a write replaces what lies at its position."""

    def open(self, name: str, flags: int) -> int:
        """The lowest free descriptor, or -1. Only the flag 0x40 creates a file, and only 0x200 empties it."""
        descriptor = next((number for number in range(DESCRIPTORS) if number not in self._open), None)
        name = name.removeprefix("./")
        content = self._content_of(name)
        if descriptor is None or (content is None and not flags & _CREATE):
            return -1
        if content is not None and flags & _CREATE and flags & _EXCLUSIVE:
            return -1
        if content is None or flags & (_ACCESS | _TRUNCATE):
            content = self._for_writing(name, content, empties=bool(flags & _TRUNCATE))
        if content is None:
            return -1
        self._open[descriptor] = _UnixFile(
            name, flags & _ACCESS not in (_READ_ONLY, _BOTH), content, 0, flags
        )
        return descriptor

    def _content_of(self, name: str) -> bytearray | None:
        if self._host is None:
            return self._open_in_memory(name, READ)
        for file in self._open.values():
            if isinstance(file, _UnixFile) and file.name == name:
                return file.content
        data = self._host.read_file(name)
        return None if data is None else bytearray(data)

    def _for_writing(self, name: str, content: bytearray | None, empties: bool) -> bytearray | None:
        if self._host is None:
            return self._open_in_memory(name, WRITE if empties else APPEND)
        if not self._host.open_for_writing(name, not empties):
            return None
        if content is None:
            return bytearray()
        if empties:
            content.clear()
        return content

    def write(self, descriptor: int, data: bytes) -> bool:
        """False if the descriptor is not open for writing."""
        file = self._open.get(descriptor)
        if not isinstance(file, _UnixFile):
            return super().write(descriptor, data)
        if file.flags & _ACCESS not in (_WRITE_ONLY, _BOTH):
            return False
        content = file.content
        assert content is not None
        if self._host is None:
            data, self.room = data[: max(self.room, 0)], self.room - len(data)
        if not data:
            return True
        start = len(content) if file.flags & _AT_END else file.position
        is_appended = start == len(content)
        content += bytes(max(start - len(content), 0))
        content[start : start + len(data)] = data
        file.position = start + len(data)
        if self._host and is_appended:
            self._host.append_to_file(file.name, data)
        elif self._host and self._host.open_for_writing(file.name, False):
            self._host.append_to_file(file.name, bytes(content))
        return True
