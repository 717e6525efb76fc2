"""The failures that a command reports in words. Each message names the cause and the fix."""

import difflib
import logging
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
    """Whether errors should show their tracebacks."""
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


def as_grader_error(error: Exception) -> GraderError:
    """Any exception, as one whose message can be shown."""
    if isinstance(error, GraderError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return GraderError(f"{error.strerror}: {error.filename}" if error.filename else error.strerror)
    return GraderError(
        f"a fault in the grader: {error!r}. Set GRADER_DEBUG=1 to see where, and please report it."
    )


def log_failure(log: logging.Logger, message: str) -> None:
    """Log the exception that is being handled. Its traceback shows only when it is asked for."""
    log.log(logging.ERROR if is_debugging() else logging.DEBUG, "%s", message, exc_info=True)
