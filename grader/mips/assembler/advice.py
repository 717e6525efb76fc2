"""Turns the usual mistakes into errors that say what to write instead."""

import difflib
from collections.abc import Collection, Iterable

from grader.mips.assembler.forms import FORMS
from grader.mips.assembler.lexer import (
    DIRECTIVE,
    INTEGER,
    MNEMONIC,
    NAME,
    SourceError,
    Token,
)
from grader.mips.machine import REGISTER_NAMES

_OTHER_ASSEMBLERS = {
    "mov": "move",
    "jmp": "j",
    "jump": "j",
    "call": "jal",
    "ret": "jr $ra",
    "mod": "rem",
    "muli": "mul",
}
_EXAMPLES = {
    "r": ("$t0", "$t1", "$t2"),
    "f": ("$f0", "$f2", "$f4"),
    "i": ("4",) * 3,
    "x": ("1.0",),
    "n": ("label",) * 3,
}
# For a mnemonic and the shape that was written, the mnemonic that takes that shape.
_MEANT = {
    ("li", "rn"): "la",
    ("li", "rr"): "move",
    ("move", "ri"): "li",
    ("j", "r"): "jr",
    ("jr", "n"): "j",
    ("jal", "r"): "jalr",
    ("slt", "rri"): "slti",
    ("sltu", "rri"): "sltiu",
    ("mult", "rrr"): "mul",
    ("mul", "rr"): "mult",
    **{
        (name, "rrr"): name.replace("i", "")
        for name in ("addi", "addiu", "andi", "ori", "xori", "slti", "subi")
    },
    **{(name, "rrr"): f"{name}v" for name in ("sll", "srl", "sra")},
}


def did_you_mean(wrong: str, candidates: Iterable[str], cutoff: float) -> str:
    """A sentence to add to an error, or nothing if no candidate is near enough."""
    by_lower_case = {candidate.lower(): candidate for candidate in sorted(candidates)}
    nearest = difflib.get_close_matches(wrong.lower(), by_lower_case, n=1, cutoff=cutoff)
    return f". Did you mean {by_lower_case[nearest[0]]}?" if nearest else ""


def unknown_label(token: Token, labels: Iterable[str], is_in_another_file: bool = False) -> SourceError:
    """Suggests the nearest of `labels`. A name that starts with $ is taken for a misspelt register."""
    if token.text[0] == "$":
        return _unknown_register(token)
    if is_in_another_file:
        return SourceError(f"{token.text} is private to another file. Add `.globl {token.text}` there", token)
    return SourceError(f"there is no label {token.text}{did_you_mean(token.text, labels, 0.75)}", token)


def _unknown_register(token: Token) -> SourceError:
    family = [name for name in REGISTER_NAMES if name[:2] == token.text[:2].lower() and name[2:].isdecimal()]
    if token.text[2:].isdecimal() and family and token.text.lower() not in family:
        advice = f". Those are {family[0]} to {family[-1]}"
    else:
        advice = did_you_mean(token.text, REGISTER_NAMES, 0.6)
    return SourceError(f"there is no register {token.text}{advice}", token)


def unknown_instruction(tokens: list[Token], mnemonics: Iterable[str] = FORMS) -> SourceError:
    """Guesses at a misspelling, another assembler's mnemonic, or a label without its colon."""
    first = tokens[0]
    if len(tokens) > 1 and tokens[1].kind == ":":
        advice = ". A line may have one label, which cannot be a number or a register"
    elif first.text.lower() in _OTHER_ASSEMBLERS:
        advice = f". Did you mean {_OTHER_ASSEMBLERS[first.text.lower()]}?"
    elif len(tokens) == 1 or tokens[1].kind in (MNEMONIC, DIRECTIVE):
        advice = did_you_mean(first.text, mnemonics, 0.85) or ". If it is a label, it needs a colon"
    else:
        advice = did_you_mean(first.text, mnemonics, 0.65)
    return SourceError(f"{first.text} is not an instruction{advice}", first)


def is_bare_register(token: Token) -> bool:
    """Whether it is a register's name without the dollar sign."""
    return token.kind == NAME and f"${token.text}" in REGISTER_NAMES


def wrong_operands(tokens: list[Token], shape: str, known: Collection[str]) -> SourceError:
    """For a `shape` that is not `known`. Names the likely slip, or else shows up to three examples."""
    mnemonic, name = tokens[0], tokens[0].text.lower()
    for token in tokens[1:]:
        if token.kind == NAME and token.text[0] == "$":
            return _unknown_register(token)
        if is_bare_register(token):
            return SourceError(f"a register needs its dollar sign: ${token.text}", token)
    if (name, shape) in _MEANT:
        return SourceError(
            f"{name} does not take these operands. Did you mean {_MEANT[name, shape]}?", mnemonic
        )
    shapes = [shape for shape in known if set(shape) <= {*_EXAMPLES, "(", ")"}]
    if "rn(r)" in known or "fn(r)" in known:  # of the many shapes of an address, show the two usual ones
        shapes = ["ri(r)", "fi(r)", "rn", "fn"]
    examples = [_example(name, shape) for shape in shapes if shape in known][:3]
    return SourceError(
        f"{name} does not take these operands. It is written {' or '.join(examples)}", mnemonic
    )


def _example(name: str, shape: str) -> str:
    plain = shape.replace(f"{INTEGER}(r)", "")
    operands = [_EXAMPLES[kind][plain[:index].count(kind)] for index, kind in enumerate(plain)]
    if plain != shape:
        operands.append("4($sp)")
    if not operands:
        return f"`{name}`"
    return f"`{name} {', '.join(operands)}`"
