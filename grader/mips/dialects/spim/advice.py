"""The errors of a program under SPIM. Most are MARS's syntax, and say how SPIM spells that."""

import re

from grader.mips.assembler import advice
from grader.mips.assembler.lexer import (
    DIRECTIVE,
    ESCAPES,
    INTEGER,
    INVALID,
    MNEMONIC,
    NAME,
    REAL,
    STRING,
    SourceError,
    Token,
)
from grader.mips.dialects.spim.forms import FORMS
from grader.mips.dialects.spim.words import DIRECTIVES, NOT_IN_GRADER, NOT_IN_SPIM, RESERVED

_NO_MACROS = "Write its instructions out, or make it a function"
_INSTEAD = {
    ".macro": _NO_MACROS,
    ".end_macro": _NO_MACROS,
    ".eqv": "Write `NAME = 4`, which can stand only for a whole number",
    ".include": "Copy that file's lines in, or give its labels `.globl` and run the two files together",
    "subi": "Write `sub`, which takes a constant too",
    "subiu": "Write `subu`, which takes a constant too",
    "mulu": "Write `multu`, and then `mflo`",
}


def _marss(what: str, instead: str, token: Token) -> SourceError:
    return SourceError(f"{what} is MARS's syntax, which SPIM refuses. {instead}", token)


def require_readable(tokens: list[Token], line: str) -> None:
    """Raises SourceError if a character of the line means nothing to SPIM."""
    token = next((token for token in tokens if token.kind == INVALID), None)
    if token is None:
        return
    if tokens[0].text in _INSTEAD:
        raise _marss(tokens[0].text, _INSTEAD[tokens[0].text], tokens[0])
    if token.text == "%":
        raise SourceError("SPIM cannot read %. It has no macros, and no %hi or %lo", token)
    if token.text in "“”‘’":
        raise SourceError(f"{token.text} is a curly quote. Use straight ones", token)
    if token.text == '"':
        raise SourceError("a string has no closing quote, here or on a line before", token)
    if token.text[0] == "'":
        raise SourceError("SPIM needs one plain character between single quotes. Write its code", token)
    if "//" in line or "/*" in line:
        raise SourceError(f"SPIM cannot read {token.text}. Comments start with #", token)
    if token.text in "*/":
        raise SourceError(f"SPIM cannot work out a value with {token.text}. Write the result", token)
    raise SourceError(f"SPIM cannot read {token.text}", token)


def lost_character(token: Token) -> str:
    """What to say of one such as '\\n'."""
    character = ESCAPES.get(token.text[2:-1])
    code = f", {ord(character)}" if character else ""
    return f"SPIM 8.0 loses {token.text}, as it does any character with a backslash. Write its code{code}"


def require_no_escapes(tokens: list[Token]) -> None:
    """Raises SourceError for a character with a backslash, where a number is needed."""
    for token in tokens:
        if token.text.startswith("'\\"):
            raise SourceError(lost_character(token), token)


def not_a_name(token: Token) -> SourceError:
    """For what stands where the name of a label or a constant must."""
    if token.kind in (MNEMONIC, DIRECTIVE):
        kind = "an instruction" if token.kind == MNEMONIC else "a directive"
        return SourceError(f"{token.text} is {kind}, so SPIM cannot have it as a name. Choose another", token)
    return SourceError(f"{token.text} cannot be the name of a label or a constant", token)


def unknown_statement(tokens: list[Token]) -> SourceError:
    """For one that starts with no instruction or directive that can be assembled."""
    head = tokens[0]
    if head.text.lower() in _INSTEAD:
        return _marss(head.text, _INSTEAD[head.text.lower()], head)
    if head.text in NOT_IN_SPIM:
        return SourceError(f"SPIM knows the name {head.text}, but cannot assemble it", head)
    if head.text in NOT_IN_GRADER:
        return SourceError(f"SPIM has {head.text}, but the grader does not support it", head)
    if head.text.lower() in RESERVED:
        return SourceError(f"SPIM needs small letters, unlike MARS: {head.text.lower()}", head)
    if head.kind in (INTEGER, REAL, STRING):
        return _marss("a line of bare values", "Start each line with its directive, such as .word", head)
    if head.text[0] == ".":
        return SourceError(
            f"SPIM has no directive {head.text}{advice.did_you_mean(head.text, DIRECTIVES, 0.75)}", head
        )
    return advice.unknown_instruction(tokens, FORMS)


def wrong_values(directive: Token, operands: list[Token]) -> SourceError:
    """For operands that the directive does not take."""
    require_no_escapes(operands)
    name, kinds = directive.text, [token.kind for token in operands]
    if name in (".float", ".double") and operands and ":" not in kinds:
        return SourceError(f"SPIM needs digits and a point in each {name}, as in 1.0 or 0.5e3", directive)
    if name == ".globl" and len(operands) > 1:
        return _marss(".globl with several labels", "Give each a line of its own", directive)
    if name in (".space", ".align") and kinds == [NAME]:
        return SourceError(f"{operands[0].text} must be a constant that an earlier line defines", operands[0])
    example = f"{name} {DIRECTIVES[name][1]}".strip()
    return SourceError(f"{name} does not take these operands. It is written `{example}`", directive)


def wrong_operands(mnemonic: Token, operands: list[Token], shape: str) -> SourceError:
    """For a `shape` that the mnemonic lacks."""
    name, known = mnemonic.text, FORMS[mnemonic.text]
    if (match := re.search("ni", shape)) and operands[match.end() - 1].text[0] == "-":
        label, number = operands[match.start() : match.end()]
        return SourceError(f"SPIM needs a space after the minus: {label.text} - {number.text[1:]}", label)
    for index, token in enumerate(operands):
        would_fit = shape[:index] + INTEGER + shape[index + 1 :] in known
        if token.kind == NAME and token.text[0] != "$" and would_fit and not advice.is_bare_register(token):
            hint = "To load an address, use la" if name == "li" else "A label cannot stand here"
            return SourceError(f"{token.text} is not a constant that an earlier line defines. {hint}", token)
    return advice.wrong_operands([mnemonic, *operands], shape, known)
