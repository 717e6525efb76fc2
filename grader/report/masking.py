"""Blanks out students' names where they have written them."""

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import pairwise, permutations

Mask = Callable[[str], str]
_BLANK = "\u2592" * 3
_ADDRESS = r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
_WORD = re.compile(r"[^\W\d_](?:(?!(?<=[a-z])[A-Z])[^\W\d_])*")
"""An underscore or a new capital ends it, as in `ada_example` and `AdaExample`."""
_COMMENT, _LONG_NUMBER = r"(?m)(#|//|/\*|^[ \t]*\*).*", r"(?<!\w)[A-Za-z]?\d{7,}(?!\w)"
_SHORTEST, _SHORTEST_END, _SHORTEST_INSIDE, _SHORTEST_LOGIN = 2, 3, 5, 6
_WIDEST_GAP, _MOST_WORDS = 2, 8


def mask_for(names: Collection[str], classmates: Collection[str] = ()) -> Mask:
    """Any part of the `names` goes, but only the `classmates`' full names, or a Brown would cost a colour.

    Every address goes too, and so does any number in a comment that is long enough to be a student's.
    """
    parts = {word for name in names for word in _words_of(name) if len(word) >= _SHORTEST}
    full_names = {spelling for name in (*names, *classmates) for spelling in _run_together(name)}
    logins = [name for name in classmates if len(name) >= _SHORTEST_LOGIN and not name.isalpha()]
    wholes = sorted((name for name in {*names, *logins} if len(name) >= _SHORTEST), key=len, reverse=True)
    whole = re.compile(
        rf"(?<![^\W_])(?:{'|'.join([_ADDRESS, *map(re.escape, wholes)])})(?![^\W_])", re.IGNORECASE
    )

    def mask(text: str) -> str:
        text = re.sub(_COMMENT, lambda comment: re.sub(_LONG_NUMBER, _BLANK, comment[0]), text)
        text = whole.sub(_BLANK, text)
        starts = _starts_within(full_names, text)
        starts |= {word.start() for word in _WORD.finditer(text) if _is_part(word[0], parts)}
        return _WORD.sub(lambda word: _BLANK if word.start() in starts else word[0], text)

    return mask


def _words_of(name: str) -> list[str]:
    """DeVo is also written Devo, so it is one word as well as two."""
    name = name.partition("@")[0]
    return list(dict.fromkeys(map(_plain, _WORD.findall(f"{name} {name.lower()}"))))


def _run_together(name: str) -> set[str]:
    """Each two of its words, in either order. Canvas gives a name as one word already."""
    words = [word for word in _words_of(name)[:_MOST_WORDS] if len(word) >= _SHORTEST]
    return {*map("".join, permutations(words, 2)), *(words if len(words) == 1 else ())}


def _starts_within(full_names: Collection[str], text: str) -> set[int]:
    """Where each word begins that makes one of those names with the word beside it."""
    starts = set()
    for first, second in pairwise(_WORD.finditer(text)):
        one, other = _plain(first[0]), _plain(second[0])
        is_beside = second.start() - first.end() <= _WIDEST_GAP
        if is_beside and (one + other in full_names or other + one in full_names):
            starts |= {first.start(), second.start()}
    return starts


def _is_part(written: str, parts: Collection[str]) -> bool:
    """A short name counts only with its capital, so that a Max keeps his `max`."""
    word = _plain(written)
    long_parts = [part for part in parts if len(part) >= _SHORTEST_INSIDE]
    if any(part in word for part in long_parts):
        return True
    # Canvas's `exampleada` has the logins `aexample` and `examplea` in it, and the names Example and Ada.
    as_logins = (word, word[1:] + word[0])
    if len(word) >= _SHORTEST_LOGIN and any(part.startswith(as_logins) for part in long_parts):
        return True
    is_an_end = len(word) >= _SHORTEST_END and any(
        part.startswith(word) or part.endswith(word) for part in long_parts
    )
    return written[0].isupper() and (word in parts or is_an_end)


def _plain(word: str) -> str:
    """People often type their names without the accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
