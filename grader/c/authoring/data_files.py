"""Finds the files among an instructor's tests that a run is to open."""

import posixpath
import re
import shlex
from collections.abc import Mapping
from contextlib import suppress

from grader.assignment.samples import Sample, is_secret, samples_among
from grader.support.text import decode_text


class DataFiles:
    """A case can name only a path in ASCII."""

    def __init__(self, tests: Mapping[str, bytes]) -> None:
        self._tests = tests
        self._paths = {path for path in tests if path.isascii() and not path.endswith((".c", ".h"))}
        with_tests = {posixpath.dirname(sample.stem) for sample in samples_among(tests)}
        self._loose: dict[str, list[str]] = {}
        """By name, those in folders that hold no test."""
        for path in self._paths:
            if posixpath.dirname(path) not in with_tests:
                self._loose.setdefault(posixpath.basename(path), []).append(path)

    def named_by(self, code: str, subject: str, sample: Sample) -> dict[str, str]:
        """The path for each string in the code, argument or word of the input that names a file."""
        words = set(re.findall(r'"([^"\n]+)"', code))
        for role in sample.files.keys() - {"output"}:
            text = decode_text(self._tests[sample.files[role]])
            words.update(text.split())
            if role == "arguments":
                with suppress(ValueError):
                    words.update(shlex.split(text))
        is_hidden, files = is_secret(sample.stem) or is_secret(subject), {}
        for word in sorted(set(map(posixpath.normpath, words))):
            path = self._find(word, posixpath.dirname(sample.stem or subject))
            if path and (is_hidden or not is_secret(path)):
                files[word] = path
        return files

    def _find(self, word: str, folder: str) -> str | None:
        """Never another test's of the same name, since a test may name a file that is to be absent."""
        if word.startswith(("/", "../")):
            return None
        without_top = word.partition("/")[2]  # as when tests were run from the folder above theirs
        for path in (posixpath.join(folder, word), word, posixpath.join(folder, without_top), without_top):
            if path in self._paths:
                return path
        namesakes = self._loose.get(posixpath.basename(word), ())
        elsewhere = [path for path in namesakes if f"/{path}".endswith(f"/{word}")]
        return elsewhere[0] if len(elsewhere) == 1 else None
