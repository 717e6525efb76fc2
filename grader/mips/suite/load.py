"""Loads a MIPS assignment."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from grader.assignment.load import common_assignment, reference_named, refuse_repeats
from grader.assignment.model import Bundle, Case
from grader.assignment.provided import read_provided
from grader.assignment.reference import Reference
from grader.declaration.layouts import Layouts
from grader.layout.bitmap import PictureChecker
from grader.layout.function import Function
from grader.mips.job import LANDMARK, Limits
from grader.mips.linking import Build
from grader.mips.machine import REGISTER_NUMBERS
from grader.mips.memory_map import MemoryMap
from grader.mips.names import names_in
from grader.mips.several_files import wanted_files
from grader.mips.suite.by_model import ModelOracle
from grader.mips.suite.declared import read_declarations, why_no_room, with_bitmap
from grader.mips.suite.drivers import read_driver
from grader.mips.suite.model import Conditions, MipsAssignment, MipsPart, Setting
from grader.mips.suite.parts import PartReader, part_of, reference_oracle
from grader.mips.suite.plan import Plan, Planner
from grader.mips.suite.rules import read_rule
from grader.mips.suite.schema import AssignmentFile
from grader.mips.suite.signature import signature_of, why_not_callable
from grader.support.document import Document
from grader.support.errors import AssignmentError, suggest
from grader.support.filenames import is_source
from grader.support.schema import validate


def load_mips(document: Document) -> MipsAssignment:
    """From its assignment.yaml, which may be that of a student's bundle."""
    file = validate(document, AssignmentFile)
    _check_lists(document, file)
    provided = read_provided(document, file)
    if file.bundle:
        return _from_bundle(document, file, provided)

    reference = reference_of(document, file) if file.reference else None
    functions = functions_of(reference, file.all_settings.memory_map) if reference else {}
    plans = plans_of(document, file, functions, provided)
    reader = _reader(document, file, plans, provided)
    return _assignment(
        document,
        file,
        tuple(reader.read(plans, functions, checkers_of(reference))),
        reader.setting,
        reference,
    )


def first_oracle(document: Document) -> ModelOracle:
    """The model solution, ready to run as the first part, whose own cases are not read."""
    file = validate(document, AssignmentFile)
    provided = read_provided(document, file)
    plans = plans_of(document, file, {}, provided)
    return _reader(document, file, plans, provided).model_oracle(0, plans[0])


def _reader(
    document: Document, file: AssignmentFile, plans: Sequence[Plan], provided: Mapping[str, bytes]
) -> PartReader:
    setting = _setting(document, file, provided, [plan.signature.label for plan in plans])
    builds = _builds([(plan.build, plan.signature.label, plan.section.calls) for plan in plans])
    return PartReader(document, file, setting, wanted_files(file.submission, builds, setting))


def _check_lists(document: Document, file: AssignmentFile) -> None:
    refuse_repeats(document, "parts", [part.id for part in file.parts])
    refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    if len({name.lower() for name in file.submission}) < len(file.submission):
        raise document.error(["submission"], "a file is listed twice. Remove one")
    if conflict := file.all_settings.conflict:
        raise document.error(["settings"], conflict)


def plans_of(
    document: Document, file: AssignmentFile, functions: Mapping[str, Function], provided: Mapping[str, bytes]
) -> list[Plan]:
    """One for each part."""
    declared = read_declarations(document, file.declare, file.all_settings.memory_map)
    if file.bitmap:
        declared = with_bitmap(document, declared, file.bitmap, file.all_settings.memory_map)
    return [
        Planner(document, file, index, functions, declared).plan(
            read_driver(document, file, index, provided) if section.driver else None
        )
        for index, section in enumerate(file.parts)
    ]


def _setting(
    document: Document, file: AssignmentFile, provided: Mapping[str, bytes], labels: Sequence[str | None]
) -> Setting:
    conditions = Conditions(
        limits=Limits(file.limits.instructions, file.limits.output_bytes),
        heap_is_garbage=file.heap == "garbage",
        preserved_registers=tuple(REGISTER_NUMBERS[name] for name in file.preserved_registers),
        files=tuple((name, data) for name, data in provided.items() if not is_source(Path(name))),
        settings=file.all_settings,
        is_limit_stated="instructions" in file.limits.model_fields_set,
    )
    named = (name for label, part in zip(labels, file.parts, strict=True) for name in (label, *part.calls))
    return Setting(
        conditions,
        rules=tuple(read_rule(document, index, rule) for index, rule in enumerate(file.rules)),
        functions=tuple(dict.fromkeys(name for name in named if name and not name.startswith(LANDMARK))),
        provided=provided,
    )


