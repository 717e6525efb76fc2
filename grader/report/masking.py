"""Blanks out students' names where they have written them."""

import re
from collections.abc import Callable, Collection, Iterable

Mask = Callable[[str], str]
_SHORTEST = 2


def mask_for(names: Collection[str]) -> Mask:
    """One word of a name counts only with its capital, so that a Max keeps his `max`."""
    parts = (word for name in names if "@" not in name for word in re.findall(r"[^\W\d_]+", name))
    words = {form for word in parts for form in (word.capitalize(), word.upper())}
    patterns = [f"(?i:{re.escape(name)})" for name in _longest_first(names)]
    patterns += map(re.escape, _longest_first(words))
    if not patterns:
        return str
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])")
    return lambda text: pattern.sub("\u2592" * 3, text)


def _longest_first(names: Iterable[str]) -> list[str]:
    return sorted((name for name in set(names) if len(name) >= _SHORTEST), key=len, reverse=True)
