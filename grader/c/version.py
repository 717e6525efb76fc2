"""What in a C assignment decides a verdict."""

from grader.assignment.first_version import Spelled, first_conditions, first_version
from grader.assignment.version import Fingerprint
from grader.c.model import CAssignment, CCase
from grader.c.schema import RuleSection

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
            rule.id: rule.model_dump(exclude=_WORDING, exclude_defaults=True) for rule in settings.rules
        },
        "evidence": {criterion: names for criterion, names in settings.evidence.items() if names},
        "parts": {
            part.id: {case.id: [case.check.name, case.check.written, case.weight] for case in part.cases}
            for part in assignment.parts
        },
    }
    if settings.provided:
        verdicts["provided"] = settings.provided
    # The order decides which case or rule a finding names first.
    order = [case.id for case in assignment.cases]
    rules = [(rule.id, rule.says) for rule in settings.rules]
    return Fingerprint(verdicts, wording=[order, rules, list(settings.evidence)])


def first_version_of(assignment: CAssignment) -> str:
    """The first release hashed its own classes as Python shows them. Stored results fix this spelling."""
    settings = assignment.settings
    spelled = Spelled(
        "Settings",
        flags=settings.flags,
        libraries=settings.libraries,
        seconds=settings.seconds,
        output_bytes=settings.output_bytes,
        rules=tuple(map(_first_rule, settings.rules)),
        evidence=settings.evidence,
    )
    parts = [(part.id, (), [_first_case(case) for case in part.cases]) for part in assignment.parts]
    return first_version(assignment, spelled, first_conditions(), (), parts)


def _first_rule(rule: RuleSection) -> Spelled:
    return Spelled("RuleSection", **{key: getattr(rule, key) for key in _FIRST_RULE_KEYS})


def _first_case(case: CCase) -> tuple[object, ...]:
    return case.id, {}, {}, {}, Spelled("Check", name=case.check.name, given=case.check.given), case.weight
