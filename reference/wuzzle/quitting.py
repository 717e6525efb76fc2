"""Requirement 11: quitting. The marker judges the winner that it declares."""

from collections.abc import Iterator

from grader.c import CTRL_D, CannotTell, Program, Source, Wrong

from .answers import TURNS, Start, keys_of, prompt_in, screens, start_with_known_hands, typed, usual_start
from .ending import READS, cannot_be_tried, fault_in, is_in_freeing, quit_after


def _to_each_prompt(program: Program, start: Start) -> Iterator[list[str]]:
    """The keys that lead to each different prompt of a turn, until the game goes wrong or is over."""
    keys = keys_of(TURNS)
    run, seen = start.play(program, keys, may_fail=True), set()
    shown = screens(run) if run.is_waiting else screens(run)[:-1]
    for length, screen in enumerate(shown[len(start.answers) :]):
        if (prompt := prompt_in(screen)) not in seen:
            seen.add(prompt)
            yield keys[:length]


def _require_a_way_out(source: Source) -> None:
    played = source.reached_functions(["main"])
    turns = [one for name in ("player_turn", "player_move", "validate_move") for one in source.named(name)]
    if turns and not any(one in played for one in turns):
        raise Wrong(f"there is no turn to quit, since {turns[0].name} is never called", turns[0].at)
    if not any(source.reach(loop.uses) & READS for one in played for loop in one.loops):
        raise Wrong("there is no loop of turns to quit")
    if source.reach(["main"]).isdisjoint({"MOVE_QUIT", "exit", "EOF", "feof"}):
        raise Wrong("nothing looks for a player's wish to quit")


def quitting_is_attempted(program: Program) -> None:
    """It reads input, and has some sign of a way out."""
    source = program.source
    if not source.calls_to(READS) or not source.calls_to({"MOVE_QUIT", "EOF", "feof", "exit"}):
        quits_in_a_turn(program)


def quitting_is_acted_on(program: Program) -> None:
    """The source shows this even where a crash keeps the game from being played."""
    start = start_with_known_hands(program)
    run = start.play(program, may_fail=True)
    if not run.is_waiting and not run.fault:
        _require_a_way_out(program.source)
        cannot_be_tried(program, start, [], "quitting")
    _, run = quit_after(program, start, [])
    if run.is_waiting or run.fault:
        _require_a_way_out(program.source)


def _quits_after(program: Program, start: Start, before: list[str]) -> None:
    keys, run = quit_after(program, start, before)
    fault = run.fault and fault_in(program, start, keys)
    if not run.is_waiting and (not fault or is_in_freeing(program.source, fault)):
        return  # requirement 12 charges for a crash in freeing
    if not start.shows_a_board:
        raise CannotTell("it does not quit at Ctrl-D, but shows no board, so it may still be setting up")
    if not fault and not before:  # it may have no way to stop at all
        program.run(typed(start.answers), ["scores"], {"scores": start.scores})
        start.play(program, keys)  # again, so that this run is the one that the student is shown
    raise fault or Wrong("Ctrl-D at any prompt must end the game, but here it goes on")


def quits_in_a_turn(program: Program) -> None:
    """At each of a turn's prompts."""
    start = start_with_known_hands(program)
    if not (prompts := list(_to_each_prompt(program, start))):
        _require_a_way_out(program.source)
        cannot_be_tried(program, start, [], "quitting")
    for before in prompts:
        _quits_after(program, start, before)


def quits_in_the_set_up(program: Program) -> None:
    """No player has the turn yet, so asking again will do. A fault is the set-up's, and brings no cap."""
    start = usual_start(program)
    if not start.play(program, may_fail=True).is_waiting:
        quits_in_a_turn(program)
        return
    for length in range(len(start.answers) if start.shows_a_board else 1):
        if fault := fault_in(program, start._replace(answers=start.answers[:length]), [CTRL_D]):
            raise Wrong(f"after Ctrl-D in the set-up, {fault}", fault.at)
