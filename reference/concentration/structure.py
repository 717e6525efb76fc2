"""What the source shows about the five functions and the game loop."""

import re
from collections.abc import Iterator
from typing import Literal

from grader.c import CannotTell, Function, Loop, Program, Source, Wrong

Role = Literal["Initialization", "Teardown", "AcceptInput", "UpdateWorld", "DisplayWorld"]

READS = {"scanf", "fscanf", "fgets", "gets", "getchar", "getc", "fgetc", "getline", "read"}
PRINTS = {"printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "write"}
IN_THE_LOOP: tuple[Role, ...] = ("AcceptInput", "UpdateWorld", "DisplayWorld")
# The hand-outs themselves spell these in several ways.
_OF_WHAT = "(the|of|game|world|state|board)*"
_NAMES: dict[Role, str] = {
    "Initialization": f"(init|initiali[sz](e|ation)|setup){_OF_WHAT}",
    "Teardown": f"(teardown|destroy|cleanup){_OF_WHAT}",
    "AcceptInput": "(accept|get|read)?(the|user|player)?inputs?",
    "UpdateWorld": f"update{_OF_WHAT}",
    "DisplayWorld": f"display{_OF_WHAT}",
}


def _candidates(source: Source, role: Role) -> list[Function]:
    return [function for function in source.functions if re.fullmatch(_NAMES[role], function.spelling)]


def _role_names(source: Source) -> set[str]:
    return {function.name for role in _NAMES for function in _candidates(source, role)}


def function_for(source: Source, role: Role) -> Function:
    """Of several, such as Initialize and its helper InitBoard, the one that no other calls."""
    found = _candidates(source, role)
    tops = [
        one
        for one in found
        if not any(one.name in source.reach(other.uses) for other in found if other is not one)
    ]
    if len(tops) == 1:
        return tops[0]
    known = {"main", *_role_names(source)}
    if others := found or [function for function in source.functions if function.name not in known]:
        raise CannotTell(
            f"which function is {role}, if any: {', '.join(function.name for function in others)}"
        )
    raise Wrong(f"there is no function {role}")


def game_loop(source: Source) -> Loop:
    roles, used = _role_names(source), source.reach(["main"], without=_role_names(source))
    loops = [
        loop
        for function in source.functions
        if function.name in used - roles
        for loop in function.loops
        if source.reach(loop.uses) & READS or source.reach(loop.uses, without=roles) & roles
    ]
    if loops:
        # Of a loop over games and the loop over turns inside it, the inner one.
        in_loop = {function.name for role in IN_THE_LOOP for function in _candidates(source, role)}
        return max(loops, key=lambda loop: (len(source.reach(loop.uses, without=roles) & in_loop), loop.at))
    if source.gotos or any(function.name in source.reach(function.uses) for function in source.functions):
        raise CannotTell("there is no loop for the game, but it may repeat by recursion or goto")
    raise Wrong("main has no loop that plays the game")


def is_called(program: Program, role: Role) -> None:
    function = function_for(program.source, role)
    if function.name not in program.source.reach(["main"]):
        raise Wrong(f"{function.name} is never called", function.at)


def role_calls(program: Program, role: Role, any_of: list[str], to: str) -> None:
    is_called(program, role)
    function = function_for(program.source, role)
    if program.source.reach(function.uses).isdisjoint(READS if any_of == ["input"] else any_of):
        raise Wrong(f"{function.name} must {to}, but never does", function.at)


def has_game_loop(program: Program) -> None:
    game_loop(program.source)


def loop_calls(program: Program, at_least: int) -> None:
    source, loop = program.source, game_loop(program.source)
    called, absent, doubts = source.reach(loop.uses, without=_role_names(source)), [], []
    for role in IN_THE_LOOP:
        try:
            absent += [] if function_for(source, role).name in called else [role]
        except CannotTell as doubt:
            doubts.append(doubt)
        except Wrong:
            absent.append(role)
    if len(IN_THE_LOOP) - len(absent) < at_least:
        raise Wrong(f"the game loop itself must call {' and '.join(absent)}", loop.at)
    if len(IN_THE_LOOP) - len(absent) - len(doubts) < at_least:
        raise doubts[0]


def prompts(program: Program) -> None:
    source, function = program.source, function_for(program.source, "AcceptInput")
    role_calls(program, "AcceptInput", ["input"], "read the numbers")
    if source.reach(function.uses).isdisjoint(PRINTS):
        raise CannotTell(f"{function.name} prints no prompt, but another function may", function.at)


def update_takes_the_numbers(program: Program) -> None:
    is_called(program, "UpdateWorld")
    if not (function := function_for(program.source, "UpdateWorld")).has_parameters:
        raise Wrong(f"the numbers must be passed to {function.name}, but it has no parameters", function.at)


def update_is_silent(program: Program) -> None:
    is_called(program, "UpdateWorld")
    function = function_for(program.source, "UpdateWorld")
    if printers := sorted(program.source.reach(function.uses) & PRINTS):
        raise Wrong(f"{function.name} must not print, but it reaches {printers[0]}", function.at)


def main_returns(program: Program) -> None:
    for main in program.source.named("main"):
        if main.returns == "void" or not (main.returns_a_value or "exit" in main.uses):
            raise Wrong("main must return an exit value, such as 0", main.at)
        return
    raise Wrong("there is no function main")


def roles(program: Program) -> Iterator[str]:
    source = program.source
    changeable = {name for name, _ in source.globals}
    for role in _NAMES:
        for function in _candidates(source, role):
            facts = ["has parameters" if function.has_parameters else "has no parameters"]
            facts += ["prints"] * bool(source.reach(function.uses) & PRINTS)
            facts += (
                [f"uses the globals {', '.join(used)}"]
                if (used := sorted(function.uses & changeable))
                else []
            )
            yield f"{function.name}, at line {function.at.line}, {'; '.join(facts)}"


def randomness(program: Program) -> Iterator[str]:
    calls = program.source.calls_to({"rand", "srand", "random", "srandom"})
    yield from (f"Line {at.line} calls {name}" for name, at in calls)
    if not calls:
        yield "Nothing calls rand"
