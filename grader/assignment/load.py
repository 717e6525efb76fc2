"""Loads an assignment's folder, refusing any mistake with its file and line."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from grader.assignment.cases import CaseReader
from grader.assignment.document import Document
from grader.assignment.locate import ASSIGNMENT_FILE, course_of
from grader.assignment.model import Assignment, Bundle, Case, Conditions, Part, Policy
from grader.assignment.reference import Reference, find_reference
from grader.assignment.rules import read_rule
from grader.assignment.schema import AssignmentFile, CostsSection, PartSection, validate
from grader.engines.job import Limits
from grader.errors import suggest
from grader.layout.function import Function
from grader.mips.machine import REGISTER_NUMBERS
from grader.text import points


def load_assignment(folder: Path) -> Assignment:
    document = Document(folder / ASSIGNMENT_FILE)
    file = validate(document, AssignmentFile)
    _refuse_repeats(document, "parts", [part.id for part in file.parts])
    _refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    if file.bundle:
        reference, parts, bundle = _from_bundle(document, file, folder)
    else:
        reference, bundle = reference_of(document, file), None
        parts = tuple(_parts(document, file, folder, reference.functions()))
    total = sum(part.points for part in parts)
    if file.total_points is not None and file.total_points != float(total):
        message = f"the parts add up to {points(float(total))} points, not {points(file.total_points)}"
        raise document.error(["total_points"], message)
    assignment = Assignment(
        name=file.name,
        title=file.title or file.name,
        folder=folder,
        reference=reference,
        submission=file.submission,
        conditions=Conditions(
            limits=Limits(file.limits.instructions, file.limits.output_bytes),
            heap_is_garbage=file.heap == "garbage",
            preserved_registers=tuple(REGISTER_NUMBERS[name] for name in file.preserved_registers),
        ),
        policy=Policy(
            costs={
                field.alias or name: getattr(file.costs, name)
                for name, field in CostsSection.model_fields.items()
            },
            rule_costs={rule.id: rule.cost for rule in file.rules},
        ),
        rules=tuple(read_rule(document, index, rule) for index, rule in enumerate(file.rules)),
        parts=parts,
        functions=tuple(dict.fromkeys(name for part in parts for name in (part.label, *part.calls) if name)),
        model=_program(folder, file.model, file.submission),
        starter=_program(folder, file.starter, file.submission),
        bundle=bundle,
    )
    return assignment.released() if file.release_hidden else assignment


def _program(folder: Path, written: str | None, name: str) -> Path | None:
    path = course_of(folder) / written if written else None
    return path / name if path and path.is_dir() else path


def reference_of(document: Document, file: AssignmentFile) -> Reference:
    for name, parameter in file.parameters.items():
        if problem := parameter.problem_with(parameter.value):
            raise document.error(["parameters", name, "value"], f"{name} {problem}")
    values = {name: parameter.value for name, parameter in file.parameters.items()}
    if reference := find_reference(file.reference, document.path.parent, values):
        return reference
    message = f"there is no reference/{file.reference}/__init__.py beside the cases/ folder"
    raise document.error(["reference"], message)


def _refuse_repeats(document: Document, key: str, ids: list[str]) -> None:
    for index, name in enumerate(ids):
        if name in ids[:index]:
            raise document.error([key, index, "id"], f"'{name}' is listed twice. Remove one")


def _part(section: PartSection, cases: tuple[Case, ...], file: Path, function: Function | None) -> Part:
    worth = Fraction(str(section.points))
    return Part(section.id, worth, tuple(section.calls), cases, file, function, tuple(section.changes))


def _from_bundle(
    document: Document, file: AssignmentFile, folder: Path
) -> tuple[Reference | None, tuple[Part, ...], Bundle]:
    from grader.assignment.frozen import FrozenCases

    frozen = FrozenCases(folder)
    reference = reference_of(document, file) if frozen.has_reference else None
    functions = reference.functions() if reference else {}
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
) -> Iterator[Part]:
    case_ids: set[str] = set()
    for index, section in enumerate(file.parts):
        function = _checked_function(document, file, index, functions)
        if not (folder / section.cases).is_file():
            present = sorted(path.name for path in folder.glob("*.y*ml"))
            message = f"there is no file '{section.cases}'. {suggest(section.cases, present)}"
            raise document.error(["parts", index, "cases"], message)
        reader = CaseReader(Document(folder / section.cases), folder, function, section.changes)
        cases = reader.read_file(case_ids)
        for name in section.changes:
            if all(
                case.leaves.get(name) == case.given.get(name) and name not in case.handed_over
                for case in cases
            ):
                message = (
                    f"the reference changes '{name}' in no case. Remove it here, or change it in place there"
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
    for key, name in (("id", section.id), *(("calls", name) for name in section.calls)):
        if name not in functions:
            message = f"the reference has no function '{name}'. {suggest(name, functions)}"
            raise document.error(["parts", index, key], message)
    function = functions[section.id]
    if section.id in section.calls:
        raise document.error(["parts", index, "calls"], "a part cannot be required to call itself")
    for name in function.results:
        if REGISTER_NUMBERS.get(f"${name}") in map(REGISTER_NUMBERS.get, file.preserved_registers):
            raise document.error(
                ["preserved_registers"], f"{section.id} returns a result in ${name}. Remove it"
            )
    pointers = [name for name, layout in function.arguments.items() if layout.is_in_memory]
    for name in section.changes:
        if name not in pointers:
            message = f"{section.id} has no argument '{name}' in memory. {suggest(name, pointers)}"
            raise document.error(["parts", index, "changes"], message)
    return function
