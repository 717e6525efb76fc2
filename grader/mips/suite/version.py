"""What in a MIPS assignment decides a verdict."""

from grader.assignment.first_version import Spelled, first_conditions, first_version
from grader.assignment.version import VERSION_DIGITS, Fingerprint
from grader.layout.saving import Saver
from grader.mips.job import Unit
from grader.mips.suite.model import Ban, MipsAssignment, MipsPart, SourceRule
from grader.support.digests import literal_digest

_BANS = ("directives", "registers", "base_registers", "instructions", "pseudo_instructions", "syscalls")


def fingerprint_of(assignment: MipsAssignment) -> Fingerprint:
    """Each value is named here, so that a new field of a class changes no version by itself."""
    conditions = assignment.conditions
    verdicts: dict[str, object] = {
        "instructions": conditions.limits.instructions,
        "output_bytes": conditions.limits.output_bytes,
        "heap_is_garbage": conditions.heap_is_garbage,
        "preserved_registers": sorted(conditions.preserved_registers),
        "rules": {
            rule.id: {"labels": sorted(rule.labels), **_bans(rule)} for rule in assignment.setting.rules
        },
        "parts": {
            part.id: {
                "calls": sorted(part.calls),
                "cases": {case.id: [case.given, case.returns, case.leaves] for case in part.cases},
            }
            for part in assignment.parts
        },
    }
    verdicts |= _later_settings(assignment)
    # The order decides which case or rule a finding names first.
    order = [case.id for case in assignment.cases]
    says = [(rule.id, rule.says) for rule in assignment.setting.rules]
    return Fingerprint(verdicts, wording=[order, says, *assignment.evidence.items()])


def _later_settings(assignment: MipsAssignment) -> dict[str, object]:
    """What the first release could not say, where the assignment says it."""
    parts = assignment.parts
    settings: dict[str, object] = {
        "settings": assignment.conditions.settings.changed,
        "weights": {case.id: case.weight for case in assignment.cases if case.weight != 1},
        "may_change": {part.id: sorted(part.changes.free) for part in parts if part.changes.free},
        "files": {part.id: part.build.files for part in parts if len(assignment.files) > 1},
        "provided": {name: _lines(data) for name, data in assignment.setting.provided.items()},
        "drivers": {
            part.id: [driver.unit.lines, driver.replaces] for part in parts if (driver := part.build.driver)
        },
        "libraries": {
            part.id: [text.splitlines() for _, text in driver.libraries]
            for part in parts
            if (driver := part.build.driver) and driver.libraries
        },
        "games": _games(assignment),
        "calls": {part.id: _how_called(part) for part in parts if _has_keys_of_its_own(part)},
    }
    return {name: value for name, value in settings.items() if value}


def _games(assignment: MipsAssignment) -> dict[str, object]:
    limit = assignment.conditions.is_limit_stated
    return {
        case.id: [
            case.script,
            limit,
            case.may_run_on,
            case.must_run_on,
            case.checker and case.checker.__name__,
        ]
        for part in assignment.parts
        for case in part.cases
        if case.script or case.checker
    }


def _lines(data: bytes) -> list[str]:
    return [line.hex() for line in data.splitlines()]


def _has_keys_of_its_own(part: MipsPart) -> bool:
    """Otherwise its reference says how it is called, and is in the version already."""
    return part.oracle is not None and not part.oracle.is_as_in_reference


def _how_called(part: MipsPart) -> object:
    signature = part.cases[0].signature
    comparison = signature.comparison if isinstance(signature.comparison, str) else None
    layouts = Saver(()).save({"arguments": signature.arguments, "results": signature.results})
    runs = [
        [case.blanks, case.watched, case.borrows, case.reads, case.landmarks, case.ends_in]
        for case in part.cases
    ]
    return [signature.label, signature.homes, signature.may_return, comparison, layouts, runs]


def _bans(rule: SourceRule) -> dict[str, object]:
    bans: dict[str, Ban] = {name: getattr(rule, name) for name in _BANS}
    return {
        name: [sorted(ban.listed), None if ban.only is None else sorted(ban.only)]
        for name, ban in bans.items()
    }


def first_version_of(assignment: MipsAssignment) -> str | None:
    """The first release hashed its own classes as Python shows them. Stored results fix this spelling.

    None if the assignment says something that it could not say then.
    """
    if _later_settings(assignment):
        return None
    conditions, limits = assignment.conditions, assignment.conditions.limits
    rules = []
    for rule in assignment.setting.rules:
        bans = {name: _first_ban(getattr(rule, name)) for name in _BANS}
        rules.append(
            Spelled("SourceRule", id=rule.id, directives=bans.pop("directives"), labels=rule.labels, **bans)
        )
    parts = [
        (
            part.id,
            part.calls,
            [(case.id, case.given, case.returns, case.leaves, None, case.weight) for case in part.cases],
        )
        for part in assignment.parts
    ]
    spelled = first_conditions(
        limits.instructions, limits.output_bytes, conditions.heap_is_garbage, conditions.preserved_registers
    )
    return first_version(assignment, None, spelled, tuple(rules), parts)


def _first_ban(ban: Ban) -> list[object]:
    return [names and sorted(names) for names in (ban.listed, ban.only)]


def unit_version(unit: Unit) -> str:
    """Results store this for a model solution whose helpers were used."""
    return literal_digest(unit.lines)[:VERSION_DIGITS]
