"""Gets through the questions around a game: a menu, a name, a size, "Are you sure?" and "Play again?"."""

import re
from collections.abc import Callable, Sequence

from grader.c import Program, Run

from .screens import (
    ASKS_FOR_ENTER,
    PLAY,
    QUIT,
    YES_OR_NO,
    has_crashed,
    keys_for,
    last_screen,
    menu_items,
    prompt_in,
)

# A number comes first, since a letter where scanf wants a number makes many programs loop.
_TO_GO_ON = ("1\n", "y\n", "\n", "20\n", "Y\n", "yes\n")
_TO_STOP = ("0\n", "n\n", "y\n", "2\n", "q\n", "N\n", "no\n", "\n")
_MOST_QUESTIONS = 4
_MOST_RUNS = 25


def _yes_and_no(screen: str) -> list[str]:
    """As its prompt spells them, if it is such a question."""
    asked = YES_OR_NO.search(prompt_in(screen))
    return [f"{word}\n" for word in asked.groups()] if asked else []


def _answers_to_go_on(screen: str) -> list[str]:
    likeliest = _yes_and_no(screen)[:1]
    if ASKS_FOR_ENTER.search(prompt_in(screen)):
        likeliest = ["\n"]
    elif re.search("how many|size|number of", prompt_in(screen), re.IGNORECASE):
        likeliest = ["20\n", "10\n"]
    return [*likeliest, *keys_for(screen, PLAY), *menu_items(screen), *_TO_GO_ON]


def _answers_to_stop(screen: str) -> list[str]:
    # Both a question and a menu tend to have the way out last.
    return [*keys_for(screen, QUIT), *reversed([*menu_items(screen), *_yes_and_no(screen)]), *_TO_STOP]


def _search(
    program: Program,
    keys: Sequence[str],
    answers_to: Callable[[str], list[str]],
    is_reached: Callable[[Run], bool],
    dead_ends: set[str],
) -> list[str] | None:
    """Depth first, with the likeliest answer first. A question that comes back has refused the answer."""
    waiting, asked = [list(keys)], set(dead_ends)
    for _ in range(_MOST_RUNS):
        if not waiting:
            break
        path = waiting.pop()
        run = program.talk(path, may_fail=True)
        if is_reached(run):
            return list(run.typed)
        screen = last_screen(run)
        if run.is_waiting and prompt_in(screen) not in asked and len(path) < len(keys) + _MOST_QUESTIONS:
            asked.add(prompt_in(screen))
            waiting += ([*path, answer] for answer in reversed(dict.fromkeys(answers_to(screen))))
    return None


def keys_to_enter(
    program: Program, keys: Sequence[str], is_reached: Callable[[Run], bool]
) -> list[str] | None:
    """`keys`, and the answers that lead on from there to a game. None if none are found."""
    return _search(program, keys, _answers_to_go_on, is_reached, set())


def keys_to_leave(program: Program, keys: Sequence[str], turn_prompts: set[str]) -> list[str] | None:
    """`keys`, and the answers that end the program without another turn. It may end in a crash."""

    def has_ended(run: Run) -> bool:
        return has_crashed(run) or not (run.is_waiting or run.fault)

    def has_ended_well(run: Run) -> bool:
        return has_ended(run) and (len(run.typed) <= len(keys) or bool(run.fault) or run.exit_code == 0)

    # An exit for a bad answer need not tidy up. But `void main` may give any status to a good one.
    well = _search(program, keys, _answers_to_stop, has_ended_well, turn_prompts)
    return well or _search(program, keys, _answers_to_stop, has_ended, turn_prompts)
