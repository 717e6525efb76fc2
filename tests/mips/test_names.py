"""Reading source that need not assemble gives what the assembler would."""

import pytest

from grader.mips.names import code_lines, defined_labels, names_in, renamed


@pytest.mark.parametrize(
    ("source", "defined", "needed"),
    [
        (".data: ; .TEXT: ; .text : ; f: jr $ra", "f", ""),
        (".data ; .word ; 0:10", "", ""),
        ("$L1: j $L2 ; add: b add", "$L1 add", "$L2"),
        (".macro m($x) ; move $a0, $x ; .end_macro", "m", ""),
        (".eqv TESTED twice ; .eqv CALL jal ; CALL TESTED", "TESTED CALL", "twice"),
        (".data ; table: .word first, ; second, third", "table", "first second third"),
        (".data ; .float 1.0 ; 2.0, NaN", "", ""),
    ],
)
def test_names(source, defined, needed):
    names = names_in(source.split(" ; "))
    assert (names.defined, names.needed) == (set(defined.split()), set(needed.split()))


def test_a_directive_with_a_colon_changes_the_segment():
    lines = [".data:", "x: .word 1", ".text:", "f: .globl f", "jr $ra"]
    assert defined_labels(lines) == {"x", "f"}
    assert [index for index, _ in code_lines(lines)] == [3, 4]


def test_only_names_are_renamed():
    assert renamed("b: b b # b", {"b": "own.b"}) == "own.b: b own.b # b"
