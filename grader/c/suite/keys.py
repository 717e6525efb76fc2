"""Reads the values under a case's `given` and `expect`."""

import re
import shlex
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from grader.assignment.provided import plain_path
from grader.c.checks.conversation import Conversation
from grader.c.checks.effects import Effects
from grader.c.checks.running import Trial
from grader.c.run import Inputs
from grader.layout.base import NotationError, inside
from grader.layout.files import read_data_file, text_of_bytes
from grader.support.errors import suggest
from grader.support.output import COMPARISONS, is_comparison
from grader.support.text import decode_text

EFFECTS = ("stdout", "output", "stderr", "exit_code", "files")
"""Those that `expect` may have for any run."""
AROUND_A_CALL = ("stdin", "files", "compare", "valgrind", "fail_allocation")
OF_A_RUN = (*AROUND_A_CALL, "arguments", "conversation", "stdout", "stderr", "exit_code")


def converted(annotation: Any, written: Any) -> Any:
    """Raises NotationError unless it can be of that type."""
    try:
        return TypeAdapter(annotation).validate_python(written)
    except ValidationError as error:
        raise NotationError(error.errors()[0]["msg"].replace("Input should be", "expected")) from None


def comparison_of(written: Any) -> str:
    """From one word or several. Raises NotationError."""
    words = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    for word in words.split():
        if not is_comparison(word):
            raise NotationError(f"'{word}' is no way to compare output. {suggest(word, COMPARISONS)}")
    if not is_comparison(words):
        raise NotationError("exact, pattern and ignore cannot be combined with anything. Keep one")
    return words


@contextmanager
def under(key: str) -> Iterator[None]:
    """As `inside`, and the key's name goes before the message."""
    with inside(key):
        try:
            yield
        except NotationError as error:
            error.args = (f"{key}: {error}",)
            raise


def require_known(written: Collection[str], known: Collection[str]) -> None:
    """Raise NotationError at the first key that is not."""
    for name in written:
        if name not in known:
            raise NotationError(f"unknown key '{name}'. {suggest(name, known)}", name)


class RunKeys:
    """For one case. It notes each data file that it reads, in `data`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.data: dict[str, bytes] = {}
        self._readers: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(("stdin", "stdout", "output", "stderr"), self._text),
            "arguments": self._arguments,
            "files": self._files,
            "conversation": Conversation.parse,
            "compare": comparison_of,
            "exit_code": _exit_code,
            "valgrind": lambda written: converted(bool, written),
            "fail_allocation": _allocation,
        }

    def read(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """Raises NotationError with the path to the mistake."""
        values = {}
        for name, entry in written.items():
            with under(name):
                values[name] = self._readers[name](entry)
        return values

    def _file(self, written: Any) -> bytes:
        content = read_data_file(written, self._folder)
        self.data[plain_path(written)] = content
        return content

    def _text(self, written: Any) -> str:
        if isinstance(written, dict) and list(written) == ["file"]:
            return decode_text(self._file(written["file"]))
        if not isinstance(written, str):
            raise NotationError(
                "expected text, or {file: PATH}. For several lines, write `|` and indent them"
            )
        return written

    def _arguments(self, written: Any) -> list[str]:
        if isinstance(written, list):
            return list(converted(list[str], written))
        text = self._text(written)
        try:
            return shlex.split(text)
        except ValueError:
            raise NotationError("a quote is not closed. Close it, or write a list") from None

    def _files(self, written: Any) -> dict[str, str]:
        if not isinstance(written, dict):
            paths = [written] if isinstance(written, str) else written
            return {plain_path(str(path)): text_of_bytes(self._file(path)) for path in paths}
        texts = {}
        for name, entry in written.items():
            with inside(name):
                is_file = isinstance(entry, dict) and list(entry) == ["file"]
                texts[name] = text_of_bytes(self._file(entry["file"])) if is_file else self._text(entry)
        return texts


def _exit_code(written: Any) -> int | Literal["failure"]:
    if written == "failure":
        return "failure"
    if (number := converted(int, written)) not in range(256):
        raise NotationError("expected a number from 0 to 255, or `failure`")
    return int(number)


def _allocation(written: Any) -> int | Literal["each"]:
    if written == "each":
        return "each"
    if not isinstance(written, str) or not re.fullmatch(r"[1-9][0-9]{0,8}", written):
        raise NotationError("expected `each`, or which allocation fails, counted from 1")
    return int(written)


def trial_of(given: Mapping[str, Any], expected: Mapping[str, Any]) -> Trial:
    """From what RunKeys has read. Raises NotationError if no program could pass."""
    stated = {name: given[name] for name in ("stdout", "stderr", "exit_code") if name in given}
    for name, value in expected.items():
        key = "stdout" if name == "output" else name
        if key in stated:
            raise NotationError(f"{key} is stated twice. Remove one", "expect", name)
        stated[key] = value
    effects = Effects(**stated, compare=given.get("compare", "exact"))
    conversation = given.get("conversation")
    with inside("given"):
        if conversation and ("stdin" in given or effects.stderr is not None):
            raise NotationError(
                "a conversation has one screen, and no stdin or stderr. Remove one", "conversation"
            )
        _require_patterns(effects)
        try:
            inputs = Inputs(
                given.get("stdin", ""),
                tuple(given.get("arguments", ())),
                given.get("files", {}),
                conversation and conversation.keys,
                is_paced="prompts" in effects.compare.split(),
            )
            Inputs(files=effects.files)
        except ValueError as error:
            raise NotationError(str(error)) from None
    return Trial(inputs, effects, given.get("valgrind", False), given.get("fail_allocation"), conversation)


def _require_patterns(effects: Effects) -> None:
    if effects.compare != "pattern":
        return
    for name, pattern in {"stdout": effects.stdout, "stderr": effects.stderr, **effects.files}.items():
        try:
            re.compile(pattern or "")
        except re.error as error:
            raise NotationError(f"{name}: {error}") from None
