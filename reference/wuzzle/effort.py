"""Tells an attempt, which the hand-out's scale calls at least Poor, from no effort."""

import re

from grader.c import Function, Program, Wrong

from .declarations import function_named, head_and_body, parameters

_PRINTS = {"printf", "fprintf", "puts"}


def attempt_at(program: Program, name: str) -> Function:
    """Declarations, a message and the starter's return value are no effort."""
    if not (function := function_named(program.source, name)):
        program.call("", [name])  # it says that the function is absent, or which may be meant
        raise Wrong(f"there is no function {name}")
    calls = {used for used in function.uses if not used.isupper()} - _PRINTS - {"stderr"}
    if not (calls or function.loops or function.fields):
        raise Wrong(f"{function.name} is not begun", function.at)
    return function


def is_attempted(program: Program, function: str) -> None:
    """It needs no run, so work that crashes or does not compile passes too."""
    attempt_at(program, function)


def looks_at_its_arguments(program: Program) -> None:
    """An attempt at requirement 1."""
    for main in program.source.named("main"):
        words = re.findall(r"\w+", head_and_body(program.source, main)[1])
        if any(parameter.name in words for parameter in parameters(program.source, main)):
            return
    raise Wrong("main never looks at its arguments")
