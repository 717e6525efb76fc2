"""One run at a time in an output folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grader.app.grade.cache import FOLDER
from grader.support.errors import UsageError
from grader.support.files import remove_drafts
from grader.support.progress import Say


class BusyError(UsageError):
    """Another run is using the folder."""


@contextmanager
def locked(out: Path, say: Say | None) -> Iterator[None]:
    """The system frees the lock when its holder ends, however that comes about.

    With nobody to `say` that it waits, it raises BusyError instead.
    """
    lock = FileLock(out / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not say:
            raise BusyError(f"another run is using {out}. Try again when it has ended") from None
        say(f"Waiting for another run that is using {out}.")
        lock.acquire()
    try:
        for folder in (out, out / FOLDER, out / "students"):
            remove_drafts(folder)
        yield
    finally:
        lock.release()
