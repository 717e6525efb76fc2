"""Disguises of MIPS programs."""

import random
import re

from .mips_rewrite import rewrite, spell, squeeze
from .mips_source import Source, bare, defined, ends, fields, parse, used
from .words import REMARKS, fresh, longer, new_names, substitute, words

TEMPORARY = [f"$t{number}" for number in range(10)]
SAVED = [f"$s{number}" for number in range(8)]
NUMBERED = {f"${8 + at}": name for at, name in enumerate(TEMPORARY[:8] + SAVED + TEMPORARY[8:])}


def abbreviate(
    lines: list[str], source: Source, chance: random.Random, taken: set[str], dialect: str
) -> list[str]:
    """Hide numbers behind constants and, for MARS (SPIM has none), instructions in macros."""
    if not dialect:
        return lines
    mars = dialect == "mars"
    result = []
    for line in lines:
        op, *operands = fields(line)
        if op in ("li", "addi", "addiu") and operands[-1].isdigit() and chance.random() < 0.3:
            name = fresh(taken, chance).upper()
            source.constants.append(f".eqv {name} {operands[-1]}" if mars else f"{name} = {operands[-1]}")
            line = spell(op, *operands[:-1], name)
        elif mars and op in ("sw", "lw", "move") and operands[0][0] == "$" and chance.random() < 0.2:
            name = fresh(taken, chance)
            source.constants.append(f".macro {name} (%r)\n{spell(op, '%r', *operands[1:])}\n.end_macro")
            line = f"{name} ({operands[0]})"
        result.append(line)
    return result


def lay_out(lines: list[str], chance: random.Random) -> list[str]:
    indent = chance.choice(("\t", "    "))
    return [
        f"\n{line}"
        if line.endswith(":")
        else indent + line + (chance.random() < 0.2) * f"  # {chance.choice(REMARKS)}"
        for line in lines
    ]


def mask(
    source: Source, keep: set[str], taken: set[str], chance: random.Random, deep: bool, dialect: str
) -> Source:
    """Disguise all of `source` but the names in `keep`."""
    result = Source([*filter(None, map(bare, source.constants))], [*filter(None, map(bare, source.data))], {})
    present = words(substitute(bare(source.text()), NUMBERED))
    spare = [register for register in TEMPORARY if register not in present]
    names = {}
    for bank in (TEMPORARY, SAVED):
        names |= dict(zip(bank, chance.sample(bank, len(bank)), strict=True))
    code = [line for lines in source.functions.values() for line in lines]
    own = defined(source.constants + source.data + code) - keep
    # A label that is spelled like a mnemonic stays, or the instruction would be renamed with it.
    own -= {fields(bare(line))[0] for line in code} - defined(source.constants)
    names |= new_names((name for name in own if not any(f"{name}." in line for line in code)), taken, chance)
    for name, raw in source.functions.items():
        lines = [substitute(line, NUMBERED) for line in map(bare, raw) if line]
        if deep:
            lines = rewrite(lines, chance, lambda: fresh(taken, chance), spare)
            lines = abbreviate(lines, result, chance, taken, dialect)
        result.functions[name] = lay_out([substitute(line, names) for line in lines], chance)
    result.constants = [substitute(substitute(entry, NUMBERED), names) for entry in result.constants]
    result.data = [substitute(entry, names) for entry in result.data]
    return result


def dialect_of(text: str) -> str:
    """The assembler that the program's directives or system calls need; empty if either will do."""
    if re.search(r"\.(eqv|macro)\b|\$v0[\s,]+(\$(zero|0)[\s,]+)?[345]\d\b", bare(text)):
        return "mars"
    return "spim" if re.search(r"(?m)^\s*\w+\s*=", text) else ""


def whole(text: str, host: str, chance: random.Random, deep: bool) -> str:
    source = parse(text)
    required = {"main"} | (set(source.functions) & set(parse(host).functions))
    result = mask(source, required, words(text), chance, deep, dialect_of(text))
    # The entry point stays first, and code that runs off its end stays last.
    order = [name for name, lines in source.functions.items() if used(lines)]
    middle = [name for name in order[1:] if ends(source.functions[name])]
    shuffled = (
        order[:1] + chance.sample(middle, len(middle)) + [name for name in order[1:] if name not in middle]
    )
    result.functions = {name: result.functions[name] for name in shuffled}
    return result.text()


def extract(source: Source, chosen: list[str], provided: set[str]) -> Source:
    """The chosen functions, with whatever they need that is not `provided`."""
    part = Source([], [], {name: source.functions[name] for name in chosen})
    while True:
        lines = part.constants + part.data + [line for body in part.functions.values() for line in body]
        missing = used(lines) - defined(lines) - provided
        grown = Source(
            [entry for entry in source.constants if entry in part.constants or defined([entry]) & missing],
            [entry for entry in source.data if entry in part.data or defined([entry]) & missing],
            {
                n: body
                for n, body in source.functions.items()
                if n in part.functions or defined(body) & missing
            },
        )
        if grown == part:
            return part
        part = grown


def outline(lines: list[str]) -> list[str]:
    return [squeeze(line) for line in map(bare, lines) if line]


def partial(text: str, host: str, chance: random.Random, deep: bool) -> str:
    source, target = parse(text), parse(host)
    provided = defined(target.constants + target.data) | set(target.functions)
    provided -= defined(source.constants) - defined(target.constants)  # the host's label is no constant
    sizes = {
        name: len(outline(lines))
        for name, lines in source.functions.items()
        if name and outline(lines) != outline(target.functions.get(name, []))
    }
    # Prefer functions that do not drag most of the program along.
    limit = len(outline(source.text().splitlines())) / 2
    light = {
        n: size
        for n, size in sizes.items()
        if len(outline(extract(source, [n], provided).text().splitlines())) < limit
    }
    part = extract(source, longer(light if len(light) >= 2 else sizes, chance), provided)
    # The host's function stays if the rest of the host jumps into it.
    replaced = set()
    for name in set(part.functions) & set(target.functions) - {""}:
        rest = [line for other, lines in target.functions.items() if other != name for line in lines]
        if not (defined(target.functions[name]) - {name}) & used(rest + target.data):
            replaced.add(name)
            target.functions[name] = []
    taken = words(text) | words(host)
    if deep:
        part = mask(part, replaced, taken, chance, deep, dialect_of(host))
    clashes = defined(part.text().splitlines()) & defined(target.text().splitlines())
    names = new_names(clashes, taken, chance)
    target.constants += [substitute(entry, names) for entry in part.constants]
    target.data += [substitute(entry, names) for entry in part.data]
    for name, lines in part.functions.items():
        target.functions[name if name in replaced else f"+{name}"] = [
            substitute(line, names) for line in lines
        ]
    return target.text()
