"""What a person would do while a program runs: type keys, and stop it. It all happens in simulated time."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

_LATEST_MILLISECOND, _LATEST_FRAME = 600_000, 100_000
_MOST_KEYS = 10_000


class Moment(NamedTuple):
    """It has come once that many frames have ended, and that much time has passed."""

    frame: int = 0
    milliseconds: int = 0

    def __str__(self) -> str:
        return f"{self.milliseconds / 1000:g} s" if self.milliseconds else f"frame {self.frame}"


class Key(NamedTuple):
    """It is typed at its moment, but never in the same frame as the key before it."""

    code: int
    when: Moment = Moment()


class Script(NamedTuple):
    """A run that has one is divided into frames. simulator/timeline.py says how."""

    keys: tuple[Key, ...] | None = None
    """None if there is no keyboard and no display. Their addresses are then plain memory."""
    stop: Moment | None = None
    """Without one, the run is stopped once it has waited for a while with no key to come."""

    @property
    def usual_limit(self) -> int:
        """In instructions. It is ample for a game that draws all of its display in every frame."""
        last = self.stop or max((key.when for key in self.keys or ()), default=Moment())
        milliseconds = max(last.milliseconds, 20 * last.frame) + (0 if self.stop else 10_000)
        return min(50_000_000 + 10_000 * milliseconds, 400_000_000)

    @property
    def conflict(self) -> str | None:
        """Why it cannot be meant, if it cannot."""
        if not self.stop:
            return None
        for key in self.keys or ():
            if any(0 < stop <= when for stop, when in zip(self.stop, key.when, strict=True)):
                return f"it stops after {self.stop}, before the keys of {key.when}. Stop it later"
        return None


def read_moment(written: object) -> Moment:
    """From `frame 30`, `500ms` or `1.5s`. Raises ValueError."""
    text = written.strip().lower() if isinstance(written, str) else ""
    if frame := re.fullmatch(r"frame ?([0-9]{1,12})", text):
        moment = Moment(frame=int(frame[1]))
    elif time := re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,3})?) ?(m?s)", text):
        moment = Moment(milliseconds=round(Fraction(time[1]) * (1000 if time[2] == "s" else 1)))
    else:
        raise ValueError(f"{written!r} is not a moment. Write `frame 30`, `500ms` or `2s`")
    if moment.frame > _LATEST_FRAME or moment.milliseconds > _LATEST_MILLISECOND:
        raise ValueError(f"{text} is over the limit of {_LATEST_FRAME:,} frames, or ten minutes")
    return moment


def keys_from(bursts: Iterable[tuple[Moment, str]]) -> tuple[Key, ...]:
    """From each text, and when its first key is due. Raises ValueError."""
    keys: list[Key] = []
    latest = Moment()
    for when, text in bursts:
        if 0 < when.frame < latest.frame or 0 < when.milliseconds < latest.milliseconds:
            raise ValueError(f"{when} comes after a later moment. Put the keys in order")
        latest = Moment(*map(max, when, latest))
        if len(keys) + len(text) > _MOST_KEYS:
            raise ValueError(f"that is over the limit of {_MOST_KEYS:,} keys")
        if strange := [character for character in text if ord(character) > 0xFF]:
            raise ValueError(f"{strange[0]!r} is more than a byte, which is all that the keyboard sends")
        keys += (Key(ord(character), when) for character in text)
    return tuple(keys)


def spell_key(code: int) -> str:
    """As a person would call it."""
    names = {8: "backspace", 9: "tab", 10: "enter", 27: "escape", 32: "space"}
    return names.get(code) or (chr(code) if chr(code).isprintable() else f"0x{code:02x}")
