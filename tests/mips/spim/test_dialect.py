"""What the SPIM dialect does where no spim is at hand, and what each dialect says of the other's syntax."""

from dataclasses import replace
from random import Random

import pytest

from grader.mips.dialects.spim.dialect import SPIM as DIALECT
from grader.mips.dialects.spim.lines import separate
from grader.mips.includes import without_includes
from grader.mips.job import Cause, Ending
from grader.mips.settings import USUAL
from grader.mips.simulator.table import rows_with
from tests.mips.spim.generated import FEATURES, trial
from tests.mips.spim.real import SPIM, run

PRINT = "li $v0, 1; syscall"


def test_main_is_called_wherever_it_is_and_may_return():
    _, dump = run(f"STEP = 2\nhelper: addi $a0, STEP; {PRINT}; jr $s0\nmain: move $s0, $ra; j helper")
    assert (dump.ending, dump.stdout) == (Ending.EXITED, b"3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start: jr $ra", Cause.NO_MAIN),
        (".data\nmain: jr $ra", Cause.NO_MAIN),
        ("main: j nowhere", Cause.NO_LABEL),
        ("main: li $v0, 34; syscall", Cause.UNKNOWN_SYSCALL),
        ("main: li $t0, 0x7fffffff; add $t0, 1; jr $ra", Cause.OVERFLOW),
        ("main: li $a0, 4; li $v0, 9; syscall; sw $0, ($v0); sw $0, 4($v0); jr $ra", Cause.BAD_STORE),
        ("main: sub $sp, 4; sw $0, ($sp); b main", Cause.BAD_STORE),
    ],
)
def test_a_fault_ends_the_run(text, cause):
    assert run(text)[1].fault.cause is cause


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("main: jr $ra; j mian", "there is no label mian. Did you mean main?"),
        ("main: addi $t0, 40000; jr $ra", "addi takes -32768 to 32767"),
        ("main: lw $t0, x; jr $ra; x: .word 1", "Put .data before it"),
        (".data; .byte 1, '\\n'; .text; main: jr $ra", "Write its code, 10"),
        (".data; .space 70000; x: .word 1; .text; main: lw $t0, x; jr $ra", "only 64 KB"),
    ],
)
def test_what_runs_with_a_warning(text, warning):
    assembly, dump = run(text)
    assert dump.ending is Ending.EXITED
    assert [warning in problem.message for problem in assembly.warnings] == [True]


def test_text_that_is_not_ascii_is_printed_as_it_is():
    _, dump = run('# é\n.data; s: .asciiz "é"; .text; main: la $a0, s; li $v0, 4; syscall')
    assert dump.stdout == "é".encode()


def test_an_error_keeps_its_line_and_column():
    assembly, _ = run('.data; s: .asciiz "a\nb"\n.text\nmain: nop; li $t0, 1; lii $t0, 1')
    assert [(error.location.line, error.column) for error in assembly.errors] == [(4, 23)]


def test_several_files():
    first = f".globl shared; shared: {PRINT}; jr $s0\nmain: move $s0, $ra; li $a0, 7; j later"
    assert run(first, "later: j shared")[1].stdout == b"7"
    assert run("hidden: jr $ra", "main: j hidden")[1].fault.cause is Cause.NO_LABEL


def test_delayed_branching_leaves_pseudo_instructions_whole():
    text = (
        f"main: li $t0, -6; abs $t0, $t0; sge $t1, $t0, 2; div $a0, $t0, $t1; b on; add $a0, 1; on: {PRINT}"
    )
    assert run(text, settings=replace(SPIM, delayed_branching=True))[1].stdout == b"7"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (".eqv N 4", "MARS's syntax, which SPIM refuses. Write `NAME = 4`"),
        (".macro done(%code)", "make it a function"),
        ('.include "other.s"', "Copy that file's lines in"),
        ("subi $t0, $t0, 1", "Write `sub`"),
        (".data\n.word 1\n2", "Start each line with its directive"),
        (".globl a, c", "a line of its own"),
        ("ADD $t0, $t0, $t0", "small letters, unlike MARS: add"),
        ("li $t0, '\\n'", "Write its code, 10"),
        (".data\n.float 1", "as in 1.0"),
        ("la $t0, x-4", "x - 4"),
        ("li $t0, N\nN = 4", "an earlier line"),
        ("b: nop", "b is an instruction"),
        ("move $at, $t0", ".set noat"),
        ("__start: nop", "Start the program at main"),
        ("cfc1 $t0, $31", "the grader does not support it"),
    ],
)
def test_spim_refuses_and_says_what_to_write(text, advice):
    assert advice in run(text)[0].errors[0].message


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("addi $t0, 1", "`addi $t0, $t0, 1`"),
        (".eqv N 8\nx: subu $sp, N", "`subu $sp, $sp, N`"),
        ("N = 4", "`.eqv N 4`"),
        ("N=4", "`.eqv N 4`"),
        ("nop; nop", "a line of its own"),
        ("j $31", "`jr $31`"),
        ("slt $t0, 3", "`slti $t0, $t0, 3`"),
        ("nor $t0, $t1, 1", "`li $t9, 1` and then `nor $t0, $t1, $t9`"),
        ("li.d $f0, 1.5", "`value: .double 1.5`"),
        ("x: lw $t0, x - 4($s8)", "`lw $t0, x+-4($fp)`"),
        ("li $t0, 4+4", "`li $t0, 8`"),
        ("x: bal x", "`bgezal $zero, x`"),
        (".align 2", "leave it out"),
        (".globl __start", "leave it out"),
        (".rdata\n.word 1", "`.data`"),
    ],
)
def test_mars_names_spims_syntax(text, spelling):
    message = run(text, settings=USUAL)[0].errors[-1].message
    assert "This is SPIM's syntax" in message
    assert spelling in message
    assert "dialect: spim" in message


@pytest.mark.parametrize(
    "text", ["j nowhere", "add $t0, $t1", "nop ; a comment", "x: nop\nx: nop", "sll $t0, $t0, 32", "N = $t0"]
)
def test_mars_does_not_blame_spim_for_other_mistakes(text):
    assert "SPIM" not in run(text, settings=USUAL)[0].errors[0].message


def test_the_table_has_every_instruction_that_a_form_makes():
    made = set()
    for name, shape in FEATURES:
        known = shape.replace("n+i", "i")
        made |= {
            one.name for one in DIALECT.forms[name][known](*[2] * sum(kind not in "()" for kind in known))
        }
    assert made == rows_with(DIALECT.core_changes).keys() - {"odd_pair", "no_label"}


def test_damaged_source_raises_nothing_in_either_dialect():
    for number in range(300):
        random, text = Random(number), trial(number)[0]
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice("\"';=:()\\$.-+x0 \n#é") + text[at + random.randint(0, 3) :]
        run(text)
        run(text.replace(";", "\n"), settings=USUAL)
        once = separate(without_includes("a.s", text))
        assert [line.strip() for line in separate(once).lines] == [line.strip() for line in once.lines]
