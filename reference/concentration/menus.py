"""Gets through the questions around a game: a menu, a name, a size, "Are you sure?" and "Play again?"."""

import re
from collections.abc import Callable, Sequence

from grader.c import Program, Run

from .screens import PLAY, QUIT, keys_for, last_screen, prompt_in

# A number comes first, since a letter where scanf wants a number makes many programs loop.
_TO_GO_ON = ("1\n", "y\n", "\n", "20\n", "Y\n", "yes\n")
_TO_STOP = ("0\n", "n\n", "y\n", "2\n", "q\n", "N\n", "no\n", "\n")
_MOST_QUESTIONS = 4
_MOST_RUNS = 25


def _answers_to_go_on(screen: str) -> list[str]:
    prompt = prompt_in(screen).lower()
    likeliest = []
    if re.search(r"(press|hit) (the )?\W?(enter|return|any)", prompt):
        likeliest = ["\n"]
    elif re.search("how many|size|number of", prompt):
        likeliest = ["20\n", "10\n"]
    return [*likeliest, *keys_for(screen, PLAY), *_TO_GO_ON]


def _answers_to_stop(screen: str) -> list[str]:
    return [*keys_for(screen, QUIT), *_TO_STOP]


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
        is_stopped = run.is_waiting or (run.fault and run.fault.kind != "crash")
        is_refused = len(run.typed) > len(keys) and not run.fault and run.exit_code != 0
        return not (is_stopped or is_refused)  # an exit for a bad answer need not tidy up

    return _search(program, keys, _answers_to_stop, has_ended, turn_prompts)
