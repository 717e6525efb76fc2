"""Checks each part's keys, and reads its driver and its cases."""

import posixpath
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.assignment.load import case_file, staff_path
from grader.assignment.provided import is_inside, plain_path, read_staff_file
from grader.c.building.builder import Driver
from grader.c.declared.signature import Signature, read_signatures
from grader.c.source import Source
from grader.c.suite.drafts import DraftReader
from grader.c.suite.keys import comparison_of
from grader.c.suite.model import Draft
from grader.c.suite.schema import CaseSection, CAssignmentFile, PartSection
from grader.layout.base import NotationError, inside
from grader.layout.containers import Struct
from grader.layout.numbers import Number
from grader.support.document import Document, KeyPath
from grader.support.errors import offer, suggest
from grader.support.text import decode_text


class WrittenPart(NamedTuple):
    """A part before the model solution has been asked anything."""

    section: PartSection
    drafts: list[Draft]
    file: Path
    driver_files: dict[str, str]


class PartReader:
    """Every mistake is an AssignmentError at its line."""

    def __init__(
        self, document: Document, file: CAssignmentFile, checks: Mapping[str, Callable[..., object]]
    ) -> None:
        self._document, self._file, self._checks = document, file, checks
        self._folder = document.path.parent
        self._signatures = read_signatures(document, file.declare) if file.declare.strip() else {}

    def read(self, index: int) -> WrittenPart:
        """The part at that index."""
        document, part = self._document, self._file.parts[index]
        try:
            signature = self._signature(part)
            self._check_keys(part, signature)
        except NotationError as error:
            raise document.error(["parts", index, *error.path], str(error)) from None
        driver = self._driver(index, part)
        reader = DraftReader(self._folder, part, self._checks, driver, signature, tuple(self._signatures))
        driver_files = {**driver.units, **driver.included} if driver else {}
        if part.cases is None:
            draft = reader.read(CaseSection(id=part.id), partial(document.error, ["parts", index]))
            return WrittenPart(part, [draft], document.path, driver_files)
        own = case_file(document, index, part.cases)
        return WrittenPart(part, reader.read_file(own), own.path, driver_files)

    def _signature(self, part: PartSection) -> Signature | None:
        if len(kinds := [key for key in ("function", "program", "driver") if getattr(part, key)]) > 1:
            raise NotationError(
                f"a part has a {kinds[0]} or a {kinds[1]}, but not both. Remove one", kinds[1]
            )
        if part.program or part.driver:
            return None
        name = part.function or part.id
        if name not in self._signatures and (part.function or part.changes or part.may_change):
            advice = offer(name, self._signatures) or " Put its prototype under `declare`."
            raise NotationError(
                f"the function '{name}' is not declared.{advice}", "function" if part.function else "id"
            )
        return self._signatures.get(name)

    def _check_keys(self, part: PartSection, signature: Signature | None) -> None:
        submission = self._file.submission
        for key, name in (("file", part.file), ("program", part.program)):
            if name and name not in submission:
                raise NotationError(f"students hand in no '{name}'. {suggest(name, submission)}", key)
        is_named = part.program or part.file or part.driver or signature
        if not is_named and sum(name.endswith(".c") for name in submission) > 1:
            raise NotationError("students hand in several files. Say with `program` whose main this runs")
        if (
            part.cases is None
            and not part.driver
            and not ((part.program and self._file.model) or self._file.expected)
        ):
            raise NotationError("'cases' is missing")
        if part.compare:
            with inside("compare"):
                comparison_of(part.compare)
        for key in ("changes", "may_change"):
            for name in getattr(part, key):
                with inside(key):
                    _require_changeable(name, signature)
        if both := set(part.changes) & set(part.may_change):
            raise NotationError(f"{min(both)} is under `changes` too. Remove one", "may_change")

    def _driver(self, index: int, part: PartSection) -> Driver | None:
        if not part.driver:
            return None
        keys: KeyPath = ["parts", index, "driver"]
        units = {}
        for path in map(plain_path, part.driver):
            if not path.endswith(".c") or path in map(plain_path, self._file.provided):
                raise self._document.error(
                    keys, f"a driver is a .c file that is not provided, and '{path}' is not"
                )
            units[path] = decode_text(read_staff_file(self._document, keys, path, self._file.submission))
        included: dict[str, str] = {}
        waiting = dict(units)
        while waiting:
            name, text = waiting.popitem()
            for include in Source({name: text}).includes:
                own = self._own_include(name, include.name)
                if own and own not in (*units, *included):
                    waiting[own] = included[own] = decode_text(read_staff_file(self._document, keys, own, ()))
        return Driver(units, included)

    def _own_include(self, includer: str, written: str) -> str | None:
        """None for one of the student's files, of the model solution's, or a provided one."""
        others = {posixpath.basename(name).lower() for name in (*self._file.submission, *self._file.provided)}
        if posixpath.basename(written).lower() in others:
            return None
        model = staff_path(self._folder, self._file.model)
        for path in map(plain_path, (posixpath.join(posixpath.dirname(includer), written), written)):
            is_models = model and (self._folder / path).resolve().is_relative_to(model.resolve())
            if is_inside(self._folder, path) and not is_models:
                return path
        return None


def _require_changeable(name: str, signature: Signature | None) -> None:
    if not signature:
        raise NotationError("only a declared function has arguments that can change. Remove this")
    if name not in signature.inputs:
        raise NotationError(
            f"{signature.name} has no argument or variable '{name}'. {suggest(name, signature.inputs)}"
        )
    if slot := signature.arguments.get(name):
        if isinstance(slot.layout, Number | Struct):
            raise NotationError(f"{name} is passed as a copy, so no change reaches the caller. Remove it")
        if slot.member.attributes.freed:
            raise NotationError(f"{name} is declared [[freed]], so nothing is left of it. Remove one")
