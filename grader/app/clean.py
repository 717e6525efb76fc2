"""Removes what is kept only to save time. It goes by the grader's own names, and spares any other."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.app.events import Notify, cautions
from grader.app.grade.cache import FOLDER, KEY_LENGTH
from grader.app.grade.lock import locked
from grader.results.json_file import RESULTS_FILE
from grader.support.errors import GraderError, UsageError
from grader.support.files import cache_folder, require_writable

_HEX = "[0-9a-f]"
_OF_A_CLASS = (f"{_HEX * KEY_LENGTH}.json",)
_OF_THE_USER = (f"answers/{_HEX * 32}.json", f"runner/{_HEX * 16}", "hypothesis")


class Cleaned(NamedTuple):
    """How much went from one cache."""

    folder: Path
    files: int
    size: int
    """In bytes."""


def clean_output_folder(out: Path, notify: Notify) -> Cleaned:
    """The next `grade` runs every submission again. Results, marks and the ledger stay."""
    cache = out / FOLDER
    if not cache.is_dir() and not (out / RESULTS_FILE).is_file():
        raise UsageError(f"there is no {cache}. Name the folder that `grader grade` wrote, or give --user")
    require_writable(out)
    with locked(out, cautions(notify)):
        cleaned = _remove(cache, _OF_A_CLASS)
        with suppress(OSError):  # it holds something of the instructor's, or is gone already
            cache.rmdir()
    return cleaned


def clean_user_cache() -> Cleaned:
    """The MARS jar stays, since it may be hard to get again."""
    return _remove(cache_folder(), _OF_THE_USER)


def _remove(folder: Path, patterns: Iterable[str]) -> Cleaned:
    sizes = []
    for entry in [entry for pattern in patterns for entry in folder.glob(pattern)]:
        try:
            sizes += [file.stat().st_size for file in (entry, *entry.rglob("*")) if file.is_file()]
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        except OSError as error:
            advice = "Remove it by hand, once no grader is running"
            raise GraderError(f"cannot remove {entry}: {error.strerror or error}. {advice}") from None
    return Cleaned(folder, len(sizes), sum(sizes))
