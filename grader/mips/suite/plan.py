"""What a part says before any of its cases is read: what it runs, how that is called, and what may change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.declaration.layouts import Layouts
from grader.declaration.ranges import Ranges, read_range
from grader.layout.function import Function
from grader.layout.numbers import Float, Word
from grader.layout.pointers import Output
from grader.layout.program import Text
from grader.mips.driving import DRIVER_START, files_driven
from grader.mips.linking import Build
from grader.mips.machine import GP, RA, REGISTER_NUMBERS, SP
from grader.mips.staff import Driver
from grader.mips.suite.model import Changes
from grader.mips.suite.schema import AssignmentFile, PartSection
from grader.mips.suite.signature import (
    UNDECLARED_ARGUMENTS,
    Signature,
    function_signature,
    program_signature,
    signature_of,
    why_not_callable,
)
from grader.support.document import Document
from grader.support.errors import AssignmentError, suggest

_RESERVED_REGISTERS = (0, 1, GP, SP, RA)
_KEYS_OF_A_FUNCTION = ("function", "registers", "stack_offset")


@dataclass(frozen=True)
class Plan:
    """A part without its cases."""

    section: PartSection
    signature: Signature
    changes: Changes
    ranges: Ranges
    build: Build
    function: Function | None
    """The reference's. Without one, the model solution says what is expected."""


