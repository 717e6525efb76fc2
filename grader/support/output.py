"""Compares what a program printed with what it should have."""

import re
from itertools import zip_longest
from typing import Literal

from grader.support.text import first_difference, shorten

Comparison = Literal["exact", "spacing", "pattern"]
_WORD_SHOWN = 40


def output_fault(comparison: Comparison, expected: str, output: str, name: str) -> str | None:
    """What is wrong with `output`, if anything. `name` is what the message calls it."""
    if comparison == "pattern":
        return None if re.fullmatch(expected, output, re.DOTALL) else f"{name} does not fit the pattern"
    if comparison == "spacing":
        pairs = zip_longest(*(re.findall(r"\S+", text, re.ASCII) for text in (expected, output)))
        for number, words in enumerate(pairs, start=1):
            if words[0] != words[1]:
                wanted, found = (ascii(shorten(word, _WORD_SHOWN)) if word else "nothing" for word in words)
                return f"expected word {number} of {name} to be {wanted}, not {found}"
        return None
    return None if output == expected else f"in {name}, {first_difference(expected, output)}"
