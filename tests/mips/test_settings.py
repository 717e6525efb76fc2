"""MARS's settings in an assignment, and the advice for a program that was written for others."""

import pytest

from grader.app.assignments import version_of
from tests.helpers import findings_of
from tests.lab import EXIT, PRINT_V0, READ

DOUBLE = f"{READ} ; sll $v0, $v0, 1 ; {PRINT_V0}"
RETURNS = f".globl main ; main: {DOUBLE} ; jr $ra"
HELPER_FIRST = (
    f".globl main ; twice: sll $v0, $v0, 1 ; jr $ra ; main: {READ} ; jal twice ; {PRINT_V0} ; {EXIT}"
)
BY_KEYS = f"li $v0, 12 ; syscall ; addi $s0, $v0, -48 ; li $v0, 12 ; syscall ; sll $v0, $s0, 1 ; {PRINT_V0}"
IN_DELAY_SLOT = f"{READ} ; j on ; sll $v0, $v0, 1 ; on: {PRINT_V0}"
AT_ZERO = f"{READ} ; sw $v0, 8($zero) ; lw $t0, 8($zero) ; add $v0, $v0, $t0 ; {PRINT_V0}"
NEEDS = [
    (RETURNS, "main_may_return: true", "nothing called it", 8),
    (HELPER_FIRST, "start_at_main: true", "in twice, and never gets to main", 2),
    (BY_KEYS, "read_char: key", "takes a whole line", 2),
    (IN_DELAY_SLOT, "delayed_branching: true", "only with delayed branching", 3),
    (AT_ZERO, "memory: compact-data-at-zero", "compact memories", 3),
]


def make(lab, settings=""):
    lab.make(DOUBLE, "id: p, program: a.asm", ['stdin: "4\\n"'], keys=f"settings: {{{settings}}}")


@pytest.mark.parametrize(("source", "setting", "said", "line"), NEEDS)
def test_a_failure_names_the_setting_that_mends_it(lab, source, setting, said, line):
    make(lab)
    result = lab.grade(source)
    (advice,) = (found for found in findings_of(result) if said in found.message)
    assert (result.score, advice.line) == (0, line)
    assert f"`settings: {{{setting}}}`" in advice.message
    assert not any("at the call" in note.message for found in findings_of(result) for note in found.notes)


@pytest.mark.long_in_docker
@pytest.mark.parametrize(("source", "setting"), [need[:2] for need in NEEDS])
def test_each_setting_mends_its_program_on_every_engine(lab, worker, source, setting):
    make(lab, setting)
    lab.worker = worker
    assert lab.outcome(source) == (12, None)


@pytest.mark.parametrize(
    "source",
    [
        f"{READ} ; lw $v0, 0($t0) ; {PRINT_V0}",  # a null pointer
        f"main: jal f ; {EXIT} ; f: li $ra, 0 ; jr $ra",  # a helper that has lost its $ra
        f"la $t0, main ; jr $t0 ; main: {READ} ; {PRINT_V0}",
        f"li $v0, 12 ; syscall ; {PRINT_V0}",
    ],
)
def test_an_ordinary_bug_is_not_blamed_on_a_setting(lab, source):
    make(lab)
    result = lab.grade(source)
    assert result.score == 0
    assert not [found for found in findings_of(result) if "settings:" in found.message]


def test_main_must_be_global_to_be_started_at(lab):
    make(lab, "start_at_main: true")
    assert "`.globl main`" in lab.outcome(HELPER_FIRST.removeprefix(".globl main ; "))[1]


def test_a_course_with_delayed_branching_asks_for_nops(lab):
    make(lab, "delayed_branching: true")
    result = lab.grade(f"{READ} ; jal twice ; {PRINT_V0} ; {EXIT} ; twice: sll $v0, $v0, 1 ; jr $ra")
    assert result.score == 0
    assert any("Put a nop after each" in found.message for found in findings_of(result))


def test_assembling_all_files_takes_in_a_handler_that_nothing_names(lab):
    work = {
        "a.asm": f"{READ} ; break ; {PRINT_V0}",
        "handler.asm": ".ktext 0x80000180 ; sll $v0, $v0, 1 ; "
        "mfc0 $k0, $14 ; addi $k0, $k0, 4 ; mtc0 $k0, $14 ; eret",
    }
    make(lab)
    assert lab.grade(work).score == 0
    make(lab, "assemble_all: true")
    assert lab.grade(work).score == 12


def test_a_hidden_case_gets_no_advice(lab):
    lab.make(DOUBLE, "id: p, program: a.asm, hidden: true", ['stdin: "4\\n"'])
    assert not [found for found in findings_of(lab.grade(BY_KEYS)) if "settings:" in found.message]


def test_settings_change_the_version(lab):
    versions = set()
    for setting in ["", *(need[1] for need in NEEDS)]:
        make(lab, setting)
        versions.add(version_of(lab.assignment))
    assert len(versions) == 1 + len(NEEDS)
