"""The findings that only a whole part can show."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.mips.assembler.assemble import Code
from grader.mips.flow import reachable
from grader.mips.names import defined_labels
from grader.mips.suite.model import MipsPart
from grader.results.model import CaseResult, Finding, Kind
from grader.support.text import one_line


def missing_function(name: str, lines: Sequence[str], functions: Collection[str]) -> Finding:
    """It suggests one of the student's own labels, if that is spelled almost the same."""
    own_labels = {label.lower(): label for label in sorted(defined_labels(lines) - set(functions))}
    near = difflib.get_close_matches(name.lower(), own_labels, n=1, cutoff=0.85)
    advice = f". Is {own_labels[near[0]]} meant to be it?" if near else ""
    return Finding(Kind.MISSING_FUNCTION, one_line(f"there is no label {name} in the .text segment{advice}"))


def withhold_idle_passes(part: MipsPart, results: Sequence[CaseResult]) -> list[CaseResult]:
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


def missing_calls(part: MipsPart, results: Sequence[CaseResult], code: Code) -> list[Finding]:
    """One for each function that the part must call, unless a failure may have kept it from doing so."""
    if not part.is_whole or not any(result.passed for result in results):
        return []
    unreached = [name for name in part.calls if not any(name in result.calls for result in results)]
    if unreached and not all(result.passed for result in results):
        unreached = [name for name in unreached if not _may_call(code, part.label, name)]
    return [
        Finding(Kind.REQUIRED_CALL, f"{part.id} must call {name}, but no case ever reached it")
        for name in unreached
    ]


def _may_call(code: Code, caller: str | None, name: str) -> bool:
    """By its source. Without the code, it has the benefit of the doubt."""
    if not code.instructions:
        return True
    start = code.functions.get(caller, code.start) if caller else code.start
    end = min((entry for entry in code.entries if entry > start), default=max(code.instructions) + 4)
    return code.functions.get(name) in reachable(code, (at for at in code.instructions if start <= at < end))
