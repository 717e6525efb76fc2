"""The failures that a command reports in words. Each message names the cause and the fix."""

import difflib
import os
from collections.abc import Iterable


class GraderError(Exception):
    """The grader itself failed. This is never the student's fault."""

    exit_code = 3


class UsageError(GraderError):
    """A wrong call, or a path or filter that matches nothing."""

    exit_code = 2


class AssignmentError(UsageError):
    """A mistake in an assignment's YAML or reference."""


class EngineError(GraderError):
    """An engine cannot start."""


def is_debugging() -> bool:
    return bool(os.environ.get("GRADER_DEBUG"))


def offer(wrong: str, valid: Iterable[str]) -> str:
    """A sentence to add, if a valid name is near."""
    nearest = difflib.get_close_matches(wrong, list(valid), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or the choices when none is near."""
    names = list(valid)
    if nearest := offer(wrong, names):
        return nearest.lstrip()
    if not names:
        return "None is allowed here."
    return f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
