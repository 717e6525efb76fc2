"""Reads a part's case file, and has the reference work out what each case expects."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from grader.assignment.document import Document, KeyPath
from grader.assignment.model import Case, Signature, Step, Story
from grader.assignment.reference import describe_failure
from grader.assignment.schema import CaseFile, CaseSection, validate
from grader.errors import AssignmentError, suggest
from grader.layout.base import NotationError, Raw, draw_value
from grader.layout.function import Function, Steps
from grader.layout.scalars import Output, Pointer, Scalar
from grader.text import shorten


class UnfairCaseError(AssignmentError):
    """The reference refuses the inputs, because the hand-out leaves their outcome open."""


class CaseReader:
    def __init__(
        self, document: Document, folder: Path, function: Function, changes: Collection[str]
    ) -> None:
        self._document = document
        self._defaults: dict[str, Any] = {}
        self._folder = folder
        self._function = function
        self._changes = changes
        self._signature = Signature(function.name, function.arguments, function.results)
        self._inputs = {
            name: kind for name, kind in function.arguments.items() if not isinstance(kind, Output)
        }

    def read_file(self, ids_in_use: set[str]) -> tuple[Case, ...]:
        file = validate(self._document, CaseFile)
        self._parse(file.defaults, self._inputs, ["defaults"])
        self._defaults = file.defaults
        return tuple(self.read_case(section, index, ids_in_use) for index, section in enumerate(file.cases))

    def read_case(self, section: CaseSection, index: int, ids_in_use: set[str]) -> Case:
        keys: KeyPath = ["cases", index]
        if section.id in ids_in_use:
            raise self._document.error([*keys, "id"], f"another case has the id '{section.id}'. Rename one")
        ids_in_use.add(section.id)
        with self._running_reference(keys):
            case = self._compute(section, keys)
            self._compare_with_stated(case, section.expect, [*keys, "expect"])
        return case

    def _compute(self, section: CaseSection, keys: KeyPath) -> Case:
        function = self._function
        values = self._arguments(section, keys)
        given = {name: layout.encode(values[name]) for name, layout in self._inputs.items()}
        try:
            if function.requires:
                function.requires(*values.values())
        except ValueError as error:
            message = f"'{section.id}' is not a fair case: {error}"
            raise UnfairCaseError(self._document.error([*keys, "given"], message)) from None

        outcome = function.rule(*values.values())
        results = [outcome] if len(function.returns) == 1 else list(outcome or ())
        if len(results) != len(function.returns):
            raise TypeError(f"{function.name} returned {len(results)} results, not {len(function.returns)}")
        for layout, result in zip(function.returns, results, strict=True):
            if isinstance(layout, Pointer) and any(result is value for value in values.values()):
                raise TypeError(
                    f"{function.name} returns one of its arguments, but a returned Pointer must be new"
                )
        returns = {
            name: layout.encode(result)
            for (name, layout), result in zip(function.results.items(), results, strict=True)
        }
        leaves = {}
        for name, layout in function.arguments.items():
            if isinstance(layout, Output) and values[name] == layout.target.garbage():
                continue
            raw = layout.encode(values[name])
            if name in given and isinstance(layout, Pointer) and not layout.has_room(given[name], raw):
                raise self._document.error(
                    keys, f"the reference changes the size of '{name}', which is fixed"
                )
            if name in self._changes:
                leaves[name] = raw
            elif raw != given.get(name):
                message = (
                    f"the reference changes '{name}'. List it under this part's `changes` in assignment.yaml"
                )
                raise self._document.error(keys, message)
        story = partial(self._story, function.steps, section, keys) if function.steps else None
        return Case(section.id, section.about, section.hidden, self._signature, given, returns, leaves, story)

    def _story(self, plan: Steps, section: CaseSection, keys: KeyPath) -> Story:
        values, layouts = self._arguments(section, keys), plan.function.arguments
        shared = [
            name for name, layout in layouts.items() if isinstance(layout, Pointer) and name in self._changes
        ]
        steps = []
        with self._running_reference(keys):
            for arguments in plan.play(*values.values()):
                words = {name: layouts[name].encode(value) for name, value in arguments.items()}
                label = ", ".join(
                    cell.text for name, word in words.items() for cell in layouts[name].draw(word).cells()
                )
                leaves = {name: layouts[name].encode(values[name]) for name in shared}
                steps.append(
                    Step({list(layouts).index(name): word for name, word in words.items()}, label, leaves)
                )
        return Story(plan.function.name, plan.noun, steps)

    def _arguments(self, section: CaseSection, keys: KeyPath) -> dict[str, Any]:
        defaults = {name: written for name, written in self._defaults.items() if name not in section.given}
        values = self._parse(section.given, self._inputs, [*keys, "given"])
        values |= self._parse(defaults, self._inputs, ["defaults"])
        if missing := [name for name in self._inputs if name not in values]:
            raise self._document.error([*keys, "given"], f"'{section.id}' does not give '{missing[0]}'")
        return {
            name: layout.target.garbage() if isinstance(layout, Output) else values[name]
            for name, layout in self._function.arguments.items()
        }

    def _compare_with_stated(self, case: Case, stated: Mapping[str, Any], keys: KeyPath) -> None:
        computed = {**case.given, **case.leaves, **case.returns}
        layouts = {**self._function.arguments, **self._function.results}
        for name, value in self._parse(stated, {name: layouts[name] for name in computed}, keys).items():
            if (raw := layouts[name].encode(value)) != computed[name]:
                said, found = _first_difference(layouts[name], raw, computed[name])
                message = f"the case expects {name} to be {said}, but the reference gives {found}"
                raise self._document.error([*keys, name], f"{message}. Correct one of them")

    def _parse(
        self, written: Mapping[str, Any], layouts: Mapping[str, Scalar], keys: KeyPath
    ) -> dict[str, Any]:
        values = {}
        for name, entry in written.items():
            if name not in layouts:
                raise self._document.error([*keys, name], f"unknown key '{name}'. {suggest(name, layouts)}")
            with self._running_reference([*keys, name]):
                values[name] = layouts[name].parse(entry, self._folder)
        return values

    @contextmanager
    def _running_reference(self, keys: KeyPath) -> Iterator[None]:
        try:
            yield
        except AssignmentError:
            raise
        except NotationError as error:
            raise self._document.error([*keys, *error.path], f"{keys[-1]}: {error}") from None
        except (Exception, SystemExit) as error:
            raise self._document.error(
                keys, f"the reference failed here: {describe_failure(error)}"
            ) from None


def _first_difference(layout: Scalar, stated: Raw, computed: Raw) -> tuple[str, str]:
    ours, theirs = (
        [shorten(" ".join(cell.text for cell in group), 300) for group in draw_value(layout, raw).groups]
        for raw in (stated, computed)
    )
    for index, (left, right) in enumerate(zip(ours, theirs, strict=False)):
        if left != right:
            return f"'{left}'" + (f" at index {index}" if len(ours) > 1 else ""), f"'{right}'"
    return f"{len(ours)} items long", str(len(theirs))
