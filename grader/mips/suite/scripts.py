"""A case's `keys` and `stop`: as they are written, saved and shown."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from grader.layout.base import NotationError
from grader.mips.script import Key, Moment, Script, keys_from, read_moment, spell_key
from grader.results.drawing import Cell, Drawing

SCRIPT_NAMES = ("keys", "stop")
"""What any case may give, unless an argument has the same name."""


def read_keys(written: Any) -> tuple[Key, ...]:
    """Text, or a mapping from moments to texts. Raises NotationError."""
    if isinstance(written, str):
        written = {"frame 0": written}
    if not isinstance(written, dict) or not all(isinstance(text, str) for text in written.values()):
        raise NotationError('expected text, or moments with their texts, as in {frame 5: dd, 2s: " "}')
    try:
        return keys_from((read_moment(when), text) for when, text in written.items())
    except ValueError as error:
        raise NotationError(str(error)) from None


def read_stop(written: Any) -> Moment:
    """Raises NotationError."""
    try:
        return read_moment(written)
    except ValueError as error:
        raise NotationError(str(error)) from None


def script_from_plain(plain: Any) -> Script:
    """From one that has been through JSON."""
    keys, stop = plain
    return Script(
        None if keys is None else tuple(Key(code, Moment(*when)) for code, when in keys),
        None if stop is None else Moment(*stop),
    )


def draw_script(script: Script) -> Mapping[str, Drawing]:
    """For what a case gives."""
    drawings = {}
    if script.keys:
        lines = []
        for when, keys in groupby(script.keys, lambda key: key.when):
            lead = [Cell(f"after {when}:")] if when != Moment() else []
            lines.append((*lead, *(Cell(spell_key(key.code), "tile") for key in keys)))
        drawings["keys"] = Drawing("text", tuple(lines))
    if script.stop:
        drawings["stop"] = Drawing.row(Cell(f"after {script.stop}"))
    return drawings
