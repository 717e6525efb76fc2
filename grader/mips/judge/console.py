"""Judges what a run printed, and how a program ended."""

from collections.abc import Iterator

from grader.layout.program import command_words
from grader.layout.raw import as_text, as_word
from grader.mips.conversation import Conversation
from grader.mips.job import Dump, Ending
from grader.mips.judge.checkers import ask_checker
from grader.mips.judge.verdict import Wrong
from grader.mips.suite.model import MipsCase
from grader.results.drawing import Drawing, draw_text
from grader.results.finder import Finder
from grader.results.model import Kind
from grader.support.output import output_fault
from grader.support.words import signed


def wrong_output(case: MipsCase, dump: Dump, finding: Finder) -> Iterator[Wrong]:
    """For a run that ended by itself, or may run on. It is wrong too if it cut its driver short."""
    if case.must_run_on and dump.ending is not Ending.STOPPED:
        fact = f"the program ended here, in frame {dump.frames + 1}, but it should still be running"
        yield Wrong(fact, finding(Kind.NO_RETURN, fact, dump.location))
        return
    left_driver = case.ends_in and (not dump.location or dump.location.file != case.ends_in)
    if left_driver:
        fact = "the program ended here, before its driver had finished"
        yield Wrong(fact, finding(Kind.NO_RETURN, f"{fact}. Return with jr $ra", dump.location))
        return
    if case.signature.comparison and (
        fault := _fault_in(Conversation(dump.stdout, case.stdin, dump.reads), case)
    ):
        yield Wrong(fault, finding(Kind.WRONG_OUTPUT, fault))
    elif dump.landmarks < case.landmarks:
        fact = "a call from the driver never returned to it, or was never made"
        yield Wrong(fact, finding(Kind.NO_RETURN, f"{fact}. Return with jr $ra"))
    if (code := case.returns.get("exit_code")) not in (None, dump.exit_code):
        fault = f"expected the exit code {signed(as_word(code))}, not {signed(dump.exit_code)}"
        yield Wrong(fault, finding(Kind.RETURN_VALUE, fault, dump.location))


def what_was_printed(case: MipsCase, dump: Dump) -> dict[str, Drawing]:
    """A transcript, which stands beside the expected output if that is one too."""
    heard, name = Conversation(dump.stdout, case.stdin, dump.reads), case.signature.output_name
    is_silent = not heard.output and not case.returns.get(name)
    if case.script and (is_silent or case.signature.comparison == "ignore"):  # most games only draw
        return {}
    if case.reads or not dump.reads:
        return {name: case.as_output(heard.drawing())}
    return {name: case.as_output(draw_text(heard.output)), "transcript": heard.drawing()}


def _fault_in(heard: Conversation, case: MipsCase) -> str | None:
    comparison, expected = case.signature.comparison, case.conversation
    if callable(comparison):
        stdin, arguments = as_text(case.given["stdin"]), command_words(case.given["arguments"])
        return ask_checker(case, comparison, stdin, arguments, heard.output)
    assert comparison
    return output_fault(
        comparison, expected.output, heard.output, "the output", expected.pauses, heard.pauses
    )
