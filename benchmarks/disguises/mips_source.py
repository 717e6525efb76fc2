"""MIPS source, cut into declarations and functions."""

import re
from dataclasses import dataclass

from .words import STRING, words

LABEL = re.compile(r"\s*([A-Za-z_][\w.]*)\s*:")
CONSTANT = re.compile(r"\s*(?:\.eqv\s+(\w+)|(\w+)\s*=|\.macro\s+(\w+))")
OPERAND = re.compile(rf"(?:{STRING}|\s*[+*]\s*|\s+-\s+|\s*\([^)]*\)|[^,\s])+")
JUMPS = ("j", "b", "jr")


@dataclass
class Source:
    constants: list[str]  # one entry a constant or macro
    data: list[str]  # one entry a label, with its values
    functions: dict[str, list[str]]

    def text(self) -> str:
        code = [line for lines in self.functions.values() for line in lines]
        return "\n".join([*self.constants, ".data", *self.data, ".text", *code]) + "\n"


def bare(line: str) -> str:
    return re.sub(rf"({STRING})|#.*", lambda found: found[1] or "", line).strip()


def fields(line: str) -> list[str]:
    """The mnemonic, then the operands."""
    op, *rest = line.split(None, 1) or [""]
    return [op, *(operand.strip() for operand in OPERAND.findall("".join(rest)))]


def defined(lines: list[str]) -> set[str]:
    found = (LABEL.match(line) or CONSTANT.match(line) for line in lines)
    return {match[match.lastindex or 0] for match in found if match}


def used(lines: list[str]) -> set[str]:
    return words(bare("\n".join(lines)))


def ends(lines: list[str]) -> bool:
    """Whether control cannot run off the end of these lines."""
    last = [fields(code) for code in map(bare, lines) if code][-2:]
    return bool(last) and (last[-1][0] in JUMPS or last == [["li", "$v0", "10"], ["syscall"]])


def statements(text: str) -> list[str]:
    """One label, statement or whole macro an entry."""
    entries = []
    for line in re.findall(r"(?m)^[ \t]*\.macro\b[\s\S]*?\.end_macro.*|^.*", text):
        while (label := LABEL.match(line)) and bare(line[label.end() :]):
            entries.append(label[0])
            line = line[label.end() :]
        entries.append(line)
    return entries


def parse(text: str) -> Source:
    """A function starts at a called label that nothing falls into, so functions can move freely."""
    source = Source([], [""], {"": []})
    called = {"main", *re.findall(r"\bjal\s+(\w+)", bare(text))}
    current, in_data = source.functions[""], False
    for line in statements(text):
        op, label = fields(bare(line))[0], LABEL.match(line)
        if op in (".data", ".text"):
            in_data = op == ".data"
        elif CONSTANT.match(line) or op in (".globl", ".include"):
            source.constants.append(line)
        elif in_data and label:
            source.data.append(line)
        elif in_data:
            source.data[-1] += "\n" + line
        else:
            if label and label[1] in called and (ends(current) or not used(current)):
                current = source.functions.setdefault(label[1], [])
            current.append(line)
    return source
