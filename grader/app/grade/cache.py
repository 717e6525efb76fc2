"""Examined submissions, each under a digest of everything that decides its verdict.

That includes the grader's own code, so no entry is ever read by another version.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from grader.app.assignments import version_of
from grader.app.languages import language_of
from grader.assignment.model import Assignment
from grader.intake.submission import Sources
from grader.results.findings import Examined
from grader.results.model import Status
from grader.sandbox.engine import Engine, Worker
from grader.support.digests import digest, own_code_digest
from grader.support.files import write_file

FOLDER = "cache"
KEY_LENGTH = 40

_ADAPTER = TypeAdapter(Examined)


class Cache:
    """It holds findings and no scores, so points and costs can change without a new run."""

    def __init__(self, out: Path, assignment: Assignment, engine: Engine[Worker]) -> None:
        self._folder = out / FOLDER
        self._setting = digest(
            version_of(assignment),
            language_of(assignment).fingerprint(assignment),  # a bundle's version says nothing of edits
            [case.hidden for case in assignment.cases],  # a hidden one is not traced
            assignment.model_helpers and assignment.model_helpers.version,
            assignment.suspects,
            (type(engine).__name__, engine.info),
            own_code_digest(),
        )

    def key(self, sources: Sources) -> str:
        """The same for the same files, whoever handed them in."""
        contents = [(name, hashlib.sha256(data).hexdigest()) for name, data in sources.originals.items()]
        return digest(self._setting, sources.name, sources.chosen, contents)[:KEY_LENGTH]

    def get(self, key: str) -> Examined | None:
        """None if it has no such entry, or a damaged one."""
        with suppress(OSError, ValidationError):
            return _ADAPTER.validate_json((self._folder / f"{key}.json").read_bytes())
        return None

    def put(self, key: str, examined: Examined) -> None:
        """A submission without findings is not kept, so that the next run tries it again."""
        if examined.record.status is Status.GRADED:
            write_file(self._folder / f"{key}.json", _ADAPTER.dump_json(examined))