def _builds(parts: Sequence[tuple[Build, str | None, Sequence[str]]]) -> dict[Build, tuple[str, ...]]:
    """From each part's build, label and calls."""
    builds: dict[Build, tuple[str, ...]] = {}
    for build, label, calls in parts:
        needed = (
            sorted(names_in(build.driver.unit.lines).needed) if build.driver else [label] if label else []
        )
        builds[build] = (*builds.get(build, ()), *needed, *calls)
    return builds


def _assignment(
    document: Document,
    file: AssignmentFile,
    parts: tuple[MipsPart, ...],
    setting: Setting,
    reference: Reference | None,
    bundle: Bundle | None = None,
) -> MipsAssignment:
    rule_costs = {rule.id: rule.cost for rule in file.rules}
    common = common_assignment(document, file, "mips", parts, file.costs.by_kind(), rule_costs)
    common = replace(common, reference=reference, bundle=bundle, suspects=file.suspects)
    builds = _builds([(part.build, part.label, part.calls) for part in parts])
    return MipsAssignment(
        **vars(common),
        setting=setting,
        builds=builds,
        suite=cast("tuple[MipsPart, ...]", common.parts),
        evidence=_evidence(document, file, common.cases),
        checkers=checkers_of(reference),
    )


def _evidence(document: Document, file: AssignmentFile, cases: Sequence[Case]) -> dict[str, list[str]]:
    """By case, the criteria that name it. A bundle may lack some of the cases."""
    public = [case.id for case in cases if not case.hidden]
    evidence: dict[str, list[str]] = {}
    for index, criterion in enumerate(file.rubric):
        for name in criterion.evidence:
            if name not in public and not file.bundle:
                message = f"evidence is a case that is not hidden, and there is no such case '{name}'"
                raise document.error(["rubric", index, "evidence"], f"{message}. {suggest(name, public)}")
            evidence.setdefault(name, []).append(criterion.id)
    return evidence


def checkers_of(reference: Reference | None) -> dict[str, PictureChecker]:
    """Its CHECKERS by name, if it has any."""
    checkers = getattr(reference.module, "CHECKERS", ()) if reference else ()
    if not isinstance(checkers, list | tuple) or not all(map(inspect.isfunction, checkers)):
        assert reference
        raise AssignmentError(f"{reference.folder / '__init__.py'}: CHECKERS must be a list of functions")
    return {checker.__name__: checker for checker in checkers}


def functions_of(reference: Reference, memory: MemoryMap) -> dict[str, Function]:
    """Its FUNCTIONS by name, once each is known to fit the calling convention."""
    functions, source = getattr(reference.module, "FUNCTIONS", None), reference.folder / "__init__.py"
    if functions is None and checkers_of(reference):
        return {}
    if not isinstance(functions, list | tuple) or not all(isinstance(item, Function) for item in functions):
        raise AssignmentError(f"{source} must define FUNCTIONS, a list of grader.layout.Function")
    for function in functions:
        signature = signature_of(function)
        problems = (
            why_not_callable(signature, len(function.returns)),
            *(why_no_room(*named, memory) for named in signature.variables.items()),
        )
        if problem := next(filter(None, problems), None):
            raise AssignmentError(f"{source}: {problem}")
    return {function.name: function for function in functions}


def reference_of(document: Document, file: AssignmentFile) -> Reference:
    """Import the reference with the assignment's parameters, once each is within its bounds."""
    assert file.reference
    for name, parameter in file.parameters.items():
        if problem := parameter.problem_with(parameter.value):
            raise document.error(["parameters", name, "value"], f"{name} {problem}")
    values = {name: parameter.value for name, parameter in file.parameters.items()}
    return reference_named(document, file.reference, values)


def _from_bundle(document: Document, file: AssignmentFile, provided: Mapping[str, bytes]) -> MipsAssignment:
    """Its parts were checked when it was made, and its cases carry their expected values."""
    from grader.mips.suite.frozen import FrozenCases

    frozen = FrozenCases(document.path.parent)
    reference = reference_of(document, file) if frozen.has_reference else None
    functions = functions_of(reference, file.all_settings.memory_map) if reference else {}
    parts = []
    for index, section in enumerate(file.parts):
        driver = read_driver(document, file, index, provided) if section.driver else None
        plan = Planner(document, file, index, functions, Layouts()).plan(driver, frozen.signature(section.id))
        cases = frozen.cases(section.id, plan.signature, checkers_of(reference))
        parts.append(part_of(plan, cases, document.path, reference_oracle(plan)))
    setting = _setting(document, file, provided, [part.label for part in parts])
    return _assignment(document, file, tuple(parts), setting, reference, frozen.bundle)
