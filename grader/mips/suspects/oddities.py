"""Lines that look wrong by what they meet in a failing run. These show even behind another fault."""

from collections.abc import Iterator, Sequence

from grader.layout.raw import words_in
from grader.mips.assembler.lexer import INTEGER
from grader.mips.suspects.bench import Probe
from grader.mips.suspects.lead import Lead
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.path import Path, compared, histories
from grader.support.text import sentences

_FEWEST_DIGITS, _MOST_DIGITS = 4, 8
_EQUALITIES = ("beq", "bne", "beqz", "bnez")


def strange_constants(listing: Listing, lines: Sequence[Line], probes: Sequence[Probe]) -> Iterator[Lead]:
    """No case holds the number, but some hold what its digits mean in hexadecimal."""
    long = [
        (line, token)
        for line in lines
        for token in line.statement.operands
        if token.kind == INTEGER
        and token.text.isdecimal()
        and _FEWEST_DIGITS <= len(token.text) <= _MOST_DIGITS
    ]
    cases = (probe.call.case for probe in probes)
    words = set(words_in([[case.given, case.leaves, case.returns] for case in cases])) if long else set()
    for line, token in long:
        if token.value not in words and int(token.text, 16) in words:
            why = f"{token.text} is 0x{token.value:08x}, and no value in any of these cases is that"
            yield Lead(listing.definition_of(token.text, line), why, 0.9)


def addresses_as_numbers(path: Path, lines: Sequence[Line], target: Probe) -> Iterator[Lead]:
    """A branch asks whether an address is less than a small number, or the other way round."""
    for line in lines:
        if line.is_test and line.name not in _EQUALITIES and (visits := path.visits(line.end - 4)):
            operands = path.operands(line, visits[0])
            if any(one.is_address for one in operands) and any(one.is_small for one in operands):
                yield Lead(
                    line.location,
                    sentences(f"in {target.id} this {compared(operands)}", *histories(operands)),
                    0.7,
                )
