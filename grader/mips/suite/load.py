"""Loads a MIPS assignment."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from grader.assignment.load import case_file, common_assignment, reference_named, refuse_repeats
from grader.assignment.locate import course_of
from grader.assignment.model import Bundle
from grader.assignment.reference import Reference
from grader.intake.entries import NotGradableError
from grader.layout.function import Function
from grader.layout.pointers import Output
from grader.mips.includes import IncludeError
from grader.mips.job import Limits
from grader.mips.machine import REGISTER_NUMBERS
from grader.mips.sources import read_own_file, unit_of
from grader.mips.suite.cases import CaseReader
from grader.mips.suite.model import Changes, Conditions, MipsAssignment, MipsCase, MipsPart
from grader.mips.suite.rules import read_rule
from grader.mips.suite.schema import AssignmentFile, PartSection
from grader.mips.suite.signature import signature_of, why_not_callable
from grader.mips.tokens import defined_labels
from grader.support.document import Document
from grader.support.errors import AssignmentError, offer, suggest
from grader.support.schema import validate


def load_mips(document: Document) -> MipsAssignment:
    """From its assignment.yaml, which may be that of a student's bundle."""
    file, folder = validate(document, AssignmentFile), document.path.parent
    refuse_repeats(document, "parts", [part.id for part in file.parts])
    refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    for index, criterion in enumerate(file.rubric):
        if criterion.evidence:
            raise document.error(["rubric", index, "evidence"], "only a C assignment has evidence. Remove it")

    if file.bundle:
        reference, parts, bundle = _from_bundle(document, file, folder)
    else:
        reference, bundle = reference_of(document, file), None
        parts = tuple(_parts(document, file, folder, functions_of(reference)))

    rule_costs = {rule.id: rule.cost for rule in file.rules}
    common = common_assignment(document, file, "mips", parts, file.costs.by_kind(), rule_costs)
    common = replace(
        common,
        model=_one_file(common.model, file.submission),
        starter=_one_file(common.starter, file.submission),
        reference=reference,
        bundle=bundle,
    )
    return MipsAssignment(
        **vars(common),
        conditions=Conditions(
            limits=Limits(file.limits.instructions, file.limits.output_bytes),
            heap_is_garbage=file.heap == "garbage",
            preserved_registers=tuple(REGISTER_NUMBERS[name] for name in file.preserved_registers),
        ),
        rules=tuple(read_rule(document, index, rule) for index, rule in enumerate(file.rules)),
        functions=tuple(dict.fromkeys(name for part in parts for name in (part.label, *part.calls) if name)),
    )


def _one_file(path: Path | None, name: str) -> Path | None:
    return path / name if path and path.is_dir() else path


def functions_of(reference: Reference) -> dict[str, Function]:
    """Its FUNCTIONS by name, once each is known to fit the calling convention."""
    functions, source = getattr(reference.module, "FUNCTIONS", None), reference.folder / "__init__.py"
    if not isinstance(functions, list | tuple) or not all(isinstance(item, Function) for item in functions):
        raise AssignmentError(f"{source} must define FUNCTIONS, a list of grader.layout.Function")
    for function in functions:
        if problem := why_not_callable(function):
            raise AssignmentError(f"{source}: {problem}")
    return {function.name: function for function in functions}


def reference_of(document: Document, file: AssignmentFile) -> Reference:
    """Import the reference with the assignment's parameters, once each is within its bounds."""
    for name, parameter in file.parameters.items():
        if problem := parameter.problem_with(parameter.value):
            raise document.error(["parameters", name, "value"], f"{name} {problem}")
    values = {name: parameter.value for name, parameter in file.parameters.items()}
    return reference_named(document, file.reference, values)


def changes_of(section: PartSection) -> Changes:
    """Its `changes` and `may_change`."""
    return Changes(tuple(section.changes), tuple(section.may_change))


def _part(
    section: PartSection, cases: tuple[MipsCase, ...], file: Path, function: Function | None
) -> MipsPart:
    return MipsPart(
        id=section.id,
        points=Fraction(str(section.points)),
        cases=cases,
        file=file,
        calls=tuple(section.calls),
        changes=changes_of(section),
        function=function,
    )


