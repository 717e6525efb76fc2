"""Blanks out students' names where they have written them."""

import re
import unicodedata
from collections.abc import Callable, Collection

Mask = Callable[[str], str]
_BLANK = "\u2592" * 3
_WORD, _ADDRESS = r"[^\W\d_]+", r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
_COMMENT, _LONG_NUMBER = r"(?m)(#|//|/\*|^[ \t]*\*).*", r"(?<!\w)[A-Za-z]?\d{7,}(?!\w)"
_SHORTEST, _SHORTEST_END, _SHORTEST_INSIDE = 2, 3, 5


def mask_for(names: Collection[str]) -> Mask:
    """A short name counts only with its capital, so that a Max keeps his `max`.

    Every address goes, and so does any number in a comment that is long enough to be a student's.
    """
    if not names:
        return str
    words = {_plain(word) for name in names for word in re.findall(_WORD, name.partition("@")[0])}
    words = {word for word in words if len(word) >= _SHORTEST}
    long_words = [word for word in words if len(word) >= _SHORTEST_INSIDE]

    def blank_word(match: re.Match[str]) -> str:
        word, has_capital = _plain(match[0]), match[0][0].isupper()
        # Canvas runs a name's words together.
        is_an_end = len(word) >= _SHORTEST_END and any(
            one.startswith(word) or one.endswith(word) for one in long_words
        )
        is_name = (has_capital and (word in words or is_an_end)) or any(one in word for one in long_words)
        return _BLANK if is_name else match[0]

    wholes = sorted((name for name in set(names) if len(name) >= _SHORTEST), key=len, reverse=True)
    whole = re.compile(
        rf"(?<![^\W_])(?:{'|'.join([_ADDRESS, *map(re.escape, wholes)])})(?![^\W_])", re.IGNORECASE
    )

    def mask(text: str) -> str:
        text = re.sub(_COMMENT, lambda comment: re.sub(_LONG_NUMBER, _BLANK, comment[0]), text)
        return re.sub(_WORD, blank_word, whole.sub(_BLANK, text))

    return mask


def _plain(word: str) -> str:
    """People often type their names without the accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
