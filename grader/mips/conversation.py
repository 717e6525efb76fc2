"""What a run printed and what was typed, in the order in which a person would have seen them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.mips.job import Read
from grader.results.drawing import Drawing, draw_transcript

_LINE = re.compile(rb"[^\r\n]*(\r\n?|\n)?")


@dataclass(frozen=True)
class Conversation:
    """The `reads` say where in `stdout` the run took something from `stdin`."""

    stdout: bytes
    stdin: bytes
    reads: Sequence[Read]

    def _stretches(self) -> list[str]:
        ends = [0, *(read.printed for read in self.reads), len(self.stdout)]
        return [self.stdout[start:end].decode(errors="backslashreplace") for start, end in pairwise(ends)]

    @property
    def output(self) -> str:
        """All that it printed."""
        return self.stdout.decode(errors="backslashreplace")

    @property
    def pauses(self) -> list[int]:
        """For each read, how many characters of the output came before it."""
        return list(accumulate(map(len, self._stretches()[:-1])))

    def _typed(self) -> Iterator[str | None]:
        position = 0
        for read in self.reads:
            line = _LINE.match(self.stdin, position)
            assert line
            data = self.stdin[position : position + read.size] if read.size else line[0]
            position += len(data)
            yield data.decode(errors="replace") if data else None

    def drawing(self) -> Drawing:
        """The input stands where it was typed."""
        return draw_transcript(self._stretches(), list(self._typed()))
