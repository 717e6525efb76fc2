"""What a program shows at a terminal. Its words only suggest what to type, and never fail it."""

import re
from collections.abc import Iterator, Sequence

from grader.c import Run

NUMBER = r"-?\d+"
PLAY = r"play|start|begin|new game|another|again|ready|\byes\b"
QUIT = r"quit|exit|leave|stop|\bend\b|give up|\bno\b"
ASKS_FOR_ENTER = re.compile(r"(press|hit) (the )?\W?(enter|return|any)", re.IGNORECASE)
YES_OR_NO = re.compile(r"\b(y(?:es)?)\b.{0,20}\b(no?)\b", re.IGNORECASE)
_KEY = re.compile(r"""(?<![\w'-])(-1|[0-9b-zB-HJ-Z])(?![\w-])|['"](\w{1,8})['"]|(?<![\w'-])(\d)(?=-\D)""")
# As in "2) Launch", "[b] Deal" and "3 - Bye".
_ITEM = re.compile(r"(?<!\S)[\[(<]?(\w) ?[\]).:=>-]+ *([A-Za-z]{2,}(?: [A-Za-z]{2,})*)")
_ITEMS_OF_A_MENU = range(2, 7)
_COLOUR = re.compile(r"\x1b\[[\d;]*[a-zA-Z]")
_LINES_OF_A_MENU = 8
_LENGTH_OF_A_LABEL = 30


def screens(run: Run) -> list[str]:
    """What it printed before each key, and after the last."""
    bounds = zip([0, *run.pauses], [*run.pauses, None], strict=True)
    return [_COLOUR.sub("", run.stdout[start:end]) for start, end in bounds]


def has_crashed(run: Run) -> bool:
    """A limit is no crash, since a letter that the grader has guessed may make scanf loop."""
    return bool(run.fault and run.fault.kind == "crash")


def has_failed(run: Run) -> bool:
    """A crash, or a limit where no letter was typed."""
    return has_crashed(run) or bool(run.fault and not re.search("[A-Za-z]", "".join(run.typed)))


def last_screen(run: Run) -> str:
    """The last that has anything on it. A program may take several keys for one prompt."""
    return next((screen for screen in reversed(screens(run)) if screen.strip()), "")


def lines_of(screen: str) -> list[str]:
    """Those with words, apart from their numbers."""
    return [re.sub(NUMBER, "#", line).strip() for line in screen.splitlines() if re.search("[A-Za-z]", line)]


def prompt_in(screen: str) -> str:
    """Its last line with words, apart from numbers."""
    return "".join(lines_of(screen)[-1:])


def spelled_out(screen: str) -> str:
    """With `[P]lay` as `P) Play`."""
    return re.sub(r"[\[(](\w)[\])](?=[a-z])", r"\1) \1", screen)


def _labels(screen: str) -> Iterator[tuple[str, str, str]]:
    """Each key that the end of a screen names, with the words before it and after it."""
    for line in spelled_out(screen).strip().splitlines()[-_LINES_OF_A_MENU:]:
        line = re.sub(r"\d+\s*(to|-|and)\s*\d+", "", line)  # a range of cards is no choice
        keys = list(_KEY.finditer(line))
        starts, ends = [0, *(key.end() for key in keys)], [*(key.start() for key in keys), None]
        between = [line[start:end] for start, end in zip(starts, ends, strict=True)]
        for number, key in enumerate(keys):
            before, after = between[number][-_LENGTH_OF_A_LABEL:], between[number + 1][:_LENGTH_OF_A_LABEL]
            yield key[1] or key[2] or key[3], before, after


def keys_for(screen: str, words: str) -> list[str]:
    """The keys that it names beside such words: first as in `1 to play`, and then as in `to play, type 1`."""
    labels = list(_labels(screen))
    first = [key for key, _, after in labels if re.search(words, after, re.IGNORECASE)]
    second = [key for key, before, _ in labels if re.search(words, before, re.IGNORECASE)]
    return [f"{key}\n" for key in dict.fromkeys([*first, *second])]


def menu_items(screen: str) -> list[str]:
    """The keys of the list that it ends with, in any words. A board is longer, or repeats its words."""
    end = "\n".join(spelled_out(screen).strip().splitlines()[-_LINES_OF_A_MENU:])
    items = dict(_ITEM.findall(end))
    is_a_menu = len(items) in _ITEMS_OF_A_MENU and len(set(items.values())) == len(items)
    return [f"{key}\n" for key in items] if is_a_menu else []


def interleaved(run: Run) -> str:
    """Its screens, with each key as <text> where it was typed."""
    keys: Sequence[str] = [*(f"<{key.strip()}>\n" for key in run.typed), ""]
    return "".join(screen + key for screen, key in zip(screens(run), keys, strict=True))
