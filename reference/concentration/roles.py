"""Which of a student's functions are the hand-outs' five, and which loop is the game's."""

import re
from collections.abc import Iterator
from typing import Literal

from grader.c import CannotTell, Function, Loop, Source, Wrong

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
_OF_WHAT = "(the|of|game|world|state|board|cards|deck)*"
# For each role, the hand-outs' own spellings, and then the names that are merely near.
_NAMES: dict[Role, tuple[str, str]] = {
    "Initialization": ("initiali[sz](e|ation)", f"(init|initiali[sz](e|ation)|setup){_OF_WHAT}"),
    "Teardown": ("teardown", f"(teardown|destroy|cleanup|shutdown|deinit){_OF_WHAT}"),
    "AcceptInput": ("acceptinput", "(accept|get|read|take)?(the|user|player)?inputs?"),
    "UpdateWorld": ("update(the|of|world|state)+", f"update{_OF_WHAT}"),
    "DisplayWorld": ("display(the|of|world|state)+", f"display{_OF_WHAT}"),
}
ROLES = tuple(_NAMES)


def candidates(source: Source, role: Role) -> list[Function]:
    """Those with the hand-outs' own name for it, or else those with a near one."""
    exact, near = (
        [function for function in source.functions if re.fullmatch(names, function.spelling)]
        for names in _NAMES[role]
    )
    return exact or near


def role_names(source: Source) -> set[str]:
    """Those of the candidates for any role."""
    return {function.name for role in _NAMES for function in candidates(source, role)}


def _without_a_role(source: Source) -> list[Function]:
    known = {"main", *role_names(source)}
    return [function for function in source.functions if function.name not in known]


def fault_of(source: Source, role: Role, message: str) -> Exception:
    """Under a name that is only near, the function may be a helper, and another may have the role."""
    function = function_for(source, role)
    if re.fullmatch(_NAMES[role][0], function.spelling) or not _without_a_role(source):
        return Wrong(f"{function.name} {message}", function.at)
    return CannotTell(f"if {function.name} is {role}, it {message}", function.at)


def function_for(source: Source, role: Role) -> Function:
    """Of several, such as Initialize and its helper InitBoard, the one that no other calls."""
    found = candidates(source, role)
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
    """The loop, outside the five functions, that calls the most of a turn's three."""
    roles, used = role_names(source), source.reach(["main"], without=role_names(source))
    loops = [
        loop
        for function in source.functions
        if function.name in used - roles
        for loop in function.loops
        if source.reach(loop.uses) & READS or source.reach(loop.uses, without=roles) & roles
    ]
    if loops:
        # Of a loop over games and the loop over turns inside it, the inner one.
        in_loop = {function.name for role in IN_THE_LOOP for function in candidates(source, role)}
        return max(loops, key=lambda loop: (len(source.reach(loop.uses, without=roles) & in_loop), loop.at))
    if source.gotos or any(function.name in source.reach(function.uses) for function in source.functions):
        raise CannotTell("there is no loop for the game, but it may repeat by recursion or goto")
    raise Wrong("main has no loop that plays the game")


def _in_order(source: Source, function: Function, seen: set[str]) -> Iterator[str]:
    """The names in a function as they are written, with those of each helper in its place."""
    seen.add(function.name)
    for name, _ in function.mentions:
        yield name
        for helper in (one for one in source.functions if one.name == name and name not in seen):
            yield from _in_order(source, helper, seen)


def prints_before_it_reads(source: Source, function: Function) -> bool:
    """As its source is written."""
    names = (name for name in _in_order(source, function, set()) if name in READS | PRINTS)
    return next(names, None) in PRINTS
