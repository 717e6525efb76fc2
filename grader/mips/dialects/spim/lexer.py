"""Reads a line as SPIM does, and hands the assembler only statements of a kind that SPIM has."""

import re
import struct
from collections.abc import Iterable
from functools import lru_cache

from grader.mips.assembler.effort import Effort
from grader.mips.assembler.lexer import (
    DIRECTIVE,
    FLOAT_REGISTER,
    INTEGER,
    INVALID,
    MNEMONIC,
    NAME,
    REAL,
    REGISTER,
    STRING,
    SourceError,
    Token,
)
from grader.mips.dialects.spim import advice, lines
from grader.mips.dialects.spim.forms import FORMS, TAKE_NO_SUMS
from grader.mips.dialects.spim.numbers import leading_integer, leading_real
from grader.mips.dialects.spim.words import DIRECTIVES, RESERVED
from grader.mips.machine import REGISTER_NUMBERS
from grader.support.words import signed

ESCAPED = "e"
"""The kind of a character such as '\\n', which SPIM 8.0 reads and then loses."""
CONSTANT = Token(DIRECTIVE, "=")
"""Starts the statement that `NAME = 4` becomes. The name and the value follow."""

_TOKEN = re.compile(
    rf"""
      \#.* | {lines.STRING} | {lines.CHARACTER}
    | [+-]?\d+\.\d*e?[+-]?\d*
    | -?0x[\dA-Fa-f]+ | -?\d+
    | [A-Za-z_.][\w.]* | \$[\w.$]+
    | [^ \t\r,]
    """,
    re.VERBOSE | re.ASCII,
)
_PLUS = Token("+", "+")


@lru_cache(maxsize=1 << 13)  # a class has the same lines again and again
def scan(line: str) -> tuple[Token, ...]:
    """Its tokens, without the comment. What SPIM cannot read is INVALID."""
    return tuple(_classify(text) for text in _TOKEN.findall(line) if text[0] != "#")


def _classify(text: str) -> Token:
    if text in ("(", ")", ":", "+", "-", "=", ">"):
        return Token(text, text)
    if not text[0].isascii() or (len(text) == 1 and not text.isalnum() and text not in "_."):
        return Token(INVALID, text)
    if text[0] == '"':
        return Token(STRING, text)
    if text[0] == "'":
        if text[1] == "\\":
            return Token(ESCAPED, text)
        return Token(INTEGER, text, ord(text[1])) if text.isascii() else Token(INVALID, text)
    if text[0] == "$":
        return _as_register(text) or Token(NAME, text)
    if text[0] in "+-0123456789":
        return _as_number(text)
    if text in RESERVED:
        return Token(DIRECTIVE if text[0] == "." else MNEMONIC, text)
    return Token(NAME, text)


def _as_register(text: str) -> Token | None:
    if (number := REGISTER_NUMBERS.get(lines.SYNONYMS.get(text, text))) is not None:
        return Token(REGISTER, text, number)
    if text[1] == "f" and text[2:3].isdecimal():
        number = leading_integer(text[2:])
        return Token(FLOAT_REGISTER, text, number if 0 <= number < 32 else -1)
    return None


def _as_number(text: str) -> Token:
    """A real's value is the bits of its double."""
    if "." in text:
        return Token(REAL, text, int.from_bytes(struct.pack("<d", leading_real(text)), "little"))
    if "x" not in text:
        return Token(INTEGER, text, leading_integer(text))
    size = min(abs(int(text, 16)), (1 << 64) - 1)
    return Token(INTEGER, text, signed(-size if text[0] == "-" else size))


class SpimLexer:
    """A constant is a number from its line on. Before that, it is read as a label is."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self.constants: dict[str, int] = {}

    def read(self, line: str) -> list[Token]:
        """The line must have been through `separate`."""
        self._effort.read(line)
        tokens = list(scan(line))
        if not tokens:
            return tokens
        advice.require_readable(tokens, line)
        has_name = len(tokens) > 1 and tokens[1].kind in ":="
        if has_name:
            self._require_free(tokens[0])
        label, statement = (tokens[:2], tokens[2:]) if has_name else ([], tokens)
        statement[1:] = map(self.replaced, statement[1:])
        if label and label[1].kind == "=":
            return self._define(label[0], list(map(self.replaced, statement)))
        return label + self._checked(statement) if statement else label

    def _require_free(self, name: Token) -> None:
        if name.kind != NAME:
            raise advice.not_a_name(name)
        if name.text in self.constants:
            raise SourceError(f"{name.text} is already a constant", name)

    def replaced(self, token: Token) -> Token:
        """Its value, if it is the name of a constant. The text stays."""
        if token.kind == NAME and token.text in self.constants:
            return Token(INTEGER, token.text, self.constants[token.text])
        return token

    def _define(self, name: Token, value: list[Token]) -> list[Token]:
        advice.require_no_escapes(value)
        if len(value) != 1 or value[0].kind != INTEGER:
            raise SourceError(f"in SPIM, {name.text} can stand only for one whole number", name)
        self.constants[name.text] = value[0].value
        return [CONSTANT, name, value[0]]

    def _checked(self, statement: list[Token]) -> list[Token]:
        head, operands = statement[0], statement[1:]
        if head.text not in FORMS and head.text not in DIRECTIVES:
            raise advice.unknown_statement(statement)
        for token in operands:
            if token.kind in (MNEMONIC, DIRECTIVE):
                raise advice.not_a_name(token)
        if head.kind == DIRECTIVE:
            shape = shape_of(operands)
            if not re.fullmatch(DIRECTIVES[head.text][0], shape) or set(shape) == {ESCAPED}:
                raise advice.wrong_values(head, operands)
            return statement
        advice.require_no_escapes(operands)
        if head.text not in TAKE_NO_SUMS:
            operands = _with_sums_done(operands)
        if (shape := shape_of(operands)) not in FORMS[head.text]:
            raise advice.wrong_operands(head, operands, shape)
        return [head, *operands]


def shape_of(operands: Iterable[Token]) -> str:
    """Their kinds, as the tables of forms and directives spell them."""
    return "".join([token.kind for token in operands])


def _with_sums_done(operands: list[Token]) -> list[Token]:
    """SPIM has `4+1` and `4-1`, `(4)>>1`, and a label plus or minus such a number. It has no more."""
    operands = operands.copy()
    if match := re.search(r"i\+i|ii", shape_of(operands)):
        left, right = operands[match.start()], operands[match.end() - 1]
        if match[0] == "i+i" or right.value < 0:  # the minus has been read as the second number's sign
            operands[match.start() : match.end()] = [left._replace(value=signed(left.value + right.value))]
    if match := re.search(r"\(i\)>>i", shape_of(operands)):
        left, right = operands[match.start() + 1], operands[match.end() - 1]
        operands[match.start() : match.end()] = [left._replace(value=left.value >> (right.value & 31))]
    if match := re.search(r"n-i", shape_of(operands)):
        right = operands[match.end() - 1]
        operands[match.start() + 1 : match.end()] = [_PLUS, right._replace(value=signed(-right.value))]
    return operands
