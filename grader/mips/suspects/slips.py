"""The small changes that could mend one line."""

from collections.abc import Iterable, Iterator, Sequence

from grader.mips.assembler.forms import Basic
from grader.mips.assembler.lexer import INTEGER, REGISTER
from grader.mips.diagnosis.effects import ACCESSES, effect_of
from grader.mips.machine import RA, REGISTER_NUMBERS, SP
from grader.mips.suspects.bench import Edit
from grader.mips.suspects.lines import Line, Listing

SPARE_REGISTER = REGISTER_NUMBERS["$k1"]
_FAMILIES = (
    "blt ble bgt bge beq bne bltu bleu bgtu bgeu",
    "bltz blez bgtz bgez beqz bnez",
    "slt sle sgt sge sltu",
    "lw lbu lb lhu lh",
    "sw sb sh",
    "add sub",
    "addu subu",
    "addi subi",
    "sll srl sra",
    "and or xor",
    "andi ori xori",
    "mfhi mflo",
    "div mul rem",
    "j jal",
    "add.s sub.s mul.s div.s",
    "add.d sub.d mul.d div.d",
    "bc1t bc1f",
    "c.lt.s c.le.s c.eq.s",
    "c.lt.d c.le.d c.eq.d",
)
_SIBLINGS = {name: family.split() for family in _FAMILIES for name in family.split()}
_PAIRS = (
    "blt/ble bgt/bge bltu/bleu bgtu/bgeu bltz/blez bgtz/bgez beq/bne beqz/bnez slt/sle lw/lbu sw/sb lb/lbu"
)
_OFTEN_CONFUSED = [set(pair.split("/")) for pair in _PAIRS.split()]
_DIGIT_ZERO = ord("0")


def _edit(line: Line, basics: Sequence[Basic] | None, likelihood: float) -> Iterator[Edit]:
    if basics is not None:
        yield Edit(line.address, line.end, basics, line, likelihood=likelihood)


def likely_slips(line: Line, results: Iterable[int]) -> Iterator[Edit]:
    """Its mnemonic or its constant is wrong, or it lacks a load, or it should not be there."""
    for name in _SIBLINGS.get(line.name, ()):
        if name != line.name:
            yield from _edit(line, line.renamed(name), 1.05 if {name, line.name} in _OFTEN_CONFUSED else 0.8)
    for index, value in line.operands_of(INTEGER):
        for other, likelihood in _other_constants(line, value, results).items():
            yield from _edit(line, line.with_operand(index, other), likelihood)
    yield from _through_a_pointer(line)
    if line.name != "jr" and SP not in line.writes:
        yield from _edit(line, [Basic("nop")], 0.5)


def _other_constants(line: Line, value: int, results: Iterable[int]) -> dict[int, float]:
    if SP in line.writes:
        return {}
    if line.last.name in ACCESSES:
        steps = (1, 2) if line.last.name in ("lb", "lbu", "sb") else (4, 8)
        return {value + sign * step: 0.8 for step in steps for sign in (1, -1)}
    others = dict.fromkeys((-value, 0, 2 * value, 4 * value, value // 2, value // 4), 0.7)
    others |= dict.fromkeys((value + 1, value - 1), 0.9 if value or line.name == "li" else 0.81)
    if line.name == "li":
        others |= dict.fromkeys(results, 0.7)
    others |= dict.fromkeys((value + _DIGIT_ZERO, value - _DIGIT_ZERO), 0.8)
    # Its digits may have been meant in the other base, which is no coincidence if it works.
    digits, sign = str(abs(value)), -1 if value < 0 else 1
    if abs(value) > 9 and len(digits) <= 8:
        others[sign * int(digits, 16)] = 1.5
    if abs(value) > 9 and (hexadecimal := f"{abs(value):x}").isdecimal():
        others[sign * int(hexadecimal)] = 1.1
    others.pop(value, None)
    return others


def _through_a_pointer(line: Line) -> Iterator[Edit]:
    """It uses an address where it should use what lies there."""
    if line.base is not None or line.is_call or line.name == "jr":
        return
    for index, register in line.operands_of(REGISTER):
        is_result = index == 0 and line.writes
        is_source = register in line.reads - {SP, RA} and not is_result
        if is_source and (rest := line.with_operand(index, SPARE_REGISTER)):
            is_usual = line.is_test or line.name.startswith("slt") or effect_of(line.last).copies
            for offset in (0, 4):
                load = Basic("lw", SPARE_REGISTER, offset, register)
                yield from _edit(line, [load, *rest], 1.1 if is_usual and not offset else 0.8)


def wrong_labels(line: Line, listing: Listing) -> Iterator[Edit]:
    """It should go to another of its function's, most likely a near one."""
    if line.target is None or not line.values:
        return
    span, target = listing.span_of(line), line.target
    labels = [label for label in listing.code.labels if label in span[1:] and label != target]
    for label in sorted(labels, key=lambda label: min(abs(label - target), abs(label - line.address))):
        yield from _edit(line, line.with_operand(len(line.values) - 1, label), 0.85)


def wrong_registers(line: Line, registers: Iterable[int]) -> Iterator[Edit]:
    """One of its registers should be another that the function uses."""
    for index, register in line.operands_of(REGISTER):
        if register not in (SP, RA):
            for other in registers:
                if other != register:
                    yield from _edit(line, line.with_operand(index, other), 0.85)
