"""Reads a part's case file, and has the reference work out what each case expects."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from grader.assignment.reference import describe_failure
from grader.layout.base import NotationError, Scalar, draw_value
from grader.layout.function import Function, Steps
from grader.layout.numbers import Float
from grader.layout.pointers import Output, Pointer, Within
from grader.layout.program import command_words
from grader.layout.raw import Raw, as_text, as_word
from grader.layout.strings import File
from grader.mips.suite.model import Changes, MipsCase, Step, Story
from grader.mips.suite.schema import CaseFile, CaseSection
from grader.mips.suite.signature import signature_of
from grader.support.document import Document, KeyPath
from grader.support.errors import AssignmentError, suggest
from grader.support.schema import validate
from grader.support.text import shorten


class UnfairCaseError(AssignmentError):
    """The reference refuses the inputs, because the hand-out leaves their outcome open."""


class CaseReader:
    """Makes one function's cases. Every mistake is an AssignmentError at its line of `document`."""

    def __init__(self, document: Document, folder: Path, function: Function, changes: Changes) -> None:
        self._document = document
        self._defaults = function.defaults
        self._folder = folder
        self._function = function
        self._changes, self._free = changes
        self._signature = signature_of(function)
        self._inputs = {
            name: kind for name, kind in function.arguments.items() if not isinstance(kind, Output)
        }

    def read_file(self, ids_in_use: set[str]) -> tuple[MipsCase, ...]:
        """Every case, with the file's defaults filled in. Their ids are added to `ids_in_use`."""
        file = validate(self._document, CaseFile)
        self._parse(file.defaults, self._inputs, ["defaults"])
        self._defaults = self._defaults | file.defaults
        return tuple(self.read_case(section, index, ids_in_use) for index, section in enumerate(file.cases))

    def read_case(self, section: CaseSection, index: int, ids_in_use: set[str]) -> MipsCase:
        """`index` is its place in the file. Raises UnfairCaseError if the reference refuses it."""
        keys: KeyPath = ["cases", index]
        if section.id in ids_in_use:
            raise self._document.error([*keys, "id"], f"another case has the id '{section.id}'. Rename one")
        ids_in_use.add(section.id)
        if section.part not in (None, self._function.name):
            message = f"this case is for {section.part}, but this file is for {self._function.name}"
            raise self._document.error([*keys, "part"], message)
        with self._running_reference(keys):
            case = self._compute(section, keys)
            self._compare_with_stated(case, section.expect, [*keys, "expect"])
        return case

    def _compute(self, section: CaseSection, keys: KeyPath) -> MipsCase:
        function = self._function
        values = self._arguments(section, keys)
        self._tell_files_apart(values, keys)
        given = {name: layout.encode(values[name]) for name, layout in self._inputs.items()}
        self._require_fair(section.id, values, keys)

        results = function.results_of(function.rule(*values.values()))
        handed_over = tuple(self._handed_over(values, given, results))
        returns = {
            name: self._encode_result(layout, result, values, handed_over)
            for (name, layout), result in zip(self._signature.results.items(), results, strict=True)
        }
        leaves = self._leaves(values, given, handed_over, keys)
        if self._signature.is_program:
            self._try_comparison(given, as_text(returns["output"]))
        story = partial(self._story, function.steps, section, keys) if function.steps else None
        return MipsCase(
            id=section.id,
            part=function.name,
            about=section.about,
            hidden=section.hidden,
            weight=section.weight,
            signature=self._signature,
            given=given,
            returns=returns,
            leaves=leaves,
            story=story,
            handed_over=(*handed_over, *self._free),
        )

    def _require_fair(self, case_id: str, values: Mapping[str, Any], keys: KeyPath) -> None:
        if not self._function.requires:
            return
        try:
            self._function.requires(*values.values())
        except ValueError as error:
            message = f"'{case_id}' is not a fair case: {error}"
            raise UnfairCaseError(self._document.error([*keys, "given"], message)) from None

    def _leaves(
        self, values: Mapping[str, Any], given: Mapping[str, Raw], handed_over: Collection[str], keys: KeyPath
    ) -> dict[str, Raw]:
        """The arguments that may change, as the rule has left them in `values`."""
        leaves = {}
        for name, layout in self._function.arguments.items():
            is_unfilled = isinstance(layout, Output) and values[name] == layout.target.garbage()
            if is_unfilled or name in handed_over or name in self._free:
                continue
            raw = layout.encode(values[name])
            if problem := self._why_not_left_as(name, raw, given):
                raise self._document.error(keys, problem)
            if name in self._changes:
                leaves[name] = raw
        return leaves

    def _why_not_left_as(self, name: str, raw: Raw, given: Mapping[str, Raw]) -> str | None:
        """Why no solution could, or may, leave an argument as the reference does."""
        layout = self._function.arguments[name]
        if name in given and isinstance(layout, Pointer) and not layout.has_room(given[name], raw):
            return f"the reference changes the size of '{name}', which is fixed"
        if layout.is_linked and _has_no_nodes(raw) != _has_no_nodes(given[name]):
            return f"'{name}' would need another address, so {self._function.name} must return it"
        if name not in self._changes and raw != given.get(name):
            return f"the reference changes '{name}'. List it under this part's `changes` in assignment.yaml"
        return None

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

    def _handed_over(
        self, values: Mapping[str, Any], given: Mapping[str, Raw], results: list[Any]
    ) -> Iterator[str]:
        """A list or a tree that is changed and returned may start elsewhere, so only the result is judged.

        A list that keeps some of its items apart from the result, as after a split, is judged too.
        """
        if not any(layout.is_linked for layout in self._function.returns):
            return
        for name in self._changes:
            layout, value = self._function.arguments[name], values[name]
            is_returned = any(result is value for result in results)
            is_kept = (
                isinstance(value, list)
                and value
                and not is_returned
                and layout.encode(value) != given.get(name)
            )
            if layout.is_linked and not is_kept:
                yield name

    def _try_comparison(self, given: Mapping[str, Raw], output: str) -> None:
        """A mistake in it must show now, and not on some student's output."""
        comparison = self._signature.comparison
        if comparison == "pattern":
            re.compile(output)
        elif callable(comparison):
            stdin, arguments = as_text(given["stdin"]), given["arguments"]
            comparison(stdin, command_words(arguments), "")
            if (verdict := comparison(stdin, command_words(arguments), output)) is not None:
                raise ValueError(f"the checker must return None for the rule's own output, not {verdict!r}")

    def _encode_result(
        self, layout: Scalar, result: Any, values: Mapping[str, Any], handed_over: Collection[str]
    ) -> Raw:
        name = self._function.name
        if isinstance(layout, Within) and result is not None:
            if layout.argument in handed_over:
                raise TypeError(f"{name} returns {layout.argument} anew, so no result can be Within it")
            whole = self._function.arguments[layout.argument]
            return layout.encode(whole.locate(values[layout.argument], result, layout.argument))
        for argument, value in values.items():
            is_same = result is value and isinstance(value, list | dict | bytearray)
            if is_same and layout.is_in_memory and argument not in handed_over:
                advice = (
                    "list it under `changes`" if layout.is_linked else f'declare it as Within("{argument}")'
                )
                raise TypeError(
                    f"{name} returns one of its arguments. Return a copy for new memory, or {advice}"
                )
        return layout.encode(result)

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

    def _compare_with_stated(self, case: MipsCase, stated: Mapping[str, Any], keys: KeyPath) -> None:
        computed = {**case.given, **case.leaves, **case.returns}
        for name in self._free:
            if name in stated:
                raise self._document.error(
                    [*keys, name], f"{name} is under may_change, so nothing is expected of it"
                )
        layouts = {**self._signature.arguments, **self._signature.results}
        for name, value in self._parse(stated, {name: layouts[name] for name in computed}, keys).items():
            raw, layout = layouts[name].encode(value), layouts[name]
            if not _agree(layout, raw, computed[name]):
                said, found = _first_difference(layout, raw, computed[name])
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


def _has_no_nodes(linked: Raw) -> bool:
    return linked is None or linked == []


def _agree(layout: Scalar, stated: Raw, computed: Raw) -> bool:
    if stated == computed:
        return True
    return isinstance(layout, Float) and layout.matches(as_word(stated), as_word(computed))


def _first_difference(layout: Scalar, stated: Raw, computed: Raw) -> tuple[str, str]:
    ours, theirs = (
        [shorten(" ".join(cell.text for cell in group), 300) for group in draw_value(layout, raw).groups]
        for raw in (stated, computed)
    )
    for index, (left, right) in enumerate(zip(ours, theirs, strict=False)):
        if left != right:
            where = f" at index {index}" if len(ours) > 1 else ""
            return f"'{left}'{where}", f"'{right}'"
    return f"{len(ours)} items long", str(len(theirs))
