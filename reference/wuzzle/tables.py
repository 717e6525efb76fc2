"""The games in which a driver calls a function. A right one may rely on its own program's set-up."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from grader.c import CannotTell, Function, Program, Source, Wrong

from .board import own_board
from .declarations import LIST, Variable, assigns, call_of, function_named, members_like, struct_with
from .driving import Driver, with_any

_GAME, _PLAYER, _CELL = "players", "hand|curgame", "owner"
STRUCTS = ("total_count", _PLAYER, _GAME)
_STARTERS_MEMBERS = {
    *("players", "curr_player_num", "matrix", "width", "height", "owner", "letter", "score", "count"),
    *("scores", "num_scores", "total_count", "x", "y", "name", "color", "colour"),
}
_WORTH = re.compile("score|value|point|worth", re.IGNORECASE)
_ABOUT_TURNS = re.compile("first|turn|move|round|empty|start|played", re.IGNORECASE)
# A count of the moves from 0 or from 1, and a flag for the first move.
_TURN_COUNTS = ("turn", "turn + 1", "turn == 0")

ARGUMENTS = {
    r"game\w*\* ": "&driver_game",
    r"player\w*\* ": "mover",
    r"board\w*\* ": "DRIVER_GET_BOARD(driver_game)",
    rf"{LIST}\w*\* \w*hand": "DRIVER_GET_HAND(*mover)",
    rf"{LIST}\w*\* ": "DRIVER_GET_DECK(driver_game)",
}
"""What a driver passes for a parameter, by its type and name."""


def _links(source: Source) -> dict[str, list[Variable]]:
    """The members that lead from one struct to another. A starter may leave the deck's type undefined."""
    game, player = struct_with(source, _GAME), struct_with(source, _PLAYER)
    hands = sorted(members_like(player, LIST), key=lambda member: member.name != "hand")
    return {
        "BOARD": members_like(game, "board")[:1],
        "DECK": sorted(members_like(game, LIST), key=lambda member: "letter" in member.type),
        "GAME": members_like(player, "game")[:1],
        "HAND": hands[:1],
    }


def _setting(member: Variable) -> str:
    place = f"(of).{member.name}"
    if member.is_pointer and not member.is_array:
        return f"{place} = (void *)(to)"
    return f"memmove(&{place}, to, sizeof {place})"


def list_macros(source: Source) -> dict[str, str]:
    """What drivers/lists.c needs."""
    return {"LIST": struct_with(source, "total_count").type}


def game_macros(source: Source) -> dict[str, str]:
    """What drivers/game.c and drivers/hands.c need."""
    macros = list_macros(source)
    for name, members in _links(source).items():
        macros[f"GET_{name}(of)"] = f"((void *){'' if members[0].is_pointer else '&'}(of).{members[0].name})"
        macros[f"SET_{name}(of, to)"] = f"({', '.join(map(_setting, members))})"
    macros["TELL_APART(of, number)"] = "; ".join(_marks_of_a_player(source))
    macros["KEEP_IN_CELL(of, entry)"] = "; ".join(_kept_in_cell(source).values())
    return macros


def _marks_of_a_player(source: Source) -> Iterator[str]:
    """Some students know a cell's owner by name or by colour."""
    name = '(number ? "Bob" : "Ann")'
    for member in struct_with(source, _PLAYER).members:
        if member.name == "name":
            yield f"strcpy((of).name, {name})" if member.is_array else f"(of).name = {name}"
        elif member.name in ("color", "colour") and not member.is_array:
            yield f"(of).{member.name} = {name if member.is_pointer else 'number'}"


def _kept_in_cell(source: Source) -> dict[str, str]:
    """By member, what gives a cell its letter's score or its owner's colour."""
    kept = {}
    for member in struct_with(source, _CELL).members:
        if _WORTH.search(member.type):
            kept[member.name] = f"(of).{member.name} = {'&' * member.is_pointer}(entry)"
        elif _WORTH.search(member.name):
            kept[member.name] = f"(of).{member.name} = (entry).score"
        elif member.name == "color" and not member.is_pointer:
            kept[member.name] = "(of).color = (of).owner->color"
    return kept


def _callable(source: Source, *names: str) -> Function | None:
    function = function_named(source, *names)
    return function if function and not function.is_static else None


def with_own_hands(source: Source, driver: Driver) -> Iterator[Driver]:
    """The student's player_init and deal_letters make the hands, if a driver can call them."""
    if not (deal := _callable(source, "deal_letters")):
        return
    values = ARGUMENTS | {r"char\w*\* ": '"Ann"', r"color|int ": "0"}
    dealing = driver.adding({"DEAL": deal.name, "PLAYER_INIT": ""}, deal)
    if init := _callable(source, "player_init", "init_player"):
        with suppress(CannotTell):
            yield dealing.adding({"PLAYER_INIT": call_of(source, init, values)}, init)
    yield dealing


