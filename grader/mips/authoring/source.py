"""One of an instructor's sources, and how it uses the others."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from grader.mips.files import code_of
from grader.mips.includes import included_path
from grader.mips.names import Names, code_lines, names_in, read_line
from grader.mips.staff import by_name
from grader.support.text import decode_text

_SUFFIXES = (".asm", ".s", ".inc", ".h", ".mac")


@dataclass(frozen=True)
class Source:
    """One file, without its includes."""

    path: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        """Without their ends."""
        return self.text.split("\n")

    @cached_property
    def names(self) -> Names:
        """What it defines, exports and uses."""
        return names_in(self.lines)

    @cached_property
    def includes(self) -> list[str]:
        """Their paths, from the top of its own folder of files."""
        targets = filter(None, map(included_path, self.lines))
        return [posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path)) for path in targets]

    @cached_property
    def labels(self) -> list[str]:
        """One for each line of its code, in order. It is empty where a line has none."""
        return [line.label for _, line in code_lines(self.lines)]

    @cached_property
    def functions(self) -> set[str]:
        """The labels in its code, other than `main`, that it exports, calls, or leaves for others to call."""
        called = {
            name for _, line in code_lines(self.lines) if line.head.lower() == "jal" for name in line.names
        }
        inner = self.names.used - called - self.names.exported - set(self.labels[:1])
        return set(self.labels) - inner - {"", "main"}

    @cached_property
    def macros(self) -> set[str]:
        """Those that it defines."""
        return {
            name for line in map(read_line, self.lines) if line.head == ".macro" for name in line.names[:1]
        }

    @cached_property
    def heads(self) -> set[str]:
        """The instructions and macros in its code."""
        return {line.head for _, line in code_lines(self.lines)}

    @cached_property
    def code(self) -> tuple[str, ...]:
        """Its lines, whatever their comments and spacing."""
        return code_of(self.text)

    @property
    def name(self) -> str:
        """Without its folder."""
        return posixpath.basename(self.path)

    def includes_file(self, other: "Source") -> bool:
        """By its name, in whichever folder."""
        return any(by_name(path, [other.path]) for path in self.includes)

    @property
    def is_program(self) -> bool:
        """It has a `main`, or starts with code that no label leads to."""
        return "main" in self.labels or self.labels[:1] == [""]

    def is_used_by(self, user: "Source") -> bool:
        """Whether the `user` includes it, or needs a label that it exports."""
        return user is not self and (
            user.includes_file(self) or bool(user.names.needed & self.names.exported)
        )

    def serves(self, user: "Source") -> bool:
        """Whether the `user` includes it, or is linked with it as a library."""
        return user.includes_file(self) or ("main" not in self.labels and self.is_used_by(user))


def used_by(users: Iterable[Source], others: Sequence[Source]) -> list[Source]:
    """Those of the `others` that the `users` include or are linked with, directly or through each other."""
    waiting, found = list(users), []
    while waiting:
        user = waiting.pop()
        new = [other for other in others if other not in found and other.is_used_by(user)]
        found += new
        waiting += new
    return found


def sources_in(files: Mapping[str, bytes], others: Mapping[str, bytes]) -> list[Source]:
    """Those with a source's suffix, and any that one of these or of the `others` includes."""
    named = [
        Source(path, decode_text(data))
        for path, data in (*files.items(), *others.items())
        if _has_suffix(path)
    ]
    included = {by_name(path, files) for source in named for path in source.includes}
    return [
        Source(path, decode_text(data))
        for path, data in files.items()
        if _has_suffix(path) or path in included
    ]


def _has_suffix(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _SUFFIXES
