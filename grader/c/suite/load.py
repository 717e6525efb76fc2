"""Loads a C assignment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.assignment.load import common_assignment, reference_named, refuse_repeats, staff_path
from grader.assignment.model import Bundle
from grader.assignment.provided import read_provided
from grader.assignment.samples import new_id
from grader.c.checks.base import Answer, Refusal
from grader.c.evidence import EVIDENCE
from grader.c.settings import Settings
from grader.c.suite.answers import Model, parts_for_model, read_saved
from grader.c.suite.model import CAssignment, CCase, CPart
from grader.c.suite.parts import PartReader, WrittenPart
from grader.c.suite.schema import CAssignmentFile
from grader.results.scoring import USUAL_COSTS
from grader.support.document import Document
from grader.support.errors import suggest
from grader.support.schema import validate
from grader.support.text import decode_text


def load_c(document: Document) -> CAssignment:
    """Read its cases, import its reference and ask its model. Raises AssignmentError with a line."""
    file = validate(document, CAssignmentFile)
    refuse_repeats(document, "parts", [part.id for part in file.parts])
    refuse_repeats(document, "rules", [rule.id for rule in file.rules])
    _check_flags(document, file)
    reference = reference_named(document, file.reference, {}) if file.reference else None
    module = reference and reference.module
    checks = {check.__name__: check for check in getattr(module, "CHECKS", ())}
    witnesses = {witness.__name__: witness for witness in (*EVIDENCE, *getattr(module, "EVIDENCE", ()))}
    _check_rules(document, file)
    _check_evidence(document, file, witnesses)
    settings = Settings(
        tuple(file.flags),
        tuple(file.libraries),
        file.limits.seconds,
        file.limits.output_bytes,
        _provided(document, file),
        tuple(file.submission),
        _product(document, file),
    )

    reader = PartReader(document, file, checks)
    written = [reader.read(index) for index in range(len(file.parts))]
    ids = _written_ids(written)
    answers = _answers(document, file, settings, written)
    parts = tuple(_part(part, answers, ids) for part in written)
    common = common_assignment(
        document, file, "c", parts, USUAL_COSTS, {rule.id: rule.cost for rule in file.rules}
    )
    bundle = Bundle(file.bundle.revision, file.bundle.hidden) if file.bundle else None
    return CAssignment(
        **vars(replace(common, reference=reference, bundle=bundle)),
        settings=settings,
        declare=file.declare,
        rules=tuple(file.rules),
        evidence={criterion.id: criterion.evidence for criterion in file.rubric},
        witnesses=witnesses,
    )


def _product(document: Document, file: CAssignmentFile) -> str | None:
    if file.make.lower() in ("false", "no"):
        return None
    if file.make.lower() in ("true", "yes"):
        return ""
    if not re.fullmatch(r"\w[\w.-]*", file.make, re.ASCII):
        raise document.error(["make"], "make: expected `true`, or a program's name without its folder")
    return file.make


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


def _written_ids(parts: Sequence[WrittenPart]) -> set[str]:
    ids: set[str] = set()
    for draft in (draft for part in parts for draft in part.drafts):
        if draft.section.id in ids:
            raise draft.error(f"another case has the id '{draft.section.id}'. Rename one")
        ids.add(draft.section.id)
    return ids


def _answers(
    document: Document, file: CAssignmentFile, settings: Settings, parts: Sequence[WrittenPart]
) -> dict[str, Answer]:
    folder = document.path.parent
    if file.expected:
        return read_saved(folder / file.expected)
    if (path := staff_path(folder, file.model)) and (asking := parts_for_model(parts)):
        return Model(document, path, settings).answers(asking, file.declare)
    return {}


def _part(part: WrittenPart, answers: Mapping[str, Answer], ids: set[str]) -> CPart:
    section = part.section
    return CPart(
        id=section.id,
        points=Fraction(str(section.points)),
        cases=tuple(_cases(part, answers, ids)),
        file=part.file,
        section=section,
        driver_files=part.driver_files,
    )


def _cases(part: WrittenPart, answers: Mapping[str, Answer], ids: set[str]) -> Iterator[CCase]:
    """Each test of a driver gets an id from its name, which is added to the `ids`."""
    for draft in part.drafts:
        section = draft.section
        answer = answers.get(section.id, {})
        try:
            checks = draft.question.checks(answer)
        except Refusal as refusal:
            raise draft.error(str(refusal)) from None
        prefix = f"{section.id}-" if len(part.drafts) > 1 else ""
        for check, name, about in checks:
            yield CCase(
                id=new_id(prefix + name, ids) if name else section.id,
                part=part.section.id,
                about=about or section.about,
                hidden=section.hidden or part.section.hidden,
                weight=section.weight,
                check=check,
                draft=draft,
                answer=answer,
            )