def _with_own_set_up(source: Source, driver: Driver) -> Iterator[Driver]:
    if init := _callable(source, "game_init", "init_game"):
        with suppress(CannotTell):
            call = call_of(source, init, ARGUMENTS | {r"char\w*\* ": '"scores"'})
            yield driver.adding({"GAME_INIT": call}, init)


def _set_elsewhere(source: Source, driver: Driver) -> list[str]:
    """The student's own members and globals that the function reads, and that others give their values."""
    reached = source.reached_functions(function.name for function in driver.functions)
    makers = source.reached_functions(one.name for one in source.named("new_board"))
    others = [one for one in source.functions if one not in reached and one not in makers]
    known = _STARTERS_MEMBERS.union(one.name for members in _links(source).values() for one in members)
    members = {field for function in reached for field in function.fields} - known
    variables = {name for name, _ in source.globals if any(name in one.uses for one in reached)}
    return sorted(
        {member for member in members if any(assigns(source, one, member) for one in others)}
        | {name for name in variables - {"color_strings"} if any(name in one.uses for one in others)}
    )


def _turn_counters(source: Source, names: Iterable[str]) -> dict[str, str]:
    """By name, what sets each member or global that seems to tell the first move from the others."""
    wanted = {name for name in names if _ABOUT_TURNS.search(name)}
    homes = {_GAME: "driver_game.", "matrix": "((struct board *)DRIVER_GET_BOARD(driver_game))->"}
    counters = {}
    for struct, home in homes.items():
        for member in struct_with(source, struct).members:
            if member.name in wanted and not member.is_pointer:
                counters[member.name] = f"{home}{member.name} = DRIVER_TURNS"
    for name, at in source.globals:
        line = source.code[at.file].split("\n")[at.line - 1]
        if name in wanted and (type_ := re.match(rf"(int|BOOLEAN)\s+{name}\s*[;=]", line)):
            counters[name] = f"{{ extern {type_[1]} {name}; {name} = DRIVER_TURNS; }}"
    return counters


def _unknown(source: Source, plain: Driver) -> list[str]:
    """What the function reads, and a driver cannot fill in by itself."""
    unset = _set_elsewhere(source, plain)
    known = _turn_counters(source, unset) | _kept_in_cell(source)
    return [name for name in unset if name not in known]


def _tables(program: Program, plain: Driver) -> Iterator[Driver]:
    """The likeliest first. The starter's own comes last, so that another function's fault is charged once."""
    source, boards = program.source, [plain]
    if board := own_board(program):
        boards.insert(0, plain.adding(board.macros, *board.functions))
    for driver in boards:
        set_ups = [driver]
        if _unknown(source, plain):
            set_ups += _with_own_set_up(source, driver)
        for set_up in set_ups:
            yield set_up
            if "validate_move" in plain.files:
                yield from with_own_hands(source, set_up)


def _counting_turns(source: Source, table: Driver) -> Iterator[Driver]:
    """In each way that the student's own count of the moves may be kept."""
    yield table
    counters = _turn_counters(source, _set_elsewhere(source, table._replace(functions=table.functions[:1])))
    if counters and "validate_move" in table.files:
        for count in _TURN_COUNTS:
            yield table.adding({"TURNS": f"({count})", "COUNT_TURNS": "; ".join(counters.values())})


def _suitable(program: Program, plain: Driver, trial: Callable[[Driver], object]) -> Iterator[Driver]:
    """The tables at which the trial goes well, or else the likeliest."""
    tables, is_any = list(_tables(program, plain)), False
    for table in tables:
        for counting in _counting_turns(program.source, table):
            try:
                trial(counting)
            except (Wrong, CannotTell) as verdict:
                if verdict.kind in ("crash", "limit"):  # no count mends that, and each takes seconds
                    break
                continue
            is_any = True
            yield counting
    if not is_any:
        yield tables[0]


def at_any_table(
    program: Program, plain: Driver, trial: Callable[[Driver], object], check: Callable[[Driver], None]
) -> None:
    """A fault is sure if no set-up avoids it, and the function relies on nothing that a driver leaves out.

    The check is made only where the `trial`, a simple use, goes well.
    """
    try:
        with_any(program, _suitable(program, plain, trial), check)
    except Wrong as wrong:
        if wrong.kind == "build" or not (unknown := _unknown(program.source, plain)):
            raise
        doubt = f"{plain.functions[0].name} uses {unknown[0]}, which other functions set"
        raise CannotTell(
            f"{doubt}, so the test may be what is wrong. It found that {wrong}", wrong.at
        ) from None


def game_driver(source: Source, function: Function, name: str, values: dict[str, str]) -> Driver:
    """The driver in `name`.c, at the starter's own table. `values` adds to the ARGUMENTS."""
    macros = game_macros(source) | {"TESTED": call_of(source, function, ARGUMENTS | values)}
    return Driver(("cells", "lists", "hands", "game", name), macros, (function,), ("matrix", _CELL, *STRUCTS))
