"""How two texts differ."""

import difflib

from grader.support.text import printable

_MOST_LINES_COMPARED = 5_000


def difference(old: str, new: str, old_name: str, new_name: str) -> list[str]:
    """The lines of a unified diff, safe to print. Only the start of a very long text is compared."""
    before, after = (text.splitlines()[:_MOST_LINES_COMPARED] for text in (old, new))
    changes = difflib.unified_diff(before, after, old_name, new_name, lineterm="")
    return [printable(line.expandtabs(4)) for line in changes]
