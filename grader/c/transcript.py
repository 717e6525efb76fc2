"""What a student is shown of one run."""

import shlex
from itertools import groupby

from grader.c.program import Run
from grader.results.drawing import Drawing, draw_text

CHARACTERS_SHOWN = 1500
_LINES_SHOWN = 20
_REPEATS_SHOWN = 5


def transcript(run: Run | None) -> dict[str, Drawing]:
    """The start of its arguments and of each stream, by name. Empty ones are left out."""
    if run is None:
        return {}
    texts = {
        "arguments": shlex.join(run.arguments),
        "stdin": run.input_read,
        "stdout": run.stdout,
        "stderr": run.stderr,
    }
    return {name: draw_text(_start_of(text)) for name, text in texts.items() if text}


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
