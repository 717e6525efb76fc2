"""Reads a part's file of cases. No program is run yet."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_type_hints

from grader.c.building.builder import Driver
from grader.c.checks.calling import CallCheck
from grader.c.checks.calls import CallQuestion
from grader.c.checks.drivers import DriverQuestion
from grader.c.checks.python import PythonCheck
from grader.c.checks.running import RunCheck
from grader.c.declared.signature import RESULT, Signature
from grader.c.declared.tokens import Fate
from grader.c.suite.keys import (
    AROUND_A_CALL,
    EFFECTS,
    OF_A_RUN,
    RunKeys,
    converted,
    require_known,
    trial_of,
    under,
)
from grader.c.suite.model import Draft
from grader.c.suite.schema import CaseSection, CCaseFile, PartSection
from grader.layout.base import NotationError, inside
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw
from grader.support.document import Document, KeyPath
from grader.support.errors import AssignmentError, suggest
from grader.support.schema import validate

RUNS = "runs"
Error = Callable[[str], AssignmentError]


@dataclass(frozen=True)
class DraftReader:
    """For one part, which has at most one of a `driver` and a `signature`."""

    folder: Path
    part: PartSection
    checks: Mapping[str, Callable[..., object]]
    """The reference's."""
    driver: Driver | None
    signature: Signature | None
    declared: tuple[str, ...]

    def read_file(self, document: Document) -> list[Draft]:
        """Raises AssignmentError at the line of any mistake."""
        file = validate(document, CCaseFile)
        drafts = []
        for number, section in enumerate(file.cases):
            keys: KeyPath = ["cases", number]
            defaults = {name: value for name, value in file.defaults.items() if name not in section.given}
            try:
                whole = section.model_copy(update={"given": section.given | defaults})
                drafts.append(self.read(whole, partial(document.error, keys)))
            except NotationError as error:
                path: KeyPath = [*keys, *error.path]
                if error.path[:1] == ("given",) and not defaults.keys().isdisjoint(error.path[1:2]):
                    path = ["defaults", *error.path[1:]]
                raise document.error(path, str(error)) from None
        return drafts

    def read(self, section: CaseSection, error: Error) -> Draft:
        """Raises NotationError with a path from the case."""
        if section.check in self.checks:
            return self._in_python(section, error)
        if section.check != RUNS:
            advice = suggest(section.check, [RUNS, *self.checks])
            raise NotationError(f"there is no check '{section.check}'. {advice}", "check")
        if self.signature:
            return self._call(section, self.signature, error)
        keys = RunKeys(self.folder)
        with inside("given"):
            require_known(section.given, OF_A_RUN)
            given = keys.read(section.given)
        with inside("expect"):
            require_known(section.expect, EFFECTS)
            expected = keys.read(section.expect)
        trial = trial_of(self._of_part | given, expected)
        question = DriverQuestion(self.driver, trial) if self.driver else RunCheck(trial)
        return Draft(section, question, error, keys.data, given)

    @property
    def _of_part(self) -> dict[str, Any]:
        return {"valgrind": self.part.valgrind, "compare": " ".join(self.part.compare) or "exact"}

    def _in_python(self, section: CaseSection, error: Error) -> Draft:
        function = self.checks[section.check]
        parameters = dict(list(inspect.signature(function).parameters.items())[1:])
        hints, given = get_type_hints(function), {}
        if section.expect:
            raise NotationError("a check in Python gets only what is `given`. Move this there", "expect")
        with inside("given"):
            require_known(section.given, parameters)
            for name, written in section.given.items():
                with under(name):
                    given[name] = converted(hints.get(name, Any), written)
            for name, parameter in parameters.items():
                if name not in given and parameter.default is parameter.empty:
                    raise NotationError(f"'{section.id}' does not give '{name}'")
        return Draft(section, PythonCheck(function, given), error, converted=given)

    def _call(self, section: CaseSection, signature: Signature, error: Error) -> Draft:
        part, keys = self.part, RunKeys(self.folder)
        with inside("given"):
            given, around = self._values(section.given, list(signature.inputs), AROUND_A_CALL, keys)
            for name, slot in signature.arguments.items():
                is_buffer = isinstance(slot.layout, Pointer) and name in (*part.changes, *part.may_change)
                if name not in given and not is_buffer:
                    raise NotationError(f"'{section.id}' does not give '{name}'")
        with inside("expect"):
            judged = [*([RESULT] if signature.result else []), *part.changes]
            stated, effects = self._values(section.expect, judged, EFFECTS, keys)

        freed = [name for name, slot in signature.arguments.items() if slot.member.attributes.freed]
        unread = [
            *part.may_change,
            *(name for name in signature.variables if name not in (*given, *part.changes)),
        ]
        fates = dict.fromkeys(unread, Fate.UNREAD) | dict.fromkeys(freed, Fate.DROPPED)
        trial = trial_of(self._of_part | ({"valgrind": True} if freed else {}) | around, effects)
        check = CallCheck(signature, self.declared, trial, given, tuple(part.changes), fates)
        return Draft(section, CallQuestion(check, stated), error, keys.data)

    def _values(
        self, written: Mapping[str, Any], names: list[str], others: tuple[str, ...], keys: RunKeys
    ) -> tuple[dict[str, Raw], dict[str, Any]]:
        """Those of the declared `names`, and apart from them those of the `others`."""
        assert self.signature
        require_known(written, [*names, *others])
        layouts, raws = self.signature.layouts, {}
        for name in (name for name in written if name in names):
            with under(name):
                raws[name] = layouts[name].encode(layouts[name].parse(written[name], self.folder))
        return raws, keys.read({name: entry for name, entry in written.items() if name not in names})
