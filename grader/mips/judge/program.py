"""Judges a whole program by what it prints, and how it ends."""

import re
from itertools import zip_longest

from grader.assignment.model import Case
from grader.assignment.reference import describe_failure
from grader.mips.job import Dump, Ending, Limits
from grader.mips.judge.endings import explain_ending
from grader.mips.machine import signed
from grader.mips.suite.signature import Comparison
from grader.results.drawing import draw_text
from grader.results.finder import Finder
from grader.results.model import CaseResult, Kind
from grader.support.errors import AssignmentError
from grader.support.text import first_difference, shorten

_WORD_SHOWN = 40


def judge_program(case: Case, dump: Dump, limits: Limits, finding: Finder) -> CaseResult:
    output, code, findings = dump.stdout.decode(errors="backslashreplace"), case.returns["exit_code"], []
    if dump.ending not in (Ending.EXITED, Ending.RAN_OFF_END):
        findings.append(finding(*explain_ending(dump, limits), dump.location))
    else:
        if fault := _fault_in(output, case):
            findings.append(finding(Kind.WRONG_OUTPUT, fault))
        if code not in (None, dump.exit_code):
            message = f"expected the exit code {signed(code)}, not {signed(dump.exit_code)}"
            findings.append(finding(Kind.RETURN_VALUE, message, dump.location))
    actual = {"output": draw_text(output)} if findings else {}
    return CaseResult(
        case.id, not findings, dump.instructions, tuple(findings), actual, tuple(sorted(dump.calls))
    )


def _fault_in(output: str, case: Case) -> str | None:
    comparison, expected = case.signature.comparison, case.returns["output"]
    if callable(comparison):
        try:
            verdict = comparison(case.given["stdin"], list(case.given["arguments"]), output)
        except Exception as error:
            raise AssignmentError(f"the checker failed on {case.id}: {describe_failure(error)}") from None
        if not isinstance(verdict, str | None):  # True and False could each be read either way
            raise AssignmentError(f"a checker returns what is wrong, or None, and not {verdict!r}")
        return verdict
    assert comparison
    return output_fault(comparison, expected, output, "the output")


def output_fault(comparison: Comparison, expected: str, output: str, name: str) -> str | None:
    if comparison == "pattern":
        return None if re.fullmatch(expected, output, re.DOTALL) else f"{name} does not fit the pattern"
    if comparison == "spacing":
        pairs = zip_longest(*(re.findall(r"\S+", text, re.ASCII) for text in (expected, output)))
        for number, words in enumerate(pairs, start=1):
            if words[0] != words[1]:
                wanted, found = (ascii(shorten(word, _WORD_SHOWN)) if word else "nothing" for word in words)
                return f"expected word {number} of {name} to be {wanted}, not {found}"
        return None
    return None if output == expected else f"in {name}, {first_difference(expected, output)}"
