"""Reads a part's case file, and has its oracle work out what each case expects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from grader.assignment.reference import describe_failure
from grader.layout.base import NotationError, Scalar
from grader.layout.files import File
from grader.layout.pointers import Output
from grader.mips.script import Script
from grader.mips.suite.model import MipsCase
from grader.mips.suite.oracle import Oracle, Refusal
from grader.mips.suite.pictures import NO_CHECKERS, Checkers, with_ways_to_judge
from grader.mips.suite.schema import CaseFile, CaseSection
from grader.mips.suite.scripts import SCRIPT_NAMES, read_keys, read_stop
from grader.mips.suite.stated import disagreement
from grader.support.document import Document, KeyPath
from grader.support.errors import AssignmentError, suggest
from grader.support.schema import validate


class UnfairCaseError(AssignmentError):
    """The inputs are refused, because the hand-out leaves their outcome open."""


class CaseReader:
    """Makes one part's cases. Every mistake is an AssignmentError at its line of `document`."""

    def __init__(
        self, document: Document, folder: Path, oracle: Oracle, checkers: Checkers = NO_CHECKERS
    ) -> None:
        self._document, self._folder, self._oracle, self._checkers = document, folder, oracle, checkers
        self._script_names = [name for name in SCRIPT_NAMES if name not in oracle.signature.arguments]
        self._defaults = dict(oracle.defaults)
        self._inputs = {
            name: kind for name, kind in oracle.signature.arguments.items() if not isinstance(kind, Output)
        }

    def read_file(self, ids_in_use: set[str]) -> tuple[MipsCase, ...]:
        """Every case, with the file's defaults filled in. Their ids are added to `ids_in_use`."""
        file = validate(self._document, CaseFile)
        self._parse_given(file.defaults, ["defaults"])
        self._defaults |= file.defaults
        stated = {name for section in file.cases for name in section.expect}
        with self._placing_errors(["cases"]):
            self._oracle.survey(self._drafts(file), stated)
        return tuple(
            self.read_case(section, ["cases", index], ids_in_use) for index, section in enumerate(file.cases)
        )

    def read_case(self, section: CaseSection, keys: KeyPath, ids_in_use: set[str]) -> MipsCase:
        """`keys` lead to its place in the file. Raises UnfairCaseError if its inputs are refused."""
        oracle = self._oracle
        if section.id in ids_in_use:
            raise self._document.error([*keys, "id"], f"another case has the id '{section.id}'. Rename one")
        ids_in_use.add(section.id)
        if section.part not in (None, oracle.part):
            message = f"this case is for {section.part}, but this file is for {oracle.part}"
            raise self._document.error([*keys, "part"], message)
        with self._placing_errors(keys):
            values = partial(self._values, section, keys)
            case = oracle.complete(self._draft(section, values(), keys), values)
            self._compare_with_stated(case, section.expect, [*keys, "expect"])
            return with_ways_to_judge(case, section, self._checkers)

    def _drafts(self, file: CaseFile) -> Iterator[MipsCase]:
        for index, section in enumerate(file.cases):
            keys: KeyPath = ["cases", index]
            with self._placing_errors(keys):
                draft = self._draft(section, self._values(section, keys), keys)
            yield draft

    def _draft(self, section: CaseSection, values: Mapping[str, Any], keys: KeyPath) -> MipsCase:
        given = {name: layout.encode(values[name]) for name, layout in self._inputs.items() if name in values}
        for name, raw in given.items():
            if problem := self._oracle.ranges.why_outside(name, self._inputs[name], raw):
                message = f"'{section.id}' is not a fair case: {problem}"
                raise UnfairCaseError(self._document.error([*keys, "given", name], message))
        return MipsCase(
            id=section.id,
            part=self._oracle.part,
            about=section.about,
            hidden=section.hidden,
            weight=section.weight,
            signature=self._oracle.signature,
            given=given,
            returns={},
            leaves={},
            script=self._script(values),
        )

    def _script(self, values: Mapping[str, Any]) -> Script | None:
        stated = {name: values[name] for name in self._script_names if name in values}
        script = Script(**stated) if stated else None
        if script and script.conflict:
            raise Refusal(script.conflict)
        return script

    def _parse_given(self, written: Mapping[str, Any], keys: KeyPath) -> dict[str, Any]:
        scripted = {name: written[name] for name in self._script_names if name in written}
        others = {name: entry for name, entry in written.items() if name not in scripted}
        values = self._parse(others, self._inputs, keys, also_known=self._script_names)
        for name, entry in scripted.items():
            with self._placing_errors([*keys, name]):
                values[name] = read_keys(entry) if name == "keys" else read_stop(entry)
        return values

    def _values(self, section: CaseSection, keys: KeyPath) -> dict[str, Any]:
        defaults = {name: written for name, written in self._defaults.items() if name not in section.given}
        values = self._parse_given(section.given, [*keys, "given"])
        values |= self._parse_given(defaults, ["defaults"])
        for name in self._inputs:
            if name not in values and not self._oracle.may_leave_out(name):
                raise self._document.error([*keys, "given"], f"'{section.id}' does not give '{name}'")
        self._tell_files_apart(values, keys)
        return values

    def _tell_files_apart(self, values: Mapping[str, Any], keys: KeyPath) -> None:
        texts: dict[str, str | None] = {}
        for name, layout in self._inputs.items():
            if isinstance(layout, File):
                file = values[name]
                if file.name in texts and file.name == layout.default_name:
                    file.name = f"{name}-{file.name}"
                if texts.setdefault(file.name, file.text) != file.text:
                    raise self._document.error(
                        [*keys, "given", name], f"another file is named {file.name}. Rename one"
                    )

    def _compare_with_stated(self, case: MipsCase, stated: Mapping[str, Any], keys: KeyPath) -> None:
        signature = case.signature
        for name in self._oracle.changes.free:
            if name in stated:
                raise self._document.error(
                    [*keys, name], f"{name} is under may_change, so nothing is expected of it"
                )
        layouts = {**signature.arguments, **signature.results}
        known = {name: layouts[name] for name in (*case.given, *case.leaves, *case.returns)}
        for name, value in self._parse(stated, known, keys).items():
            if problem := disagreement(case, name, known[name].encode(value), self._oracle.noun):
                raise self._document.error([*keys, name], f"{problem}. Correct one of them")

    def _parse(
        self,
        written: Mapping[str, Any],
        layouts: Mapping[str, Scalar],
        keys: KeyPath,
        also_known: Sequence[str] = (),
    ) -> dict[str, Any]:
        values = {}
        for name, entry in written.items():
            if name not in layouts:
                advice = suggest(name, [*layouts, *also_known])
                raise self._document.error([*keys, name], f"unknown key '{name}'. {advice}")
            with self._placing_errors([*keys, name]):
                values[name] = layouts[name].parse(entry, self._folder)
        return values

    @contextmanager
    def _placing_errors(self, keys: KeyPath) -> Iterator[None]:
        try:
            yield
        except AssignmentError:
            raise
        except Refusal as refusal:
            if refusal.is_unfair:
                raise UnfairCaseError(self._document.error([*keys, "given"], str(refusal))) from None
            raise self._document.error(keys, str(refusal)) from None
        except NotationError as error:
            raise self._document.error([*keys, *error.path], f"{keys[-1]}: {error}") from None
        except (Exception, SystemExit) as error:
            raise self._document.error(
                keys, f"{self._oracle.noun} failed here: {describe_failure(error)}"
            ) from None
