"""The findings that only a whole part can show."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.assignment.model import Part
from grader.mips.job import Unit
from grader.mips.tokens import defined_labels
from grader.results.model import CONVENTIONS, CaseResult, Finding, Kind
from grader.support.text import one_line


def missing_function(name: str, unit: Unit, functions: Collection[str]) -> Finding:
    own_labels = {label.lower(): label for label in sorted(defined_labels(unit.lines) - set(functions))}
    near = difflib.get_close_matches(name.lower(), own_labels, n=1, cutoff=0.85)
    advice = f". Is {own_labels[near[0]]} meant to be it?" if near else ""
    return Finding(Kind.MISSING_FUNCTION, one_line(f"there is no label {name} in the .text segment{advice}"))


def withhold_idle_passes(part: Part, results: Sequence[CaseResult]) -> list[CaseResult]:
    """A case whose answer is "nothing changes" counts only once the function has got another case right."""
    pairs = list(zip(part.cases, results, strict=True))
    if not part.is_whole or any(result.passed and not case.is_idle for case, result in pairs):
        return list(results)
    message = (
        "nothing had to change here. That counts once the function passes a case in which something must"
    )
    return [
        replace(result, passed=False, findings=(Finding(Kind.MEMORY, message), *result.findings))
        if result.passed
        else result
        for result in results
    ]


def first_conventions(results: Sequence[CaseResult], hidden: Collection[str]) -> list[Finding]:
    """The first sight of each broken convention, in a public case if one shows it."""
    first: dict[Kind, Finding] = {}
    for result in sorted(results, key=lambda result: (result.id in hidden, not result.is_traced)):
        for finding in result.findings:
            if finding.kind in CONVENTIONS and finding.kind not in first:
                first[finding.kind] = replace(finding, case=result.id)
    return list(first.values())


def part_findings(part: Part, results: Sequence[CaseResult]) -> list[Finding]:
    """Each broken convention, and any missing call."""
    findings = first_conventions(results, {case.id for case in part.cases if case.hidden})
    # With no case right, the call may lie just beyond the fault.
    if part.is_whole and any(result.passed for result in results):
        findings += [
            Finding(Kind.REQUIRED_CALL, f"{part.id} must call {name}, but no case ever reached it")
            for name in part.calls
            if not any(name in result.calls for result in results)
        ]
    return findings
