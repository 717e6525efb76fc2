"""The names that some lines of source define, export and use. The lines need not assemble."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.mips.assembler.lexer import MNEMONIC, NAME, classify, is_label
from grader.mips.tokens import TOKEN, tokenize

_SEGMENTS = (".text", ".data", ".ktext", ".kdata")


class Line(NamedTuple):
    """One line's tokens. Whatever it lacks is empty."""

    label: str
    head: str
    """Its instruction, its directive in lower case, or the macro that it calls."""
    operands: list[str]

    @property
    def names(self) -> list[str]:
        """The operands that could be labels."""
        return [operand for operand in self.operands if classify(operand).kind in (NAME, MNEMONIC)]


class Names(NamedTuple):
    """Labels, macros and `.eqv` names alike."""

    defined: set[str]
    exported: set[str]
    used: set[str]

    @property
    def needed(self) -> set[str]:
        """Those that must come from another file."""
        return self.used - self.defined


def label_of(tokens: Sequence[str]) -> str:
    """The one that a line's tokens start with, as the assembler sees it. Empty if there is none."""
    if len(tokens) > 1 and is_label(classify(tokens[0]), classify(tokens[1])):
        return tokens[0]
    return ""


def read_line(text: str) -> Line:
    """Its parts, without its comment."""
    tokens = tokenize(text)
    if label := label_of(tokens):
        tokens = tokens[2:]
    if tokens[1:2] == ["="]:  # SPIM's way to name a constant
        return Line(label, ".eqv", [tokens[0], *tokens[2:]])
    head = tokens[0] if tokens else ""
    return Line(label, head.lower() if head.startswith(".") else head, tokens[1:])


def defined_labels(lines: Iterable[str]) -> set[str]:
    """The labels that start a line, in any segment."""
    return {label for line in lines if ":" in line and (label := label_of(tokenize(line)))}


def names_in(lines: Iterable[str]) -> Names:
    """What a macro's body defines or uses counts too, whether or not the macro is called."""
    names = Names(set(), set(), set())
    parameters: list[str] = []  # one may be spelled `$name`, as a label may
    is_in_words = False
    for line in map(read_line, lines):
        if line.head in (".macro", ".end_macro"):
            parameters = line.operands[1:]
        operands = [name for name in line.names if name not in parameters]
        if line.label:
            names.defined.add(line.label)
        if line.head in (".macro", ".eqv", ".extern"):
            names.defined.update(operands[:1])
        if line.head.startswith("."):
            is_in_words = line.head in (".word", ".half", ".byte")
        elif is_in_words and line.head and classify(line.head).kind == NAME:  # the values go on
            operands.append(line.head)
        if line.head in (".globl", ".extern"):
            names.exported.update(operands)
        elif line.head == ".eqv":
            names.used.update(name for name in operands[1:] if classify(name).kind == NAME)
        elif is_in_words or not line.head.startswith("."):
            names.used.update(operands)
    return names


def placed_lines(lines: Iterable[str]) -> Iterator[tuple[int, Line, str]]:
    """Each line outside any macro, with its index, and the segment in which it starts."""
    segment, is_in_macro = ".text", False
    for index, line in enumerate(map(read_line, lines)):
        if not is_in_macro:
            yield index, line, segment
        if line.head in (".macro", ".end_macro"):
            is_in_macro = line.head == ".macro"
        elif line.head in _SEGMENTS and not is_in_macro:
            segment = line.head


def code_lines(lines: Iterable[str]) -> Iterator[tuple[int, Line]]:
    """Those in .text and outside any macro that have a label, an instruction or a call, by their indexes."""
    for index, line, segment in placed_lines(lines):
        is_statement = line.head and not line.head.startswith(".")
        if segment == ".text" and (line.label or is_statement):
            yield index, line


def renamed(text: str, new_names: Mapping[str, str]) -> str:
    """A label may be spelled like an instruction, which must then keep its own name."""
    tokens = list(TOKEN.finditer(text))
    head = 2 if label_of([token[0] for token in tokens[:2]]) else 0
    for index, token in reversed(list(enumerate(tokens))):
        if token[0] in new_names and not (index == head and classify(token[0]).kind == MNEMONIC):
            text = text[: token.start()] + new_names[token[0]] + text[token.end() :]
    return text


def without_exports(text: str, names: set[str]) -> str:
    """If it is a `.globl`, it no longer names these."""
    line = read_line(text) if ".globl" in text.lower() else None
    if not line or line.head != ".globl" or names.isdisjoint(line.operands):
        return text
    kept = [name for name in line.operands if name not in names]
    return (f"{line.label}: " if line.label else "") + (f".globl {' '.join(kept)}" if kept else "")
