"""Finished submissions, each under a digest of everything that decides its verdict."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

import grader
from grader.assignment.model import Assignment
from grader.assignment.version import digest, suite_version
from grader.intake.submission import Sources
from grader.mips.engines.worker import BaseEngine
from grader.results.model import Status, SubmissionResult
from grader.support.files import write_file

FOLDER = "cache"


@dataclass(frozen=True)
class _Entry:
    format: Literal[1]
    result: SubmissionResult


_ADAPTER = TypeAdapter(_Entry)


class Cache:
    """Scores in it may be stale, since results are always scored afresh from their findings."""

    def __init__(self, out: Path, assignment: Assignment, engine: BaseEngine) -> None:
        self._folder = out / FOLDER
        self._setting = digest(
            suite_version(assignment),
            [rule.says for rule in assignment.rules],
            [case.hidden for part in assignment.parts for case in part.cases],  # a hidden one is not traced
            assignment.model_helpers,
            (type(engine).__name__, engine.info),
            _own_code(),
        )

    def key(self, sources: Sources) -> str:
        return digest(self._setting, sources.name, sources.originals)[:40]

    def get(self, key: str) -> SubmissionResult | None:
        with suppress(OSError, ValidationError):  # a damaged entry is graded again
            return _ADAPTER.validate_json((self._folder / f"{key}.json").read_bytes()).result
        return None

    def put(self, key: str, result: SubmissionResult) -> None:
        if result.status is Status.GRADED:
            write_file(self._folder / f"{key}.json", _ADAPTER.dump_json(_Entry(1, result)))


def _own_code() -> str:
    """A checkout changes without a new version number."""
    code = hashlib.sha256()
    for file in sorted(Path(grader.__file__).parent.rglob("*")):
        if file.suffix in (".py", ".java", ".c"):
            code.update(file.read_bytes())
    return code.hexdigest()
