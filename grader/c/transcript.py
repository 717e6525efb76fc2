"""What a student is shown of one run."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from grader.c.launcher import Launcher
from grader.c.run import CTRL_C, CTRL_D
from grader.results.drawing import Cell, Drawing, draw_text, draw_transcript

CHARACTERS_SHOWN = 1500
_LINES_SHOWN = 20
_LINES_OF_DIALOGUE = 60
_REPEATS_SHOWN = 5
_KEY_NAMES = {CTRL_C: "Ctrl-C", CTRL_D: "Ctrl-D"}


def transcript(launcher: Launcher, keeps_stdout: bool) -> dict[str, Drawing]:
    """The start of the last run's arguments and of each stream, by name. Empty ones are left out.

    If it prompts, the input is shown where it was typed, and `stdout` by itself only if that is asked for.
    """
    if not (run := launcher.last_run):
        return {}
    texts = {"arguments": shlex.join(run.arguments), "stdin": run.input_read, "stdout": run.stdout}
    shown = {name: draw_start(text) for name, text in texts.items() if text}
    dialogue = launcher.dialogue(run, _LINES_SHOWN) if run.stdout or run.typed else []
    if run.typed or any(pause for pause, key in dialogue if key):
        shown.pop("stdin", None)
        if not keeps_stdout:
            shown.pop("stdout", None)
        shown["transcript"] = _interleaved(run.stdout, dialogue)
    if keeps_stdout:
        shown.setdefault("stdout", draw_text("(nothing)"))
    if run.stderr:
        shown["stderr"] = draw_start(run.stderr)
    return shown


def draw_start(text: str) -> Drawing:
    """Its first lines, with dots if there are more."""
    return draw_text(_start_of(text))


def _interleaved(stdout: str, dialogue: Sequence[tuple[int, str | None]]) -> Drawing:
    ends = [0, *(pause for pause, _ in dialogue), len(stdout)]
    printed = [_start_of(stdout[start:end]) for start, end in pairwise(ends)]
    typed = [key and _start_of(_KEY_NAMES.get(key, key)) for _, key in dialogue]
    drawing = draw_transcript(printed, typed)
    if len(drawing.groups) <= _LINES_OF_DIALOGUE:
        return drawing
    # What went wrong is more often at the end.
    return replace(drawing, groups=((Cell("..."),), *drawing.groups[-_LINES_OF_DIALOGUE:]))


def _start_of(text: str) -> str:
    text = _without_repeats(text)
    start = "\n".join(text[:CHARACTERS_SHOWN].split("\n")[:_LINES_SHOWN])
    return start if start == text else f"{start}\n..."


def _without_repeats(text: str) -> str:
    shown = []
    for line, repeats in groupby(text.split("\n")):
        more = len(list(repeats)) - 1
        if more > _REPEATS_SHOWN:
            shown += [line, f"... and {more:,} more such lines"]
        else:
            shown += [line] * (more + 1)
    return "\n".join(shown)
