"""Rewrites SPIM's source so that whatever reads it line by line finds one whole statement in each.

That is how drivers, source rules and the rest need to know nothing of this dialect.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from grader.mips.job import Unit
from grader.support.location import Location

STRING = r'"(?:[^"]|(?<=\\)")*"'
"""Any backslash hides the quote after it, as long as there is another quote to end at."""
CHARACTER = r"'(?:[^'\n]|\\[^'\n])'"
SYNONYMS = {"$s8": "$fp", "$kt0": "$k0", "$kt1": "$k1", ".rdata": ".data", ".sdata": ".data"}

_USUAL_SPELLINGS = SYNONYMS | {f"$0{digit}": f"${digit}" for digit in range(10)}
_PIECE = re.compile(rf"\#.*|{STRING}|{CHARACTER}|[ ]?=[ ]?|[$.\w]+|[^#\"'=$.\w;\n ]+|[\s\S]")
_ENDS_LIKE_AN_EXPONENT = re.compile(r"[A-Za-z_$.][$.\w]*(?<=[eE])")
_NEEDS_WORK = re.compile(r'[;="]|[eE][+-]|\$(?:s8|kt|0\d)|\.[rs]data')
_MOST_INDENT = 200


def separate(unit: Unit) -> Unit:
    """Splits lines at semicolons, joins those of one string, and uses the usual name of each thing."""
    lines: list[tuple[str, Location]] = []
    for _, group in groupby(unit, lambda line: line[1].file):
        texts, origins = zip(*group, strict=True)
        text = "\n".join(texts)
        if _NEEDS_WORK.search(text):
            lines += [(statement, origins[index]) for statement, index in statements_of(text)]
        else:
            lines += zip(texts, origins, strict=True)
    return Unit.of(lines)


def statements_of(text: str) -> Iterator[tuple[str, int]]:
    """Each with the index of the line on which it starts. It keeps its column, for the sake of errors."""
    pieces: list[str] = []
    start = index = column = 0
    for piece in _PIECE.findall(text + "\n"):
        column += len(piece)
        if piece == "\n":
            yield "".join(pieces), start
            index += 1
            pieces, start, column = [], index, 0
        elif piece == ";":
            yield "".join(pieces), start
            pieces, start = [" " * column if column < _MOST_INDENT else ""], index
        elif piece[0] == '"':
            pieces.append(piece.replace("\n", "\\n"))
            index += piece.count("\n")
        elif piece.strip() == "=":
            pieces.append(" = ")
        elif piece[0] in "+-" and pieces and _ENDS_LIKE_AN_EXPONENT.fullmatch(pieces[-1]):
            pieces.append(f" {piece}")  # or `tokenize` would take SIZE-1 for one word
        else:
            pieces.append(_USUAL_SPELLINGS.get(piece, piece))
