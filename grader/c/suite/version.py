"""What in a C assignment decides a verdict."""

from collections.abc import Mapping

from grader.assignment.first_version import Spelled, first_conditions, first_version
from grader.assignment.version import Fingerprint
from grader.c.suite.model import CAssignment, CCase, settings_of
from grader.c.suite.schema import RuleSection

_WORDING = {"says", "cost"}
_FIRST_RULE_KEYS = (
    *("id", "says", "cost", "no_warnings", "no_goto", "no_globals", "no_dos_line_ends", "longest_line"),
    *("banned_calls", "required_files", "required_functions", "required_calls", "forbidden_calls"),
)


def fingerprint_of(assignment: CAssignment) -> Fingerprint:
    """Each value is named here, so that a new field of a class changes no version by itself."""
    settings = assignment.settings
    verdicts: dict[str, object] = {
        "flags": settings.flags,
        "libraries": settings.libraries,
        "seconds": settings.seconds,
        "output_bytes": settings.output_bytes,
        "rules": {
            rule.id: rule.model_dump(exclude=_WORDING, exclude_defaults=True) for rule in assignment.rules
        },
        "evidence": {criterion: names for criterion, names in assignment.evidence.items() if names},
        "parts": {
            part.id: {
                case.id: [case.draft.section.check, case.draft.section.given, case.weight]
                for case in part.cases
            }
            for part in assignment.parts
        },
    }
    # The order decides which case or rule a finding names first.
    order = [case.id for case in assignment.cases]
    rules = [(rule.id, rule.says) for rule in assignment.rules]
    return Fingerprint(
        verdicts | later_settings(assignment), wording=[order, rules, list(assignment.evidence)]
    )


def later_settings(assignment: CAssignment) -> dict[str, object]:
    """Those that the first release lacked, where they are used."""
    settings, parts = assignment.settings, assignment.parts
    drafts = {case.draft: case.answer for part in parts for case in part.cases}
    later = {
        "provided": settings.provided,
        "declare": assignment.declare,
        "files": not settings.is_one_project and [settings.submission, settings.make],
        "keys": _used({part.id: settings_of(part.section, part.driver_files) for part in parts}),
        "expect": _used({draft.section.id: draft.section.expect for draft in drafts}),
        "data": _used({draft.section.id: draft.contents for draft in drafts}),
        "answers": _used({draft.section.id: answer for draft, answer in drafts.items()}),
    }
    return _used(later)


def _used(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}


def first_version_of(assignment: CAssignment) -> str:
    """The first release hashed its own classes as Python shows them. Stored results fix this spelling."""
    settings = assignment.settings
    spelled = Spelled(
        "Settings",
        flags=settings.flags,
        libraries=settings.libraries,
        seconds=settings.seconds,
        output_bytes=settings.output_bytes,
        rules=tuple(map(_first_rule, assignment.rules)),
        evidence=assignment.evidence,
    )
    parts = [(part.id, (), [_first_case(case) for case in part.cases]) for part in assignment.parts]
    return first_version(assignment, spelled, first_conditions(), (), parts)


def _first_rule(rule: RuleSection) -> Spelled:
    return Spelled("RuleSection", **{key: getattr(rule, key) for key in _FIRST_RULE_KEYS})


def _first_case(case: CCase) -> tuple[object, ...]:
    check = Spelled("Check", name=case.draft.section.check, given=case.draft.converted)
    return case.id, {}, {}, {}, check, case.weight
