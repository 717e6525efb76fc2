"""What a person would do while a program runs: type keys, and stop it. It all happens in simulated time."""

from typing import NamedTuple


class Moment(NamedTuple):
    """It has come once that many frames have ended, and that much time has passed."""

    frame: int = 0
    milliseconds: int = 0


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
