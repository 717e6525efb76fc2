"""One run at a time in an output folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grader.app.grade.cache import FOLDER
from grader.support.files import remove_drafts
from grader.support.progress import Say


@contextmanager
def locked(out: Path, say: Say) -> Iterator[None]:
    """The system frees the lock when its holder ends, however that comes about."""
    lock = FileLock(out / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run that is using {out}.")
        lock.acquire()
    try:
        for folder in (out, out / FOLDER, out / "students"):
            remove_drafts(folder)
        yield
    finally:
        lock.release()
