"""What the source shows about the five functions and the game loop."""

import re
from collections.abc import Iterator
from typing import Literal

from grader.c import CannotTell, Function, Loop, Program, Source, Wrong

Role = Literal["Initialization", "Teardown", "AcceptInput", "UpdateWorld", "DisplayWorld"]

READS = {"scanf", "fscanf", "fgets", "gets", "getchar", "getc", "fgetc", "getline", "read"}
PRINTS = {
    "printf",
    "fprintf",
    "puts",
    "fputs",
    "putchar",
    "putc",
    "fputc",
    "write",
    "fwrite",
    "vprintf",
    "vfprintf",
    "wprintf",
}
IN_THE_LOOP: tuple[Role, ...] = ("AcceptInput", "UpdateWorld", "DisplayWorld")
_OF_WHAT = "(the|of|game|world|state|board)*"
# For each role, the hand-outs' own spellings, and then the names that are merely near.
_NAMES: dict[Role, tuple[str, str]] = {
    "Initialization": ("initiali[sz](e|ation)", f"(init|initiali[sz](e|ation)|setup){_OF_WHAT}"),
    "Teardown": ("teardown", f"(teardown|destroy|cleanup){_OF_WHAT}"),
    "AcceptInput": ("acceptinput", "(accept|get|read)?(the|user|player)?inputs?"),
    "UpdateWorld": ("update(the|of|world|state)+", f"update{_OF_WHAT}"),
    "DisplayWorld": ("display(the|of|world|state)+", f"display{_OF_WHAT}"),
}


def _candidates(source: Source, role: Role) -> list[Function]:
    exact, near = (
        [function for function in source.functions if re.fullmatch(names, function.spelling)]
        for names in _NAMES[role]
    )
    return exact or near


def _role_names(source: Source) -> set[str]:
    return {function.name for role in _NAMES for function in _candidates(source, role)}


def _without_a_role(source: Source) -> list[Function]:
    known = {"main", *_role_names(source)}
    return [function for function in source.functions if function.name not in known]


def fault_of(source: Source, role: Role, message: str) -> Exception:
    """Under a name that is only near, the function may be a helper, and another may have the role."""
    function = function_for(source, role)
    if re.fullmatch(_NAMES[role][0], function.spelling) or not _without_a_role(source):
        return Wrong(f"{function.name} {message}", function.at)
    return CannotTell(f"if {function.name} is {role}, it {message}", function.at)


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
    if others := found or _without_a_role(source):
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
        raise fault_of(program.source, role, "must be called, but never is")


def role_calls(program: Program, role: Role, any_of: list[str], to: str) -> None:
    is_called(program, role)
    function = function_for(program.source, role)
    if program.source.reach(function.uses).isdisjoint(any_of):
        raise fault_of(program.source, role, f"must {to}, but never does")


def reads_input(program: Program) -> None:
    role_calls(program, "AcceptInput", sorted(READS), "read the numbers")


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
        faults = [
            fault_of(source, role, "is not called by the loop")
            for role in absent
            if _candidates(source, role)
        ]
        sure = Wrong(f"the game loop itself must call {' and '.join(absent)}", loop.at)
        raise next((fault for fault in faults if isinstance(fault, CannotTell)), sure)
    if len(IN_THE_LOOP) - len(absent) - len(doubts) < at_least:
        raise doubts[0]


def _in_order(source: Source, function: Function, seen: set[str]) -> Iterator[str]:
    """The names in a function as they are written, with those of each helper in its place."""
    seen.add(function.name)
    for name, _ in function.mentions:
        yield name
        for helper in (one for one in source.functions if one.name == name and name not in seen):
            yield from _in_order(source, helper, seen)


def prompts(program: Program) -> None:
    reads_input(program)
    function = function_for(program.source, "AcceptInput")
    names = (name for name in _in_order(program.source, function, set()) if name in READS | PRINTS)
    if next(names, None) not in PRINTS:
        raise CannotTell(f"{function.name} prints no prompt before it reads, but another may", function.at)


def update_takes_the_numbers(program: Program) -> None:
    is_called(program, "UpdateWorld")
    if not function_for(program.source, "UpdateWorld").has_parameters:
        raise fault_of(program.source, "UpdateWorld", "must be passed the numbers, but has no parameters")


def update_is_silent(program: Program) -> None:
    is_called(program, "UpdateWorld")
    function = function_for(program.source, "UpdateWorld")
    reached = program.source.reach(function.uses)
    if printers := sorted(reached & PRINTS):
        if any(re.search("debug|verbose|trace", name, re.IGNORECASE) for name in reached):
            raise CannotTell(f"{function.name} reaches {printers[0]}, but perhaps only to debug", function.at)
        raise fault_of(program.source, "UpdateWorld", f"must not print, but reaches {printers[0]}")


def main_returns(program: Program) -> None:
    for main in program.source.named("main"):
        if main.returns == "void":
            raise Wrong("main must return an exit value, such as 0", main.at)
        if not main.returns_a_value and "exit" not in main.uses:
            raise CannotTell("main has no return statement, though since C99 it then returns 0", main.at)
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


def strings(program: Program) -> Iterator[str]:
    for name, text in program.source.code.items():
        for array in re.finditer(r'\b(\w+)\s*\[[^;={}\n]{0,80}=\s*(\{\s*"[^;]*)', text):
            texts = re.findall(r'"[^"\n]*"', array[2])
            line = text.count("\n", 0, array.start()) + 1
            yield f"{array[1]}, at {name}:{line}, has {len(texts)} strings, {len(set(texts))} distinct"
