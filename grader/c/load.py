"""Loads a C assignment."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from grader.assignment.load import case_file, common_assignment, reference_named, refuse_repeats
from grader.assignment.model import Bundle
from grader.assignment.provided import read_provided
from grader.c.checks import require_sound, runs
from grader.c.evidence import EVIDENCE
from grader.c.model import CAssignment, CCase, Check, CPart, Settings
from grader.c.schema import CaseSection, CAssignmentFile, CCaseFile
from grader.results.scoring import USUAL_COSTS
from grader.support.document import Document, KeyPath
from grader.support.errors import suggest
from grader.support.schema import validate
from grader.support.text import decode_text


def load_c(document: Document) -> CAssignment:
    """Read its cases and import its reference too. Raises AssignmentError with a file and a line."""
    file = validate(document, CAssignmentFile)
    refuse_repeats(document, "parts", [part.id for part in file.parts])
    refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    if len(file.submission) > 1:
        raise document.error(["submission"], "name only the file with main. The others are found by it")
    _check_flags(document, file)
    reference = reference_named(document, file.reference, {}) if file.reference else None
    module = reference and reference.module
    checks = {check.__name__: check for check in (runs, *getattr(module, "CHECKS", ()))}
    witnesses = {witness.__name__: witness for witness in (*EVIDENCE, *getattr(module, "EVIDENCE", ()))}
    _check_rules(document, file)
    _check_evidence(document, file, witnesses)
    settings = Settings(
        tuple(file.flags),
        tuple(file.libraries),
        file.limits.seconds,
        file.limits.output_bytes,
        tuple(file.rules),
        {criterion.id: criterion.evidence for criterion in file.rubric},
        witnesses,
        _provided(document, file),
    )
    rule_costs = {rule.id: rule.cost for rule in file.rules}
    parts = tuple(_parts(document, file, checks))
    common = common_assignment(document, file, "c", parts, USUAL_COSTS, rule_costs)
    bundle = Bundle(file.bundle.revision, file.bundle.hidden) if file.bundle else None
    return CAssignment(**vars(replace(common, reference=reference, bundle=bundle)), settings=settings)


def _provided(document: Document, file: CAssignmentFile) -> dict[str, str]:
    files = read_provided(document, file)
    for index, name in enumerate(files):
        if not name.endswith((".c", ".h")):
            raise document.error(
                ["provided", index], "only .c and .h files can be provided. See a case's `files`"
            )
    return {name: decode_text(data) for name, data in files.items()}


def _check_flags(document: Document, file: CAssignmentFile) -> None:
    """Or gcc's complaint would be charged to every student."""
    for key, example in (("flags", "-Wall"), ("libraries", "-lm")):
        for index, word in enumerate(getattr(file, key)):
            if not word.startswith("-") or " " in word:
                raise document.error(
                    [key, index], f"{key}: expected one option, such as {example}, not '{word}'"
                )
            if word in ("-c", "-S", "-E") or word.startswith(("-o", "-fsanitize")):
                message = (
                    "the grader names the output itself, and adds the sanitizers to cases that check memory"
                )
                raise document.error([key, index], f"remove {word}: {message}")


def _check_rules(document: Document, file: CAssignmentFile) -> None:
    for index, rule in enumerate(file.rules):
        if not any(value for name, value in rule if name not in ("id", "says", "cost")):
            raise document.error(
                ["rules", index], "this rule asks for nothing. Give it a key such as no_goto"
            )


def _check_evidence(document: Document, file: CAssignmentFile, witnesses: Iterable[str]) -> None:
    known = [*witnesses, *(rule.id for rule in file.rules)]
    for index, criterion in enumerate(file.rubric):
        for name in criterion.evidence:
            if name not in known:
                raise document.error(
                    ["rubric", index, "evidence"],
                    f"there is no evidence or rule '{name}'. {suggest(name, known)}",
                )


def _parts(
    document: Document, file: CAssignmentFile, checks: Mapping[str, Callable[..., None]]
) -> Iterator[CPart]:
    ids: set[str] = set()
    for index, part in enumerate(file.parts):
        cases, own = [], case_file(document, index, part.cases)
        for number, section in enumerate(validate(own, CCaseFile).cases):
            if section.id in ids:
                raise own.error(
                    ["cases", number, "id"], f"another case has the id '{section.id}'. Rename one"
                )
            ids.add(section.id)
            check = _check(own, ["cases", number], section, checks)
            cases.append(
                CCase(
                    id=section.id,
                    part=part.id,
                    about=section.about,
                    hidden=section.hidden,
                    weight=section.weight,
                    check=check,
                )
            )
        yield CPart(id=part.id, points=Fraction(str(part.points)), cases=tuple(cases), file=own.path)


def _check(
    document: Document, keys: KeyPath, section: CaseSection, checks: Mapping[str, Callable[..., None]]
) -> Check:
    if section.check not in checks:
        raise document.error(
            [*keys, "check"], f"there is no check '{section.check}'. {suggest(section.check, checks)}"
        )
    function = checks[section.check]
    parameters = dict(list(inspect.signature(function).parameters.items())[1:])
    hints, given = get_type_hints(function), dict[str, Any]()
    for name, written in section.given.items():
        if name not in parameters:
            raise document.error([*keys, "given", name], f"unknown key '{name}'. {suggest(name, parameters)}")
        try:
            given[name] = TypeAdapter(hints.get(name, Any)).validate_python(written)
        except ValidationError as error:
            said = error.errors()[0]["msg"].replace("Input should be", "expected")
            raise document.error([*keys, "given", name], f"{name}: {said}") from None
    for name, parameter in parameters.items():
        if name not in given and parameter.default is parameter.empty:
            raise document.error([*keys, "given"], f"'{section.id}' does not give '{name}'")
    try:
        if function is runs:
            require_sound(given)
    except ValueError as error:
        raise document.error([*keys, "given"], str(error)) from None
    return Check(section.check, function, given, section.given)
