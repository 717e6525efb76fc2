"""Rewrites of one MIPS function that keep its behaviour. Lines come without comments."""

import random
import re
from collections.abc import Callable

from .mips_source import ends, fields, used

PAIRS = {"beq": "bne", "blt": "bge", "bgt": "ble", "beqz": "bnez", "bltz": "bgez", "bgtz": "blez"}
OPPOSITE = PAIRS | {second: first for first, second in PAIRS.items()}
MIRROR = {"beq": "beq", "bne": "bne", "blt": "bgt", "bgt": "blt", "ble": "bge", "bge": "ble"}
PURE = {"li", "la", "move", "add", "addu", "addi", "addiu", "sub", "subu", "sll", "srl", "and", "or", "slt"}
LOADS = {"lw", "lb", "lbu"}
R, SMALL = r"(\$\w+)", r"(-?\d{1,4})"
EQUIVALENTS = {
    rf"move {R} {R}": (r"addu \1, \2, $zero", r"or \1, $zero, \2", r"addiu \1, \2, 0"),
    rf"li {R} 0": (r"move \1, $zero", r"xor \1, \1, \1"),
    rf"li {R} {SMALL}": (r"addiu \1, $zero, \2", r"addi \1, $0, \2"),
    rf"addi?u? {R} \$(?:zero|0) {SMALL}": (r"li \1, \2",),
    rf"addu? {R} {R} \$(?:zero|0)": (r"move \1, \2",),
    rf"addi? {R} {R} {SMALL}": (r"addiu \1, \2, \3",),
    rf"add {R} {R} {R}": (r"addu \1, \3, \2", r"add \1, \3, \2"),
    rf"(addu|mul|and|or|xor) {R} {R} {R}": (r"\1 \2, \4, \3",),
    rf"sub {R} {R} {R}": (r"subu \1, \2, \3",),
    rf"mul {R} {R} 4": (r"sll \1, \2, 2",),
    rf"b(eq|ne|lt|ge|gt|le)z {R} (\w+)": (r"b\1 \2, $zero, \3",),
    rf"b(eq|ne|lt|ge|gt|le) {R} (?:0|\$0|\$zero) (\w+)": (r"b\1z \2, \3",),
    r"j (\w+)": (r"b \1", r"beq $zero, $zero, \1"),
    r"b (\w+)": (r"j \1",),
}


def spell(op: str, *operands: str) -> str:
    return f"{op} {', '.join(operands)}".strip()


def equivalent(line: str, chance: random.Random) -> str:
    op, *operands = parts = fields(line)
    for pattern, choices in EQUIVALENTS.items():
        if found := re.fullmatch(pattern, " ".join(parts)):
            return found.expand(chance.choice(choices))
    if op in MIRROR and len(operands) == 3 and operands[1].startswith("$"):
        return spell(MIRROR[op], operands[1], operands[0], operands[2])
    return line


def independent(first: str, second: str) -> bool:
    one, two = fields(first), fields(second)
    if not {one[0], two[0]} <= PURE | LOADS | {"sw", "sb"}:
        return False
    if one[0] == two[0] == "sw" and all(re.fullmatch(r"\d+\(\$sp\)", p[-1]) for p in (one, two)):
        return one[-1] != two[-1]
    if not {one[0], two[0]} & PURE and not {one[0], two[0]} <= LOADS:
        return False
    return one[1] not in used([second]) and two[1] not in used([first])


def reorder(lines: list[str], chance: random.Random) -> list[str]:
    lines = list(lines)
    for at in range(len(lines) - 1):
        if chance.random() < 0.6 and independent(lines[at], lines[at + 1]):
            lines[at : at + 2] = lines[at + 1], lines[at]
    return lines


def move_slots(lines: list[str], chance: random.Random) -> list[str]:
    """Permute the slots of a frame that is pushed once and reached only by whole words off $sp."""
    stack = [" ".join(fields(line)) for line in lines if used([line]) & {"$sp", "$fp"}]
    push = re.fullmatch(r"addi?u? \$sp \$sp -(\d+)", stack[0]) if stack else None
    if not push:
        return lines
    slots = [str(offset) for offset in range(0, int(push[1]), 4)]
    allowed = rf"[ls]w \$\w+ ({'|'.join(slots)})?\(\$sp\)|addi?u? \$sp \$sp {push[1]}"
    if not all(re.fullmatch(allowed, line) for line in stack[1:]) or "jr $ra" not in map(squeeze, lines):
        return lines
    moved = dict(zip(slots, chance.sample(slots, len(slots)), strict=True))
    return [re.sub(r"(\d*)\(\$sp\)", lambda found: moved[found[1] or "0"] + "($sp)", line) for line in lines]


def squeeze(line: str) -> str:
    return " ".join(line.split())


def turn_branches(lines: list[str], chance: random.Random, label: Callable[[], str]) -> list[str]:
    """Invert branches over a jump, and repeat a loop's test at its bottom."""
    tests = {lines[at][:-1]: fields(line) for at, line in enumerate(lines[1:]) if lines[at].endswith(":")}
    result, bodies = [], {}
    for at, line in enumerate(lines):
        op, *operands = fields(line)
        if op in ("j", "b") and operands[0] in bodies:
            test = tests[operands[0]]
            result += [spell(OPPOSITE[test[0]], *test[1:-1], bodies[operands[0]]), f"j {test[-1]}"]
        elif op in OPPOSITE and at and lines[at - 1].endswith(":") and chance.random() < 0.5:
            bodies[lines[at - 1][:-1]] = body = label()
            result += [line, f"{body}:"]
        elif op in OPPOSITE and chance.random() < 0.4:
            skip = label()
            result += [spell(OPPOSITE[op], *operands[:-1], skip), f"j {operands[-1]}", f"{skip}:"]
        else:
            result.append(line)
    return result


def move_blocks(lines: list[str], chance: random.Random, label: Callable[[], str]) -> list[str]:
    """Send some labelled blocks to the end of the function, with jumps there and back."""
    if not ends(lines):
        return lines
    starts = [at for at, line in enumerate(lines) if at and line.endswith(":")]
    kept, moved = [], []
    for start, stop in zip([0, *starts], [*starts, len(lines)], strict=True):
        block = lines[start:stop]
        if start and len(block) > 3 and chance.random() < 0.25:
            back = label()
            kept += [] if ends(kept) else [f"j {block[0][:-1]}"]
            kept += [] if ends(block) else [f"{back}:"]
            moved += block if ends(block) else [*block, f"j {back}"]
        else:
            kept += block
    return kept + moved


def rewrite(lines: list[str], chance: random.Random, label: Callable[[], str], spare: list[str]) -> list[str]:
    """Every rewrite in turn. Dead code writes only to the `spare` registers."""
    lines = reorder(move_slots(lines, chance), chance)
    result = []
    for line in move_blocks(turn_branches(lines, chance, label), chance, label):
        if fields(line)[0] in PURE and chance.random() < 0.1:
            dead = [f"addiu {register}, {fields(line)[1]}, {chance.randrange(9)}" for register in spare]
            result.append(chance.choice([*dead, "nop"]))
        result.append(equivalent(line, chance) if chance.random() < 0.7 else line)
    return result
