"""Expected values from a rule in Python."""

import io
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import nullcontext, redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Any

from grader.assignment.reference import describe_failure
from grader.declaration.anatomy import has_constants
from grader.declaration.ranges import Ranges
from grader.layout.base import Scalar
from grader.layout.bitmap import bitmap_in
from grader.layout.files import Files
from grader.layout.function import Function, Steps
from grader.layout.pointers import Output, Pointer, Variable, Within
from grader.layout.program import command_words
from grader.layout.raw import Raw, as_fields, as_text
from grader.mips.judge.notes import spell_notes
from grader.mips.suite.model import Changes, MipsCase, Step, Story
from grader.mips.suite.oracle import Oracle, Refusal, Values
from grader.mips.suite.signature import Signature, signature_of
from grader.support.errors import AssignmentError


class ReferenceOracle(Oracle):
    """It lets a rule's own exceptions through, for the reader of the case to place."""

    noun = "the reference"
    is_reference = True

    def __init__(
        self, part: str, signature: Signature, changes: Changes, ranges: Ranges, function: Function
    ) -> None:
        super().__init__(part, signature, changes, ranges)
        self._function = function
        self._changes, self._free = changes
        self._has_constants = any(map(has_constants, signature.arguments.values()))

    @property
    def is_as_in_reference(self) -> bool:
        """False if the part has keys of its own, such as `compare`."""
        own, plain = self.signature, signature_of(self._function)
        calls = [(one.label, one.homes, one.may_return, one.comparison) for one in (own, plain)]
        return self.part == self._function.name and calls[0] == calls[1]

    def may_leave_out(self, name: str) -> bool:
        """A variable that it changes can start as garbage."""
        layout = self.signature.arguments[name]
        is_blank = isinstance(layout, Variable) and name in (*self._changes, *self._free)
        return is_blank or super().may_leave_out(name)

    def complete(self, draft: MipsCase, values: Values) -> MipsCase:
        """Run the rule."""
        function, given, written = self._function, draft.given, values()
        arguments = self._arguments(written)
        around = {"stdin": written.get("stdin", ""), "files": written.get("files", {})}
        keys = draft.script.keys if draft.script else None
        around |= {"keys": "".join(chr(key.code) for key in keys or ()), "notes": []}
        self._require_fair(draft.id, arguments)

        prints = self.signature.comparison and not self.signature.is_program
        with redirect_stdout(printed := io.StringIO()) if prints else nullcontext():
            outcome = function.rule(
                *arguments.values(), **{name: around[name] for name in function.surroundings}
            )
        results = function.results_of(outcome)
        handed_over = tuple(self._handed_over(arguments, given, results))
        if prints:
            results = [printed.getvalue(), *results]
        if self.signature.note_fields:
            results.append(spell_notes(around["notes"], self.signature.note_fields))
        returns = {
            name: self._encode_result(layout, result, arguments, handed_over)
            for (name, layout), result in zip(self.signature.results.items(), results, strict=True)
        }
        leaves = self._leaves(arguments, given, handed_over) | self._written_files(around["files"], given)
        if self.signature.is_program:
            self._try_comparison(given, as_text(returns[self.signature.output_name]))
        return replace(
            draft,
            returns=returns,
            leaves=leaves,
            story=partial(self._story, function.steps, values) if function.steps else None,
            handed_over=(*handed_over, *self._free),
            blanks={
                name: layout.target.size(leaves.get(name))
                for name, layout in self.signature.variables.items()
                if name not in given
            },
            watched=tuple(name for name in self.signature.bitmaps if name not in given),
            borrows=self._has_constants,
            may_run_on=self.signature.is_program and bool(draft.script) and returns["exit_code"] is None,
        )

    def _arguments(self, written: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: layout.target.garbage()
            if isinstance(layout, Pointer) and name not in written
            else written[name]
            for name, layout in self._function.arguments.items()
        }

    def _require_fair(self, case_id: str, values: Mapping[str, Any]) -> None:
        if not self._function.requires:
            return
        try:
            self._function.requires(*values.values())
        except ValueError as error:
            raise Refusal(f"'{case_id}' is not a fair case: {error}", is_unfair=True) from None

    def _leaves(
        self, values: Mapping[str, Any], given: Mapping[str, Raw], handed_over: Collection[str]
    ) -> dict[str, Raw]:
        """The arguments that may change, as the rule has left them in `values`."""
        leaves = {}
        for name, layout in self._function.arguments.items():
            is_unfilled = (
                isinstance(layout, Output | Variable)
                and name not in given
                and not bitmap_in(layout)
                and values[name] == layout.target.garbage()
            )
            if is_unfilled or name in handed_over or name in self._free:
                continue
            raw = layout.encode(values[name])
            if problem := self._why_not_left_as(name, raw, given):
                raise Refusal(problem)
            if name in self._changes:
                leaves[name] = raw
        return leaves

    def _written_files(self, files: Mapping[str, str], given: Mapping[str, Raw]) -> dict[str, Raw]:
        if "files" not in self._function.surroundings:
            return {}
        before, after = as_fields(given.get("files", {})), as_fields(Files().encode(files))
        written = {name: text for name, text in after.items() if text != before.get(name)}
        return {"files": written} if written else {}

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
        comparison = self.signature.comparison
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

    def _story(self, plan: Steps, values: Values) -> Story:
        try:
            return Story(plan.function.name, plan.noun, list(self._steps(plan, self._arguments(values()))))
        except (Exception, SystemExit) as error:
            raise AssignmentError(f"the reference's steps failed: {describe_failure(error)}") from None

    def _steps(self, plan: Steps, values: Mapping[str, Any]) -> Iterator[Step]:
        layouts = plan.function.arguments
        shared = [
            name for name, layout in layouts.items() if isinstance(layout, Pointer) and name in self._changes
        ]
        for arguments in plan.play(*values.values()):
            words = {name: layouts[name].encode(value) for name, value in arguments.items()}
            label = ", ".join(
                cell.text for name, word in words.items() for cell in layouts[name].draw(word).cells()
            )
            leaves = {name: layouts[name].encode(values[name]) for name in shared}
            yield Step({list(layouts).index(name): word for name, word in words.items()}, label, leaves)


def _has_no_nodes(linked: Raw) -> bool:
    return linked is None or linked == []
