"""Small slips in a program, one at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.mips.assembler.statement import Statement
from grader.mips.job import Unit
from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.tokens import TOKEN, tokenize
from grader.support.location import Location

_OPPOSITES = {
    "eq": "ne",
    "ne": "eq",
    "lt": "ge",
    "ge": "lt",
    "gt": "le",
    "le": "gt",
    "c1t": "c1f",
    "c1f": "c1t",
}
_NEIGHBOURS = {"lt": "le", "le": "lt", "gt": "ge", "ge": "gt"}
BRANCH = re.compile(rf"b({'|'.join(_OPPOSITES)})(u|z|zal)?")
_STORES = {"sb", "sh", "sw", "sd", "swl", "swr", "ush", "usw", "swc1", "sdc1", "s.s", "s.d"}
_WIDTHS = {"lb": 1, "lbu": 1, "sb": 1, "lh": 2, "lhu": 2, "sh": 2, "ldc1": 8, "sdc1": 8, "l.d": 8, "s.d": 8}
# A slip in one of these breaks everything at once, and would only flatter the kill rate.
_FIXED_REGISTERS = {"$sp", "$ra"}
_ESCAPES = {"\\n": 10, "\\t": 9, "\\r": 13, "\\0": 0}


class Mutant(NamedTuple):
    """A program that differs from the model in one line, which becomes `text`."""

    line: Location
    kind: str
    text: str


class _Edit(NamedTuple):
    """New text for the characters of a line from `start` up to `end`."""

    kind: str
    start: int
    end: int
    new: str


def mutants_of(listing: Unit, statements: Sequence[Statement]) -> list[Mutant]:
    """Every slip in every line that holds an instruction, in order. Some may not assemble."""
    lines = listing.lines
    constants = {
        tokens[1]: tokens[2]
        for tokens in map(tokenize, lines)
        if len(tokens) == 3 and tokens[0].lower() == ".eqv"
    }
    found, recent = [], ["$t1", "$t0", "$f2", "$f0"]
    for index, name in sorted({statement.written_line: statement.name for statement in statements}.items()):
        line = lines[index]
        tokens = [token for token in TOKEN.finditer(line) if token[0][0] != "#"]
        tokens = tokens[2:] if len(tokens) > 1 and tokens[1][0] == ":" else tokens
        code = line[: tokens[-1].end()]
        edits = [*_mnemonic_edits(name, tokens), *_operand_edits(name, tokens, constants, recent)]
        for kind, start, end, new in edits:
            found.append(Mutant(listing.origins[index], kind, code[:start] + new + code[end:]))
        recent += [token[0] for token in tokens if token[0][0] == "$" and token[0] not in _FIXED_REGISTERS]
    return found


def _mnemonic_edits(name: str, tokens: Sequence[re.Match[str]]) -> Iterator[_Edit]:
    if branch := BRANCH.fullmatch(name):
        for kind, table in (("flipped branch", _OPPOSITES), ("moved boundary", _NEIGHBOURS)):
            if branch[1] in table:
                yield _Edit(kind, *tokens[0].span(), f"b{table[branch[1]]}{branch[2] or ''}")
    if name in _STORES:
        yield _Edit("dropped store", tokens[0].start(), tokens[-1].end(), "nop")


def _operand_edits(
    name: str, tokens: Sequence[re.Match[str]], constants: Mapping[str, str], recent: Sequence[str]
) -> Iterator[_Edit]:
    for token, following in zip(tokens[1:], [*tokens[2:], None], strict=False):
        operand = token[0]
        if other := _mistaken_register(operand, recent):
            yield _Edit("wrong register", *token.span(), other)
        elif (number := _number(constants.get(operand, operand))) is not None:
            if following is not None and following[0] == "(":
                kind, step = "wrong offset", _WIDTHS.get(name, 4)
            else:
                kind, step = "constant off by one", 1
            for new in (number - step, number + step):
                yield _Edit(kind, *token.span(), hex(new) if operand.startswith("0x") else str(new))


def _mistaken_register(operand: str, recent: Sequence[str]) -> str | None:
    """The likeliest mix-up is with the last other register of its kind. None if there is none to mix up."""
    if operand in _FIXED_REGISTERS:
        return None
    for numbers in (REGISTER_NUMBERS, FLOAT_REGISTER_NUMBERS):
        if operand in numbers:
            others = (other for other in reversed(recent) if other in numbers)
            return next(other for other in others if numbers[other] != numbers[operand])
    return None


def _number(text: str) -> int | None:
    if text[0] == "'":
        return ord(text[1]) if len(text) == 3 else _ESCAPES.get(text[1:-1])
    try:
        return int(text, 0)
    except ValueError:
        return None
