"""Judges a whole program by what it prints, and how it ends."""

from grader.assignment.reference import describe_failure
from grader.layout.program import command_words
from grader.layout.raw import as_text, as_word
from grader.mips.job import Dump, Ending, Limits
from grader.mips.judge.verdict import Verdict, Wrong, verdict_on, wrong_ending
from grader.mips.suite.model import MipsCase
from grader.results.drawing import draw_text
from grader.results.finder import Finder
from grader.results.model import Kind
from grader.support.errors import AssignmentError
from grader.support.output import output_fault
from grader.support.words import signed


def judge_program(case: MipsCase, dump: Dump, limits: Limits, finding: Finder) -> Verdict:
    """Only a program that ends by itself has its output and exit code compared."""
    output, code = dump.stdout.decode(errors="backslashreplace"), case.returns["exit_code"]
    wrong = []
    if dump.ending not in (Ending.EXITED, Ending.RAN_OFF_END):
        wrong.append(wrong_ending(dump, limits, finding))
    else:
        if fault := _fault_in(output, case):
            wrong.append(Wrong(fault, finding(Kind.WRONG_OUTPUT, fault)))
        if code not in (None, dump.exit_code):
            fault = f"expected the exit code {signed(as_word(code))}, not {signed(dump.exit_code)}"
            wrong.append(Wrong(fault, finding(Kind.RETURN_VALUE, fault, dump.location)))
    return verdict_on(case.id, dump, wrong, {"output": draw_text(output)} if wrong else {})


def _fault_in(output: str, case: MipsCase) -> str | None:
    comparison, expected = case.signature.comparison, as_text(case.returns["output"])
    if callable(comparison):
        stdin, arguments = as_text(case.given["stdin"]), command_words(case.given["arguments"])
        try:
            verdict = comparison(stdin, arguments, output)
        except Exception as error:
            raise AssignmentError(f"the checker failed on {case.id}: {describe_failure(error)}") from None
        if not isinstance(verdict, str | None):  # True and False could each be read either way
            raise AssignmentError(f"a checker returns what is wrong, or None, and not {verdict!r}")
        return verdict
    assert comparison
    return output_fault(comparison, expected, output, "the output")
