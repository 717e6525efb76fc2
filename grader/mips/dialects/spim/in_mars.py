"""Finds SPIM's syntax in the lines that MARS has refused, and says how MARS spells it.

A line counts as SPIM's only if that dialect reads it, and a spelling is given only if MARS takes it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from grader.mips.assembler import forms as mars
from grader.mips.assembler.effort import Effort, TooLargeError
from grader.mips.assembler.lexer import DIRECTIVE, INTEGER, REGISTER, SourceError, Token, parse_integer
from grader.mips.assembler.state import Message
from grader.mips.dialects.spim.forms import FORMS
from grader.mips.dialects.spim.lexer import CONSTANT, SpimLexer, scan, shape_of
from grader.mips.dialects.spim.lines import SYNONYMS, statements_of
from grader.support.text import shorten

_MOST_ADVISED = 50
_THE_DIALECT = "(A course that uses SPIM can set `dialect: spim`, and `run` takes --dialect spim)"
_DEFINITION = re.compile(r"\s*(?:\.eqv[\s,]+(\w+)[\s,]+|(\w+)\s*=\s*)([^\s#]+)")
_IGNORED_BY_MARS = re.compile(r"\s*\.(?:[rs]data|l?comm)\b")
_PAIRS = [("j", "jr"), ("jal", "jalr"), ("slt", "slti"), ("sltu", "sltiu")]
_PAIRS += [(name, f"{name}v") for name in ("sll", "srl", "sra")]
_PAIRS += [(name, f"{name}i") for name in ("and", "or", "xor")]
_OTHER_NAMES = {**dict(_PAIRS), **{right: left for left, right in _PAIRS}, "ssnop": "nop", "sync": "nop"}
_OUT_OF_RANGE_IN_BOTH = ("sll", "srl", "sra", "rol", "ror", "lui")
"""With a plain number, MARS refuses these only where SPIM warns."""
_SPARE, _ZERO = Token(REGISTER, "$t9", 25), Token(REGISTER, "$zero", 0)


def advise(messages: list[Message], lines: Sequence[str]) -> list[Message]:
    """A directive that MARS ignores shows only in the errors that follow from that, so it is added."""
    constants = {}
    for match in filter(None, map(_DEFINITION.match, lines)):
        constants[match[1] or match[2]] = parse_integer(match[3]) or 0
    mentioned = {message.line for message in messages}
    messages = messages + [
        Message(index, "MARS ignores this directive")
        for index, line in enumerate(lines)
        if index not in mentioned and _IGNORED_BY_MARS.match(line)
    ]
    for index, message in enumerate(messages[:_MOST_ADVISED]):
        if remedy := _remedy(lines[message.line], message, constants):
            text = f"{_complaint(message)} This is SPIM's syntax. In MARS, {remedy}. {_THE_DIALECT}"
            messages[index] = message._replace(text=text)
    return messages


def _complaint(message: Message) -> str:
    """As a sentence. What SPIM has is no misspelling, so there is no guess at another instruction."""
    name = message.token.text if message.token else ""
    if name in FORMS and name not in mars.FORMS:
        return f"MARS has no {name}."
    return message.text if message.text.endswith("?") else f"{message.text}."


def _remedy(line: str, message: Message, constants: Mapping[str, int]) -> str | None:
    lexer, written = SpimLexer(Effort()), scan(line)
    defined = written[0].text if shape_of(written[:2]) == "n=" else None
    lexer.constants |= {name: value for name, value in constants.items() if name != defined}
    try:
        statements = [lexer.read(text) for text, _ in statements_of(line)]
    except (SourceError, TooLargeError):
        return None
    if len(statements) > 1:
        return "give each statement a line of its own, with no semicolon"
    statement, as_written = _without_label(statements[0]), list(map(lexer.replaced, _without_label(written)))
    if not statement:
        return None
    if statement[0] == CONSTANT:
        return f"write `.eqv {statement[1].text} {statement[2].text}`"
    if statement[0].text == ".align" and not message.token:
        return "leave it out of .text, where instructions are always aligned"
    if statement[0].kind == DIRECTIVE:
        return _for_directive(as_written)
    return _for_instruction(statement, as_written)


def _for_instruction(statement: list[Token], as_written: list[Token]) -> str | None:
    has_synonym = any(token.text in SYNONYMS for token in as_written)
    if not _takes(FORMS, statement) or (_takes(mars.FORMS, as_written) and not has_synonym):
        return None
    if statement[0].text in _OUT_OF_RANGE_IN_BOTH and shape_of(as_written[1:]) in ("ri", "rri"):
        return None
    for index, token in enumerate(statement):
        if token.kind == INTEGER and token not in as_written:  # it is the result of a sum
            statement[index] = token._replace(text=str(token.value))
    return _respelled(statement)


def _without_label(tokens: Sequence[Token]) -> list[Token]:
    return list(tokens[2:] if shape_of(tokens[:2]) == "n:" else tokens)


def _takes(forms: Mapping[str, Mapping[str, mars.Form]], statement: list[Token]) -> bool:
    form = forms.get(statement[0].text, {}).get(shape_of(statement[1:]))
    try:
        return bool(form and form(*[token.value for token in statement[1:] if token.kind not in "()+"]))
    except mars.OutOfRangeError:
        return False


def _for_directive(statement: list[Token]) -> str | None:
    name, shape = statement[0].text, shape_of(statement[1:])
    if name in SYNONYMS:
        return f"write `{SYNONYMS[name]}`"
    if name == ".globl" and statement[1].text == "__start":
        return "leave it out, since a program starts at its first instruction"
    if name in (".comm", ".lcomm"):
        return f"write `{statement[1].text}: .space {statement[2].text}` in .data"
    if ":" in shape and shape != "i:i":
        return "only one number can be repeated with a colon, so write these values out"
    return None


def _respelled(statement: list[Token]) -> str:
    name, last = statement[0].text, statement[-1]
    if name in ("li.s", "li.d"):
        directive = ".float" if name == "li.s" else ".double"
        load = f"l{name[2:]} {statement[1].text}, value"
        return f"put `value: {directive} {last.text}` in .data, and write `{load}`"
    spellings = list(_spellings(statement))
    for spelling in spellings:
        if _takes(mars.FORMS, spelling):
            return f"write `{_text_of(spelling)}`"
    for spelling in spellings:
        if last.kind == INTEGER and _takes(mars.FORMS, [*spelling[:-1], _SPARE]):
            steps = f"`li {_SPARE.text}, {last.text}` and then `{_text_of([*spelling[:-1], _SPARE])}`"
            return f"put the constant in a free register, as in {steps}"
    if name not in mars.FORMS:
        return f"use {_nearest_to(name)}"
    if "n+i" in shape_of(statement[1:]):
        return "load the address into a register with `la`, and use that"
    return f"{name} does not take such operands"


def _nearest_to(name: str) -> str:
    if name.startswith("c."):
        return f"c.eq{name[-2:]}, c.lt{name[-2:]} or c.le{name[-2:]}"
    return f"{name.removesuffix('l')}, which never skips the next instruction"


def _spellings(statement: list[Token]) -> Iterator[list[Token]]:
    """Those that would mean the same, the closest first."""
    mnemonic, *operands = statement
    if mnemonic.text == "bal":
        yield [mnemonic._replace(text="bgezal"), _ZERO, *operands]
    if shape_of(operands) == "ri" and "rri" in FORMS[mnemonic.text]:
        operands = [operands[0], *operands]
    yield [mnemonic, *operands]
    if other := _OTHER_NAMES.get(mnemonic.text):
        yield [mnemonic._replace(text=other), *operands]
    if mnemonic.text.startswith(("mfc1", "mtc1")):
        yield [mnemonic, operands[0], Token("f", f"$f{operands[1].value}", operands[1].value)]


def _text_of(statement: list[Token]) -> str:
    text = statement[0].text
    for before, token in pairwise(statement):
        is_base = token.kind == "(" and before.kind in "in"
        if before is statement[0]:
            text += " "
        elif not is_base and token.kind not in ")+" and before.kind not in "(+":
            text += ", "
        text += token.text
    return shorten(text, 80)
