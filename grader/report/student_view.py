"""The one filter between results and anything that a student may see."""

from collections.abc import Iterable
from dataclasses import replace

from grader.results.model import NOT_RUN, CaseInfo, CaseResult, Finding, PartResult, Results, SubmissionResult

_WITHHELD = "found in a hidden case, whose details are not shown"


def hidden_aliases(part: str, case_ids: Iterable[str]) -> dict[str, str]:
    """By its real id, what students know each of a part's hidden cases as. The order gives the numbers."""
    return {case_id: f"{part}-hidden-{number}" for number, case_id in enumerate(case_ids, start=1)}


def student_view(results: Results) -> Results:
    """Hidden cases still count, but lose their names, their values and whatever the run made of them."""
    aliases: dict[str, str] = {}
    for part in results.parts:
        aliases |= hidden_aliases(
            part, [name for name, info in results.cases.items() if info.hidden and info.part == part]
        )
    return replace(
        results,
        submissions=tuple(_submission(submission, aliases) for submission in results.submissions),
        cases={aliases.get(case_id, case_id): _info(info) for case_id, info in results.cases.items()},
        scheme=None,
        ignored=(),
        files=(),
        notices=(),
        starter={},
    )


def _info(info: CaseInfo) -> CaseInfo:
    if not info.hidden:
        return info
    return CaseInfo(info.part, True, ruling=info.ruling, ruling_reason=info.ruling_reason)


def _submission(submission: SubmissionResult, aliases: dict[str, str]) -> SubmissionResult:
    parts = tuple(_part(part, aliases) for part in submission.parts) if aliases else submission.parts
    return replace(submission, parts=parts, findings=_findings(submission.findings, aliases), holds=())


def _part(part: PartResult, aliases: dict[str, str]) -> PartResult:
    return replace(
        part,
        findings=_findings(part.findings, aliases),
        cases=_cases(part.cases, aliases),
        set_aside=_cases(part.set_aside, aliases),
    )


def _findings(findings: Iterable[Finding], aliases: dict[str, str]) -> tuple[Finding, ...]:
    shown = (
        Finding(found.kind, _WITHHELD, case=aliases[found.case], rule=found.rule)
        if found.case in aliases
        else found
        for found in findings
    )
    return tuple(dict.fromkeys(shown))


def _cases(cases: Iterable[CaseResult], aliases: dict[str, str]) -> tuple[CaseResult, ...]:
    return tuple(
        CaseResult(
            aliases[case.id],
            case.passed,
            findings=_kinds_only(case.findings),
            used_model_helpers=case.used_model_helpers,
            weight=case.weight,
        )
        if case.id in aliases
        else case
        for case in cases
    )


def _kinds_only(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    bare = (finding if finding.kind in NOT_RUN else Finding(finding.kind, _WITHHELD) for finding in findings)
    return tuple(dict.fromkeys(bare))
