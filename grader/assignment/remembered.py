"""Keeps a model solution's slow answers in the user's cache, so that it is run once for a suite."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.support.digests import digest, own_code_digest
from grader.support.errors import GraderError
from grader.support.files import cache_folder, write_file


class Remembered:
    """One disposable file for each assignment's folder. It holds only what the last load used."""

    def __init__(self, folder: Path) -> None:
        self._path = cache_folder() / "answers" / f"{digest(str(folder.resolve()))[:32]}.json"
        self._before: dict[str, Any] = {}
        self._used: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self._before = dict(json.loads(self._path.read_bytes()))

    def get(self, *question: object) -> Any:
        """None if it is not known. The question is plain data, with all that decides the answer."""
        if not self._before:
            return None
        key = digest(own_code_digest(), question)
        if key in self._before:
            self._used[key] = self._before[key]
        return self._before.get(key)

    def put(self, answer: object, *question: object) -> None:
        """The answer is plain data too."""
        self._used[digest(own_code_digest(), question)] = answer

    def save(self) -> None:
        """Later answers, such as those for an audit's inputs, are not kept."""
        if self._used.keys() != self._before.keys():
            with suppress(GraderError):  # a cache that cannot be written only costs time
                write_file(self._path, json.dumps(self._used).encode())
