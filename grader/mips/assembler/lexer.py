"""Gives each token its kind and value, and replaces .eqv names."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader.mips.assembler.effort import Effort
from grader.mips.assembler.forms import FORMS
from grader.mips.java import parse_real
from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.tokens import DIRECTIVES, TOKEN
from grader.support.words import signed

# A kind is one character, so that the kinds of some operands spell their shape, such as "ri(r)".
REGISTER, FLOAT_REGISTER, INTEGER, REAL, STRING = "r", "f", "i", "x", "s"
NAME, MNEMONIC, DIRECTIVE, PARAMETER, COMMENT, INVALID = "n", "m", "d", "%", "#", "?"

ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "0": "\0", "'": "'", '"': '"', "\\": "\\"}
_MAX_REPLACEMENTS = 1000


class Token(NamedTuple):
    """A word or sign of the source. Only a register or an integer has a value other than 0."""

    kind: str
    text: str
    """A character literal's text is its code in decimal."""
    value: int = 0


class SourceError(Exception):
    """A mistake in the line that is being read."""

    def __init__(self, message: str, token: Token | None = None) -> None:
        super().__init__(message)
        self.token = token


def parse_integer(text: str) -> int | None:
    """As a signed word, from decimal, octal or hexadecimal. None if MARS sees no integer in it."""
    if match := re.fullmatch(r"([+-]?)(?:0[xX]([0-9a-fA-F]+)|0([0-7]+)|(0|(?!0)\d{1,10}))", text):
        sign, hexadecimal, octal, decimal = match.groups()
        if hexadecimal:
            value = int(sign + hexadecimal, 16)
        elif octal:
            value = int(sign + octal, 8)
        else:
            value = int(sign + decimal)
        if value == signed(value):
            return value
    if re.fullmatch(r"0[xX][0-9a-fA-F]{8}", text):
        return signed(int(text, 16))
    # Any other run of digits is decimal, and wraps. Only the last 32 can matter, since 2**32 divides 10**32.
    return signed(int(text[-32:] or "0")) if text.isdecimal() or not text else None


@lru_cache(maxsize=1 << 16)
def classify(text: str) -> Token:
    """The token for a text that is not empty. It never raises: what MARS cannot read is INVALID."""
    first = text[0]
    if text in ("(", ")", ":", "+", "-"):
        return Token(text, text)
    if first == '"':
        return Token(STRING, text)
    if first == "#":
        return Token(COMMENT, text)
    if first == "'":
        code = _character_code(text)
        return Token(INVALID, text) if code is None else Token(INTEGER, str(code), code)
    if first == "%" and len(text) > 1:
        return Token(PARAMETER, text)
    return _as_register(text) or _as_number(text) or _as_word(text)


def _as_register(text: str) -> Token | None:
    if text[0] != "$":
        return None
    number = REGISTER_NUMBERS.get(text, parse_integer(text[1:]))
    if number is not None and 0 <= number < 32:
        return Token(REGISTER, text, number)
    if text.startswith("$f") and parse_integer(text[2:]) in range(32):
        return Token(FLOAT_REGISTER, text, FLOAT_REGISTER_NUMBERS.get(text, -1))  # $f01 is no register
    return None


def _as_number(text: str) -> Token | None:
    if not text[0].isalpha() and (number := parse_integer(text)) is not None:
        return Token(INTEGER, text, number)
    if parse_real(text) is not None:
        return Token(REAL, text)
    return None


def _as_word(text: str) -> Token:
    if text.lower() in FORMS:
        return Token(MNEMONIC, text)
    if text.lower() in DIRECTIVES:
        return Token(DIRECTIVE, text)
    if not text[0].isdecimal() and all(map(_may_be_in_name, text)):
        return Token(NAME, text)
    return Token(INVALID, text)


def _may_be_in_name(character: str) -> bool:
    return character in "_.$" or (character <= "\uffff" and (character.isalpha() or character.isdecimal()))