def _from_bundle(
    document: Document, file: AssignmentFile, folder: Path
) -> tuple[Reference | None, tuple[MipsPart, ...], Bundle]:
    from grader.mips.suite.frozen import FrozenCases

    frozen = FrozenCases(folder)
    reference = reference_of(document, file) if frozen.has_reference else None
    functions = functions_of(reference) if reference else {}
    parts = tuple(
        _part(
            section,
            frozen.cases(section.id, functions.get(section.id)),
            document.path,
            functions.get(section.id),
        )
        for section in file.parts
    )
    return reference, parts, frozen.bundle


def _parts(
    document: Document, file: AssignmentFile, folder: Path, functions: Mapping[str, Function]
) -> Iterator[MipsPart]:
    case_ids: set[str] = set()
    for index, section in enumerate(file.parts):
        function = _checked_function(document, file, index, functions)
        reader = CaseReader(case_file(document, index, section.cases), folder, function, changes_of(section))
        cases = reader.read_file(case_ids)
        for name in section.changes:
            if all(
                case.leaves.get(name) == case.given.get(name) and name not in case.handed_over
                for case in cases
            ):
                message = (
                    f"the reference changes '{name}' in no case. Move it to may_change, "
                    "or change it in place there"
                )
                raise document.error(["parts", index, "changes"], message)
        if all(case.is_idle for case in cases):
            message = f"a function that does nothing passes every case of {section.id}. Add one that it fails"
            raise document.error(["parts", index, "cases"], message)
        yield _part(section, cases, folder / section.cases, function)


def _checked_function(
    document: Document, file: AssignmentFile, index: int, functions: Mapping[str, Function]
) -> Function:
    section = file.parts[index]
    if section.id not in functions:
        message = f"the reference has no function '{section.id}'. {suggest(section.id, functions)}"
        raise document.error(["parts", index, "id"], message)
    for name in section.calls:
        if name not in functions and (problem := _why_no_helper(name, document, file, functions)):
            raise document.error(["parts", index, "calls"], problem)
    function = functions[section.id]
    if section.id in section.calls:
        raise document.error(["parts", index, "calls"], "a part cannot be required to call itself")
    for name in signature_of(function).results:
        if REGISTER_NUMBERS.get(f"${name}") in map(REGISTER_NUMBERS.get, file.preserved_registers):
            raise document.error(
                ["preserved_registers"], f"{section.id} returns a result in ${name}. Remove it"
            )
    _check_changes(document, index, section, function)
    return function


def _why_no_helper(
    name: str, document: Document, file: AssignmentFile, functions: Collection[str]
) -> str | None:
    """A misspelt helper would cost every student points, so the model solution must vouch for its name."""
    if not file.model:
        advice = (
            offer(name, functions) or " If it is a helper that is not graded, name a `model` that defines it."
        )
        return f"the reference has no function '{name}'.{advice}"
    model = _one_file(course_of(document.path.parent) / file.model, file.submission)
    if not model or not model.is_file():  # as in an export, which was checked when it was made
        return None
    try:
        labels = defined_labels(unit_of(read_own_file(model, model.parent)).lines)
    except (NotGradableError, IncludeError) as error:
        return f"cannot look for '{name}' in the model solution: {error}"
    if name in labels:
        return None
    return f"neither the reference nor the model solution has '{name}'. {suggest(name, sorted(labels))}"


def _check_changes(document: Document, index: int, section: PartSection, function: Function) -> None:
    pointers = [name for name, layout in function.arguments.items() if layout.is_in_memory]
    for key, names in (("changes", section.changes), ("may_change", section.may_change)):
        for name in names:
            if name not in pointers:
                message = f"{section.id} has no argument '{name}' in memory. {suggest(name, pointers)}"
                raise document.error(["parts", index, key], message)
    for name in section.may_change:
        layout = function.arguments[name]
        if name in section.changes:
            message = (
                f"'{name}' is under both changes and may_change. Keep it under changes to have it judged"
            )
            raise document.error(["parts", index, "may_change"], message)
        if isinstance(layout, Output) and not layout.target.size(None):
            message = f"nothing says how large '{name}' is. Give its type a length, as in Array(Word(), 26)"
            raise document.error(["parts", index, "may_change"], message)
