"""A run as a person would have seen and heard it, small enough to keep in results and on a page."""

import base64
import struct
import zlib
from dataclasses import dataclass
from typing import NamedTuple

_MOST_SHOTS, _MOST_BYTES_HELD = 4000, 32 << 20
_MOST_BYTES_PACKED = 75_000


class Cue(NamedTuple):
    """A key that was typed, or text that was printed, and when."""

    milliseconds: int
    text: str


@dataclass(frozen=True, slots=True)
class Recording:
    """Times are simulated.

    `film` is base64 of zlib, and empty without a bitmap. In it, each picture is its time and how many of its
    rows changed. Each of those follows, as its number and its pixels XOR the last picture's. All are 32-bit
    little-endian words.
    """

    milliseconds: int
    ending: str
    """How the run ended, in words."""
    width: int = 0
    height: int = 0
    film: str = ""
    keys: tuple[Cue, ...] = ()
    output: tuple[Cue, ...] = ()
    notes: tuple[tuple[int, int, int], ...] = ()
    """Each one's time, pitch and duration."""
    criteria: tuple[str, ...] = ()
    """Those of the rubric that have it as evidence."""


class Shot(NamedTuple):
    """A bitmap's memory at one moment. A row that has not changed is shared with the shot before."""

    milliseconds: int
    rows: tuple[bytes, ...]


class Film:
    """The changes of a bitmap over time. To stay small it drops shots evenly, but never the last."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.shots: list[Shot] = []
        self._latest = b""
        self._bytes_held = self._shortest_gap = 0

    def add(self, milliseconds: int, memory: bytes) -> None:
        """Nothing is added if nothing has changed."""
        if memory == self._latest:
            return
        self._latest, size = memory, 4 * self.width
        rows = [memory[start : start + size] for start in range(0, len(memory), size)]
        if len(self.shots) > 1 and self._last_gap() < self._shortest_gap:
            self.shots.pop()
        for number, before in enumerate(self.shots[-1].rows if self.shots else ()):
            if rows[number] == before:
                rows[number] = before
            else:
                self._bytes_held += size
        self.shots.append(Shot(milliseconds, tuple(rows)))
        if len(self.shots) > _MOST_SHOTS or self._bytes_held > _MOST_BYTES_HELD:
            self._bytes_held = sum({id(row): size for shot in self.shots for row in shot.rows}.values())
            if len(self.shots) > _MOST_SHOTS or self._bytes_held > _MOST_BYTES_HELD // 2:
                self.thin()

    def _last_gap(self) -> int:
        return self.shots[-1].milliseconds - self.shots[-2].milliseconds

    def thin(self) -> None:
        """Keep every other shot, and take later ones no more often."""
        self.shots = self.shots[::-2][::-1]
        self._shortest_gap = (self.shots[-1].milliseconds - self.shots[0].milliseconds) // len(self.shots)

    def packed(self) -> str:
        """As a Recording holds it. Only a single picture can be over the usual size."""
        while len(data := self._compressed()) > _MOST_BYTES_PACKED and len(self.shots) > 1:
            self.thin()
        return base64.b64encode(data).decode()

    def _compressed(self) -> bytes:
        pieces: list[bytes] = []
        before = (bytes(4 * self.width),) * len(self.shots[0].rows)
        for milliseconds, rows in self.shots:
            changed = [number for number, row in enumerate(rows) if row != before[number]]
            pieces.append(struct.pack("<2I", min(milliseconds, 0xFFFFFFFF), len(changed)))
            for number in changed:
                pieces += struct.pack("<I", number), _xor(rows[number], before[number])
            before = rows
        return zlib.compress(b"".join(pieces))


def _xor(left: bytes, right: bytes) -> bytes:
    return (int.from_bytes(left, "little") ^ int.from_bytes(right, "little")).to_bytes(len(left), "little")
