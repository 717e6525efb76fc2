"""Where the grader keeps its own files, and how it writes any file."""

import errno
import logging
import os
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from grader.support.errors import GraderError, UsageError

_log = logging.getLogger(__name__)
_ADVICE = {
    errno.ENOSPC: ". Free some space, and run the command again",
    errno.EACCES: ". If it is open in a spreadsheet, close it, and run the command again",
}


def cache_folder() -> Path:
    """The user's own, for what any course can use again, such as the MARS jar."""
    return Path(os.environ.get("GRADER_CACHE_DIR") or platformdirs.user_cache_dir("mars-grader", False))


@contextmanager
def replacing(path: Path, is_precious: bool = False) -> Iterator[BinaryIO]:
    """Write a file so that a reader, or a crash, finds the whole old one or the whole new one.

    A precious file, which cannot be made again, survives a power cut too.
    """
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            yield stream
            if is_precious:
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(path)
        _log.debug("wrote %s", path)
    except OSError as error:
        advice = _ADVICE.get(error.errno or 0, "")
        raise GraderError(f"cannot write {path}: {error.strerror}{advice}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes, is_precious: bool = False) -> None:
    """Write it whole or not at all, making its folder if need be."""
    with replacing(path, is_precious) as stream:
        stream.write(data)


def remove_drafts(folder: Path) -> None:
    """A process that is killed outright leaves one behind."""
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.draft"):
        draft.unlink(missing_ok=True)


def visible_files(folder: Path) -> list[Path]:
    """By their names in the folder."""
    names = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    kept = [name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts)]
    return sorted(kept, key=lambda name: name.parts)


def files_at(path: Path | None, name: str = "") -> dict[str, bytes]:
    """A folder's files without the hidden ones, or one file under `name`."""
    if not path or not path.is_dir():
        return {name: path.read_bytes()} if path and path.is_file() else {}
    return {inner.as_posix(): (path / inner).read_bytes() for inner in visible_files(path)}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write each under its path in the folder."""
    for name, data in files.items():
        write_file(folder / name, data)


def require_path(path: Path) -> None:
    """Raise UsageError if nothing is there."""
    if not path.exists():
        raise UsageError(f"there is no file or folder {path}")


def require_writable(folder: Path) -> None:
    """Finds out before the grading, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UsageError(f"cannot write in {folder}: {error.strerror}. Choose another place") from None
