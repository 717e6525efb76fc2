"""Plays a game to its end by trying every pair, and starts another."""

import re

from grader.c import Run

from .menus import keys_to_enter
from .screens import has_crashed, last_screen, lines_of, prompt_in, screens
from .ways import Way

_USUAL_LARGEST_BOARD = 40
_KEYS_SHOWN = 2
_OFFER = re.compile(
    r"to play|play\w* (again|another|a new|more)|#\W+(play|start)|replay|restart|rematch"
    r"|(go|start) (again|over)|(another|new|next) (game|round|one)|game (is )?over|\by(es)?\b.{0,20}\bno?\b",
    re.IGNORECASE,
)


def rounds_up_to(way: Way, highest: int) -> list[list[str]]:
    """The keys that try each card with every lower one, so that a game ends before any is out of range.

    Any two numbers in a row are such a pair. So it does no harm if a program asks again for only one.
    """
    lowest = 1 if way.quitting_on_zero(way.opening) else 0
    rounds = []
    for card in range(lowest + 1, highest + 1):
        others = [lowest, *range(lowest, card), lowest]
        rounds.append(way.turns([pick for other in others for pick in (card, other)]))
    return rounds


def _first_offer(way: Way, run: Run, after: int) -> int | None:
    """How many keys it had taken, if more than `after`, when it first spoke of another game."""
    usual = {line for screen in way.turn_screens() for line in lines_of(screen)}
    for taken, screen in enumerate(screens(run)):
        if taken > after and any(_OFFER.search(line) for line in set(lines_of(screen)) - usual):
            return taken
    return None


def keys_of_a_game(way: Way) -> tuple[list[str], bool]:
    """Up to its end, and whether an end was seen: an offer of another game, or an exit."""
    rounds, program = rounds_up_to(way, max(way.highest_card(), _USUAL_LARGEST_BOARD)), way.program
    # A round is typed at once, since waiting before each line would take seconds.
    keys = [*way.opening, *map("".join, rounds)]
    run = program.talk(keys, may_fail=True)
    taken = _first_offer(way, run, len(way.opening))
    if taken is None and (run.is_waiting or run.fault):
        return list(run.typed), False
    last = (taken or len(run.typed)) - 1
    keys = [*keys[:last], *rounds[last - len(way.opening)]]
    run = program.talk(keys, may_fail=True)
    if taken := _first_offer(way, run, last):
        game = keys[:taken]
    elif prompt_in(screens(run)[-2]) not in way.turn_prompts():  # the last key answered some other question
        game = list(run.typed[:-1])
    else:
        game = list(run.typed)
    picks = game[len(way.opening) :]
    return [*way.opening, *filter(None, ["".join(picks[:-_KEYS_SHOWN])]), *picks[-_KEYS_SHOWN:]], True


def exits_at_its_offer(way: Way, game: list[str]) -> bool:
    """As it does if the line end that was left from the last pick is taken for the answer."""
    run = way.program.talk(game, may_fail=True)
    return not run.is_waiting and _first_offer(way, run, len(way.opening)) is not None


def keys_of_a_replay(way: Way, game: list[str]) -> list[str] | None:
    """A whole `game`, and the answers that lead to the first turn of another."""
    first = way.play(may_fail=True)

    def is_at_a_turn(run: Run) -> bool:
        return has_crashed(run) or (run.is_waiting and prompt_in(last_screen(run)) in prompts)

    # Without a new line, a prompt may follow other words in a first game than in a second.
    prompts = {prompt_in(last_screen(first)), *way.turn_prompts()}
    return keys_to_enter(way.program, game, is_at_a_turn)