@dataclass(frozen=True)
class Planner:
    """Checks the part at `index`. Every mistake is an AssignmentError at its line."""

    document: Document
    file: AssignmentFile
    index: int
    functions: Mapping[str, Function]
    declared: Layouts

    @property
    def _section(self) -> PartSection:
        return self.file.parts[self.index]

    def _error(self, key: str, message: str) -> AssignmentError:
        return self.document.error(["parts", self.index, *key.split("/")], message)

    def plan(self, driver: Driver | None, saved: Signature | None = None) -> Plan:
        """The reference's function comes first, then a declaration. A bundle has `saved` signatures."""
        section = self._section
        self._check_keys()
        function = None if driver or section.only_runs else self.functions.get(section.function or section.id)
        signature = saved or self._adjusted(signature_of(function) if function else self._signature())
        changes = Changes(tuple(section.changes), tuple(section.may_change))
        self._check_changes(signature)
        self._check_results(signature)
        roomy = [
            name
            for name, layout in signature.variables.items()
            if layout.address is None and not layout.target.size(None)
        ]
        build = Build(self._files(driver), driver, tuple(roomy))
        return Plan(section, signature, changes, self._ranges(signature), build, function)

    def _check_keys(self) -> None:
        section = self._section
        whole = "program" if section.program else "driver" if section.driver else None
        if section.program and (section.driver or section.file):
            raise self._error(
                "program", "`program` names the file and runs it alone. Remove `file` and `driver`"
            )
        for key in _KEYS_OF_A_FUNCTION:
            if whole and key in section.model_fields_set:
                raise self._error(
                    key, f"`{key}` is for a function, and this part has a `{whole}`. Remove one"
                )
        if section.start and not section.program:
            raise self._error("start", "`start` is for a part with a `program`. Remove it")
        for key in ("replaces", "libraries"):
            if getattr(section, key) and not section.driver:
                raise self._error(key, f"`{key}` is for a part with a `driver`. Remove it")
        if not section.cases and not whole:
            raise self._error("cases", "'cases' is missing")
        if section.only_runs:
            self._check_only_runs()

    def _check_only_runs(self) -> None:
        if not self._section.program:
            raise self._error("only_runs", "`only_runs` is for a part with a `program`. Remove it")
        for key in ("changes", "compare", "notes"):
            if getattr(self._section, key):
                raise self._error(
                    key, f"a part that only runs judges nothing. Remove `{key}`, or `only_runs`"
                )

    def _files(self, driver: Driver | None) -> tuple[str, ...]:
        section, submission = self._section, self.file.submission
        key, named = ("program", section.program) if section.program else ("file", section.file)
        if named and named not in submission:
            raise self._error(key, f"'{named}' is not under `submission`. {suggest(named, submission)}")
        if driver and (included := files_driven(driver, submission)):
            return tuple(dict.fromkeys(included))
        if not named and len(submission) > 1:
            raise self._error(
                "id", f"say which file {section.id} is in, with `file: {submission[0]}` or another"
            )
        return (named or submission[0],)

    def _signature(self) -> Signature:
        section, variables = self._section, self.declared.variables
        name = section.function or section.id
        if section.program or section.driver:
            signature = program_signature(section.id, variables)
            start = DRIVER_START if section.driver else None
            return replace(signature, start=start, may_return=bool(start))
        if declared := self.declared.functions.get(name):
            others = {label: layout for label, layout in variables.items() if label not in declared.arguments}
            signature = function_signature(name, {**declared.arguments, **others}, declared.results)
            if problem := why_not_callable(signature, len(declared.results)):
                raise self.document.error(
                    ["declare"], problem, declared.line if "\n" in self.file.declare else 0
                )
            return signature.printing("exact")
        key = "function" if section.function else "id"
        if self.file.reference:
            raise self._error(key, f"the reference has no function '{name}'. {suggest(name, self.functions)}")
        if self.declared.functions:
            advice = f"{suggest(name, self.declared.functions)} Or give the part a `program` or a `driver`."
            raise self._error(key, f"'{name}' is not under `declare`. {advice}")
        return function_signature(name, {**UNDECLARED_ARGUMENTS, **variables}, [Word()]).printing("exact")

    def _adjusted(self, signature: Signature) -> Signature:
        """With the part's own keys."""
        section = self._section
        if section.program and not signature.is_program:
            raise self._error(
                "program", f"the reference has {signature.name} as a function. Write `file` here"
            )
        if section.compare:
            signature = signature.printing(" ".join(section.compare))
        signature = self._as_a_game(signature)
        if section.start:
            signature = replace(signature, start=section.start, may_return=True)
        if section.stack_offset is not None:
            signature = replace(signature, stack_offset=section.stack_offset)
        passed = [
            name
            for name, layout in signature.arguments.items()
            if layout.is_passed and not isinstance(layout, Float)
        ]
        for name, register in section.registers.items():
            if name not in passed:
                raise self._error(
                    f"registers/{name}", f"there is no such argument '{name}'. {suggest(name, passed)}"
                )
            if REGISTER_NUMBERS[register] in _RESERVED_REGISTERS:
                raise self._error(f"registers/{name}", f"{register} cannot hold an argument. Choose another")
        numbers = {name: REGISTER_NUMBERS[register] for name, register in section.registers.items()}
        signature = replace(signature, registers=numbers)
        if len(set(signature.homes.registers.values())) < len(signature.homes.registers):
            raise self._error("registers", "two arguments would be in one register. Name a register for each")
        return signature

    def _as_a_game(self, signature: Signature) -> Signature:
        section = self._section
        if section.only_runs:
            signature = signature.printing("ignore")
        if section.notes:
            if "notes" in signature.arguments:
                raise self._error("notes", "an argument is called notes too. Rename it")
            results = {**signature.results, "notes": Text()}
            signature = replace(signature, results=results, note_fields=tuple(section.notes))
        return replace(signature, may_end_or_run_on=section.ending == "any")

    def _check_results(self, signature: Signature) -> None:
        preserved = [REGISTER_NUMBERS[name] for name in self.file.preserved_registers]
        for name in signature.results:
            if REGISTER_NUMBERS.get(f"${name}") in preserved:
                message = f"{self._section.id} returns a result in ${name}. Remove it"
                raise self.document.error(["preserved_registers"], message)
        if signature.name in self._section.calls and not signature.is_program:
            raise self._error("calls", "a part cannot be required to call itself")

    def _check_changes(self, signature: Signature) -> None:
        section = self._section
        pointers = [name for name, layout in signature.arguments.items() if layout.is_in_memory]
        for key, names in (("changes", section.changes), ("may_change", section.may_change)):
            for name in names:
                if name not in pointers:
                    kinds = "argument or variable" if signature.variables else "argument"
                    message = f"{section.id} has no {kinds} '{name}' in memory. {suggest(name, pointers)}"
                    raise self._error(key, message)
        for name in section.may_change:
            layout = signature.arguments[name]
            if name in section.changes:
                message = (
                    f"'{name}' is under both changes and may_change. Keep it under changes to have it judged"
                )
                raise self._error("may_change", message)
            if isinstance(layout, Output) and not layout.target.size(None):
                message = (
                    f"nothing says how large '{name}' is. Give its type a length, as in Array(Word(), 26)"
                )
                raise self._error("may_change", message)

    def _ranges(self, signature: Signature) -> Ranges:
        stated = {}
        for key, written in self._section.ranges.items():
            try:
                stated[key] = read_range(
                    key, signature.arguments, written.each, written.length, written.order
                )
            except ValueError as error:
                raise self._error(f"ranges/{key}", f"ranges: {error}") from None
        return Ranges(stated)
