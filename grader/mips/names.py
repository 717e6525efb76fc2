"""The names that some lines of source define, export and use. The lines need not assemble."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from grader.mips.tokens import TOKEN, tokenize

_NAME = re.compile(r"(?!\d)[\w.][\w.$]*")


class Line(NamedTuple):
    """One line's tokens. Whatever it lacks is empty."""

    label: str
    head: str
    """Its instruction, its directive in lower case, or the macro that it calls."""
    operands: list[str]

    @property
    def names(self) -> list[str]:
        """The operands that could be labels."""
        return [operand for operand in self.operands if _NAME.fullmatch(operand)]


class Names(NamedTuple):
    """Labels, macros and `.eqv` names alike."""

    defined: set[str]
    exported: set[str]
    used: set[str]

    @property
    def needed(self) -> set[str]:
        """Those that must come from another file."""
        return self.used - self.defined


def read_line(text: str) -> Line:
    """Its parts, without its comment."""
    tokens, label = tokenize(text), ""
    if tokens[1:2] == [":"]:
        label, tokens = tokens[0], tokens[2:]
    head = tokens[0] if tokens else ""
    return Line(label, head.lower() if head.startswith(".") else head, tokens[1:])


def names_in(lines: Iterable[str]) -> Names:
    """What a macro's body defines or uses counts too, whether or not the macro is called."""
    names = Names(set(), set(), set())
    for line in map(read_line, lines):
        operands = line.names
        if line.label:
            names.defined.add(line.label)
        if line.head in (".macro", ".eqv", ".extern"):
            names.defined.update(operands[:1])
        if line.head in (".globl", ".extern"):
            names.exported.update(operands)
        elif line.head in (".word", ".half", ".byte") or not line.head.startswith("."):
            names.used.update(operands)
    return names


def code_lines(lines: Iterable[str]) -> Iterator[tuple[int, Line]]:
    """Those in .text and outside any macro that have a label, an instruction or a call, by their indexes."""
    is_in_text, is_in_macro = True, False
    for index, line in enumerate(map(read_line, lines)):
        if line.head in (".macro", ".end_macro"):
            is_in_macro = line.head == ".macro"
        elif is_in_macro:
            continue
        elif line.head in (".text", ".data", ".ktext", ".kdata"):
            is_in_text = line.head == ".text"
        elif is_in_text and not line.head.startswith(".") and (line.head or line.label):
            yield index, line


def renamed(text: str, new_names: Mapping[str, str]) -> str:
    """A label may be spelled like an instruction, which must then keep its own name."""
    from grader.mips.assembler.forms import FORMS

    tokens = list(TOKEN.finditer(text))
    head = 2 if len(tokens) > 1 and tokens[1][0] == ":" else 0
    for index, token in reversed(list(enumerate(tokens))):
        if token[0] in new_names and not (index == head and token[0].lower() in FORMS):
            text = text[: token.start()] + new_names[token[0]] + text[token.end() :]
    return text


def without_exports(text: str, names: set[str]) -> str:
    """If it is a `.globl`, it no longer names these."""
    line = read_line(text) if ".globl" in text.lower() else None
    if not line or line.head != ".globl" or names.isdisjoint(line.operands):
        return text
    kept = [name for name in line.operands if name not in names]
    return (f"{line.label}: " if line.label else "") + (f".globl {' '.join(kept)}" if kept else "")
