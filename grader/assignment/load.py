"""Loads an assignment's folder, refusing any mistake with its file and line."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from grader.assignment.cases import CaseReader
from grader.assignment.document import Document
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment, Conditions, Part, Policy, SourceRule
from grader.assignment.reference import find_reference, load_functions
from grader.assignment.schema import AssignmentFile, CostsSection, RuleSection, validate
from grader.engines.job import Limits
from grader.errors import suggest
from grader.layout.scalars import Pointer
from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.text import points


def load_assignment(folder: Path) -> Assignment:
    document = Document(folder / ASSIGNMENT_FILE)
    file = validate(document, AssignmentFile)
    _refuse_repeats(document, "parts", [part.id for part in file.parts])
    _refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    source = find_reference(file.reference, folder)
    if source is None:
        message = f"there is no reference/{file.reference}/__init__.py beside the cases/ folder"
        raise document.error(["reference"], message)
    parts = _parts(document, file, folder, source)
    total = sum(part.points for part in parts)
    if file.total_points is not None and file.total_points != float(total):
        message = f"the parts add up to {points(float(total))} points, not {points(file.total_points)}"
        raise document.error(["total_points"], message)
    assignment = Assignment(
        name=file.name,
        title=file.title or file.name,
        folder=folder,
        reference=source,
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
        rules=tuple(_rule(document, index, rule) for index, rule in enumerate(file.rules)),
        parts=parts,
        functions=tuple(dict.fromkeys(name for part in parts for name in (part.id, *part.calls))),
    )
    return assignment.released() if file.release_hidden else assignment


def _refuse_repeats(document: Document, key: str, ids: list[str]) -> None:
    for index, name in enumerate(ids):
        if name in ids[:index]:
            raise document.error([key, index, "id"], f"'{name}' is listed twice. Remove one")


def _parts(document: Document, file: AssignmentFile, folder: Path, source: Path) -> tuple[Part, ...]:
    functions = load_functions(source)
    parts = []
    case_ids: set[str] = set()
    for index, section in enumerate(file.parts):
        for key, name in (("id", section.id), *(("calls", name) for name in section.calls)):
            if name not in functions:
                message = f"the reference has no function '{name}'. {suggest(name, functions)}"
                raise document.error(["parts", index, key], message)
        function = functions[section.id]
        if section.id in section.calls:
            raise document.error(["parts", index, "calls"], "a part cannot be required to call itself")
        for name in function.results:
            if REGISTER_NUMBERS[f"${name}"] in map(REGISTER_NUMBERS.get, file.preserved_registers):
                raise document.error(
                    ["preserved_registers"], f"{section.id} returns a result in ${name}. Remove it"
                )
        pointers = [name for name, layout in function.arguments.items() if isinstance(layout, Pointer)]
        for name in section.changes:
            if name not in pointers:
                message = f"{section.id} has no argument '{name}' in memory. {suggest(name, pointers)}"
                raise document.error(["parts", index, "changes"], message)
        if not (folder / section.cases).is_file():
            present = sorted(path.name for path in folder.glob("*.y*ml"))
            message = f"there is no file '{section.cases}'. {suggest(section.cases, present)}"
            raise document.error(["parts", index, "cases"], message)
        cases = CaseReader(Document(folder / section.cases), folder, function, section.changes).read_file(
            case_ids
        )
        for name in section.changes:
            if all(case.leaves.get(name) == case.given.get(name) for case in cases):
                message = (
                    f"the reference changes '{name}' in no case. Remove it here, or change it in place there"
                )
                raise document.error(["parts", index, "changes"], message)
        if all(case.is_idle for case in cases):
            message = f"a function that does nothing passes every case of {section.id}. Add one that it fails"
            raise document.error(["parts", index, "cases"], message)
        parts.append(
            Part(
                section.id,
                Fraction(str(section.points)),
                tuple(section.calls),
                cases,
                folder / section.cases,
                function,
                tuple(section.changes),
            )
        )
    return tuple(parts)


def _rule(document: Document, index: int, rule: RuleSection) -> SourceRule:
    if not (rule.directives or rule.labels or rule.registers or rule.base_registers):
        message = "this rule bans nothing. Give it directives, labels, registers or base_registers"
        raise document.error(["rules", index], message)
    return SourceRule(
        id=rule.id,
        says=rule.says,
        directives=frozenset(rule.directives),
        labels=tuple(rule.labels),
        registers=_spellings(rule.registers),
        base_registers=_spellings(rule.base_registers),
    )


def _spellings(registers: Iterable[str]) -> frozenset[str]:
    names = set(registers)
    numbers = {REGISTER_NUMBERS.get(name) for name in names}
    names |= {name for name, number in REGISTER_NUMBERS.items() if number in numbers}
    return frozenset(names | set(FLOAT_REGISTER_NUMBERS) if "$f*" in names else names)
