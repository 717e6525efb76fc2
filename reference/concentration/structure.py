"""What the source shows about the five functions and the game loop."""

import re

from grader.c import CannotTell, Program, Wrong

from .roles import (
    IN_THE_LOOP,
    PRINTS,
    READS,
    Role,
    candidates,
    fault_of,
    function_for,
    game_loop,
    prints_before_it_reads,
    role_names,
)


def is_called(program: Program, role: Role) -> None:
    """By main, directly or not."""
    function = function_for(program.source, role)
    if function.name not in program.source.reach(["main"]):
        raise fault_of(program.source, role, "must be called, but never is")


def reads_input(program: Program) -> None:
    """AcceptInput does, or a helper of its."""
    is_called(program, "AcceptInput")
    if program.source.reach(function_for(program.source, "AcceptInput").uses).isdisjoint(READS):
        raise fault_of(program.source, "AcceptInput", "must read the numbers, but never does")


def has_game_loop(program: Program) -> None:
    """Whether or not it ends."""
    game_loop(program.source)


def loop_calls(program: Program, at_least: int) -> None:
    """So many of a turn's three functions are called by the loop, and not by one another."""
    source, loop = program.source, game_loop(program.source)
    called, absent, doubts = source.reach(loop.uses, without=role_names(source)), [], []
    for role in IN_THE_LOOP:
        try:
            absent += [] if function_for(source, role).name in called else [role]
        except CannotTell as doubt:
            doubts.append(doubt)
        except Wrong:
            absent.append(role)
    if len(IN_THE_LOOP) - len(absent) < at_least:
        faults = [
            fault_of(source, role, "is not called by the loop") for role in absent if candidates(source, role)
        ]
        sure = Wrong(f"the game loop itself must call {' and '.join(absent)}", loop.at)
        raise next((fault for fault in faults if isinstance(fault, CannotTell)), sure)
    if len(IN_THE_LOOP) - len(absent) - len(doubts) < at_least:
        raise doubts[0]


def prompts(program: Program) -> None:
    """AcceptInput prints something before it first reads."""
    reads_input(program)
    function = function_for(program.source, "AcceptInput")
    if not prints_before_it_reads(program.source, function):
        raise CannotTell(f"{function.name} prints no prompt before it reads, but another may", function.at)


def update_takes_the_numbers(program: Program) -> None:
    """As parameters, and not through globals."""
    is_called(program, "UpdateWorld")
    if not function_for(program.source, "UpdateWorld").has_parameters:
        raise fault_of(program.source, "UpdateWorld", "must be passed the numbers, but has no parameters")


def update_is_silent(program: Program) -> None:
    """It only calculates."""
    is_called(program, "UpdateWorld")
    function = function_for(program.source, "UpdateWorld")
    reached = program.source.reach(function.uses)
    if printers := sorted(reached & PRINTS):
        if any(re.search("debug|verbose|trace", name, re.IGNORECASE) for name in reached):
            raise CannotTell(f"{function.name} reaches {printers[0]}, but perhaps only to debug", function.at)
        raise fault_of(program.source, "UpdateWorld", f"must not print, but reaches {printers[0]}")


def main_returns(program: Program) -> None:
    """With an exit value."""
    for main in program.source.named("main"):
        if main.returns == "void":
            raise Wrong("main must return an exit value, such as 0", main.at)
        if not main.returns_a_value and "exit" not in main.uses:
            raise CannotTell("main has no return statement, though since C99 it then returns 0", main.at)
        return
    raise Wrong("there is no function main")