def _character_code(text: str) -> int | None:
    inner = text[1:-1] if text.endswith("'") else ""
    if len(inner) == 1 and inner not in "\\'" and inner <= "\uffff":
        return ord(inner)
    if len(inner) == 2 and inner[0] == "\\" and inner[1] in ESCAPES:
        return ord(ESCAPES[inner[1]])
    return int(inner[1:], 8) if re.fullmatch(r"\\[0-3][0-7]{2}", inner) else None


def is_label(first: Token, second: Token) -> bool:
    """Whether a line that starts with these defines a label. `.text:` does not: MARS ignores that colon."""
    return second.kind == ":" and first.kind in (NAME, MNEMONIC)


def scan(line: str) -> list[tuple[int, Token]]:
    """Each token, the comment included, with its position."""
    tokens: list[tuple[int, Token]] = []
    for match in TOKEN.finditer(line):
        position, text = match.start(), match[0]
        if text[0] in "+-" and len(text) > 1 and tokens and tokens[-1][1].kind == NAME:
            tokens.append((position, classify(text[0])))  # after a name, a sign stands alone
            position, text = position + 1, text[1:]
        token = classify(text)
        if token.kind == INVALID:
            raise SourceError(_why_invalid(text), token)
        tokens.append((position, token))
    return tokens


@lru_cache(maxsize=1 << 13)  # a class, or a model's mutants, have the same lines again and again
def _scanned(line: str) -> tuple[list[tuple[int, Token]], list[Token], list[str]]:
    """What `scan` gives, then the tokens before any comment, then the names among those."""
    scanned = scan(line)
    tokens = [token for _, token in scanned if token.kind != COMMENT]
    return scanned, tokens, [token.text for token in tokens if token.kind == NAME]


def _why_invalid(text: str) -> str:
    if text.startswith((";", "//", "/*")) or text.endswith(";"):
        return f"MARS cannot read {text}. Comments start with #, and lines need no semicolon"
    if any(quote in text for quote in "“”‘’"):
        return f"{text} has a curly quote. Use straight ones"
    if text[0] == "'":
        return f"{text} is not one character in single quotes. If it came from an .eqv, give its code instead"
    return f"{text} is not a valid name or number"


class Lexer:
    """Reads the lines of one file in order, because an .eqv applies from its line on."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._equivalents: dict[str, str] = {}

    def read(self, line: str) -> list[Token]:
        """The line's tokens once its names are replaced, without the comment."""
        for _ in range(_MAX_REPLACEMENTS):
            self._effort.read(line)
            scanned, tokens, names = _scanned(line)
            if ".eqv" in line.lower() and self._define(line, scanned):
                return list(tokens)
            if self._equivalents.keys().isdisjoint(names) or not (
                replaced := self._replace_first(line, scanned)
            ):
                return list(tokens)
            line = replaced
        raise SourceError("the .eqv names in this line refer to each other without end")

    def _replace_first(self, line: str, scanned: list[tuple[int, Token]]) -> str | None:
        for position, token in scanned:
            if token.kind == NAME and token.text in self._equivalents:
                end = position + len(token.text)
                return line[:position] + self._equivalents[token.text] + line[end:]
        return None

    def _define(self, line: str, scanned: list[tuple[int, Token]]) -> bool:
        if len(scanned) < 3:
            return False
        start = 0 if scanned[0][1].kind == DIRECTIVE else 2
        if scanned[start][1].text.lower() != ".eqv":
            return False
        operands = [item for item in scanned[start + 1 :] if item[1].kind != COMMENT]
        if len(operands) < 2:
            raise SourceError(".eqv needs a name, and the text that it stands for")
        _, name = operands[0]
        first, _ = operands[1]
        last, final = operands[-1]
        if name.kind != NAME:
            raise SourceError(
                f"{name.text} is an instruction, a register or a number. Choose another name", name
            )
        # MARS measures a final character literal by its decimal code, which cuts 'a' short but not 'z'.
        end = last + len(final.text)
        if end > len(line) or any(token.text == name.text for _, token in operands[1:]):
            raise SourceError(f"{name.text} cannot stand for this text", name)
        if self._equivalents.setdefault(name.text, line[first:end]) != line[first:end]:
            raise SourceError(f"{name.text} already stands for something else", name)
        return True
