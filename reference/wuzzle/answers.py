"""Finds the answers that take a program to its first turn, whatever the order of its prompts."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.c import Program, Run

from .rules import HAND_SIZE, scores_file, scores_file_of_as

# Most programs ask again after an answer that they cannot use, so the first gets through most prompts.
_USUAL = ["Ann", "Bob", "7", "7", "7,7", "7x7", "7 7", "Ann", "Bob", "7", "7"]
SET_UPS = [
    _USUAL,
    ["7", "7", "Ann", "Bob"],
    ["1", *_USUAL],
    ["", *_USUAL],
    *(["Ann", "Bob", size] for size in ("7,7", "7x7", "7 7")),
]
TURNS = ["", "AAAA", "1,1", "h", "AA", "1,1", "v", "E", "9,9", "h", "", "AA", "1", "1", "h"]
COLOUR = re.compile(r"\x1b\[(\d+(?:;\d+)*)m")


def typed(answers: Sequence[str]) -> str:
    """As one text, for a pipe."""
    return "".join(keys_of(answers))


def keys_of(answers: Sequence[str]) -> list[str]:
    """Each with its Enter, for a terminal."""
    return [f"{answer}\n" for answer in answers]


class Start(NamedTuple):
    """How one program's game is begun."""

    answers: Sequence[str]
    scores: str
    shows_a_board: bool
    """If not, the answers may not have finished its set-up."""

    def play(self, program: Program, keys: Sequence[str] = (), **options: bool) -> Run:
        """At a terminal, with `keys` after the set-up."""
        return program.talk([*keys_of(self.answers), *keys], ["scores"], {"scores": self.scores}, **options)


def screens(run: Run) -> list[str]:
    """What it printed before each key, and after the last."""
    return [run.stdout[start:end] for start, end in zip([0, *run.pauses], [*run.pauses, None], strict=True)]


def prompt_in(screen: str) -> str:
    """Its last line that has a word, since the very last may be only a `>`."""
    lines = [line.strip() for line in screen.splitlines() if re.search("[A-Za-z]{2}", line)]
    return "".join(lines[-1:])


def _shows_a_board(screen: str) -> bool:
    """A blank board's rows are alike apart from their labels. There are more than a hand has letters."""
    lines = (re.sub(r"^\W*\w{1,2}\b", "#", line).strip() for line in COLOUR.sub("", screen).splitlines())
    return any(times > HAND_SIZE for times in Counter(filter(None, lines)).values())


def answers_to_a_board(run: Run) -> int | None:
    """How many it took before it showed a blank board."""
    numbers = (number for number, screen in enumerate(screens(run)) if number and _shows_a_board(screen))
    return next(numbers, None)


def usual_start(program: Program) -> Start:
    """With an ordinary file of scores."""
    for answers in SET_UPS:
        run = Start(answers, scores_file(), shows_a_board=False).play(program, may_fail=True)
        if length := answers_to_a_board(run):
            return Start(answers[:length], scores_file(), shows_a_board=True)
        if not run.typed:
            break
    return Start(_USUAL, scores_file(), shows_a_board=False)


def start_with_known_hands(program: Program) -> Start:
    """So that the TURNS have valid moves. A program may refuse a count of 0, or a large one."""
    usual = usual_start(program)
    for others in (0, 1):
        start = usual._replace(scores=scores_file_of_as(others))
        run = start.play(program, may_fail=True)
        if run.is_waiting and bool(answers_to_a_board(run)) == usual.shows_a_board:
            return start
    return usual


def is_refused_in_a_game(program: Program, scores: str) -> bool:
    """Whether the program ends for this file, where it would play with a valid one."""
    usual = usual_start(program)
    run = usual._replace(scores=scores).play(program, may_fail=True)
    return usual.play(program, may_fail=True).is_waiting and not (run.is_waiting or run.fault)
