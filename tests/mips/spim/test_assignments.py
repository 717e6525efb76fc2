"""Assignments with `dialect: spim`, and `grader run --dialect spim`."""

import pytest

from tests.helpers import edited, findings_of, grader, write

SPIM = "dialect: spim"
PRINT = "move $a0, $v0; li $v0, 1; syscall"
SUM = """WORD = 4
    .data; values: .word 0:3
    .text
    main: jal total; li $v0, 10; syscall
    total: la $t0, values; li $v0, 0
    next: lw $t1, ($t0); add $v0, $v0, $t1
    addi $t0, WORD; sub $a0, 1; bgtz $a0, next
    j $ra"""
SUMS = {
    "parts": "id: total",
    "cases": ["values: 1 2 3, n: 3", "values: 5 6 7, n: 2"],
    "declare": "int values[3];\nint total(int n);",
}
DOUBLER = f"""twice: add $v0, $a0, $a0
    jr $ra
    main: sub $sp, 4; sw $ra, ($sp)
    li $v0, 5; syscall; move $a0, $v0; jal twice
    {PRINT}
    lw $ra, ($sp); addi $sp, 4
    jr $ra"""
TWICE = "SIZE=1\ntwice: sll $v0, $a0, SIZE; jr $ra"
DRIVER = f"""SIZE = 22
    .data; table: .word 0, 100
    .text
    main: move $s0, $ra; li $a0, SIZE-1; jal twice; {PRINT}; lw $a0, table+4; jal twice; {PRINT}
    jr $s0"""


def test_a_function_with_a_variable(lab):
    lab.make(SUM, **SUMS, keys=SPIM)
    assert lab.outcome(SUM) == (12, None)
    assert lab.outcome(edited(SUM, "main: jal total", "jal absent")) == (12, None)
    assert lab.outcome(edited(SUM, "WORD = 4", ".eqv WORD 4"))[1].startswith(".eqv is MARS's syntax")


def test_a_failure_is_traced_to_its_line(lab):
    lab.make(SUM, **SUMS, keys=SPIM)
    finding = findings_of(lab.grade(edited(SUM, "WORD = 4", "WORD = 2")))[0]
    assert (finding.kind, finding.line) == ("crash", 6)
    findings = findings_of(lab.grade(edited(SUM, "bgtz $a0, next", "bgtz $a0, nxet")))
    assert ("crash", 7) in [(finding.kind, finding.line) for finding in findings]
    assert any("Did you mean next?" in finding.message for finding in findings)


def test_a_function_may_use_the_heap_that_it_has_asked_for(lab):
    model = "f: move $t0, $a0; li $a0, 8; li $v0, 9; syscall; sw $t0, 4($v0); lw $v0, 4($v0); jr $ra"
    lab.make(model, "id: f", ["n: 5"], "int f(int n);", keys=f"{SPIM}\nheap: garbage")
    assert lab.outcome(model) == (12, None)
    assert "sbrk" in lab.outcome(edited(model, "li $a0, 8", "li $a0, 4"))[1]


def test_a_whole_program(lab):
    assignment = lab.make(DOUBLER, "id: p, program: a.asm", ['stdin: "21\\n"', 'stdin: "x"'], keys=SPIM)
    assert [case.returns["output"] for case in assignment.cases] == ["42", "0"]
    assert lab.outcome(DOUBLER) == (12, None)
    wrong = findings_of(lab.grade(edited(DOUBLER, "add $v0, $a0, $a0", "add $v0, $a0, 1")))
    assert not any("$ra" in finding.message for finding in wrong)
    score, message = lab.outcome(edited(DOUBLER, "main:", "start:"))
    assert (score, "no label main" in message) == (0, True)
    assert "SPIM has only 1 to 17" in lab.outcome(edited(DOUBLER, "li $v0, 1;", "li $v0, 36;"))[1]


@pytest.mark.parametrize("driver", [DRIVER, f'{DRIVER}\n.include "a.asm"', f'.include "a.asm"\n{DRIVER}'])
def test_a_driver_keeps_its_own_names(lab, driver):
    assignment = lab.make(TWICE, "id: d, driver: d.asm", keys=SPIM, beside={"d.asm": driver})
    assert assignment.cases[0].returns["output"] == "42200"
    assert lab.outcome(f".data; table: .word 1, 2; .text; .globl main; main: jr $ra\n{TWICE}") == (12, None)
    assert lab.outcome(edited(TWICE, "SIZE=1", "SIZE=2"))[0] == 0
    assert lab.outcome(edited(TWICE, "twice", "thrice"))[1].startswith("there is no label twice")


def test_a_provided_file_is_linked_but_cannot_be_included(lab):
    model = "f: j twice"
    beside = {"twice.asm": f".text; .globl twice; {TWICE}"}
    lab.make(model, "id: f", ["n: 5"], "int f(int n);", keys=f"{SPIM}\nprovided: twice.asm", beside=beside)
    assert lab.outcome(model) == (12, None)
    assert lab.outcome(f'{model}\n.include "twice.asm"')[1].startswith(".include is MARS's syntax")


@pytest.mark.parametrize(
    ("ban", "breach"),
    [
        ("registers: [$fp]", "nop;move $t0,$s8;nop"),
        ("directives: [.data]", "nop;.rdata;.text"),
        ("directives: [.comm]", ".comm x 4"),
        ("labels: [helper]", "nop;helper:nop"),
        ("instructions: [li.s]", "nop;li.s $f0, 1.0"),
        ("base_registers: [$gp]", "lw $t0,($gp);nop"),
    ],
)
def test_rules_see_every_statement_of_a_line(lab, ban, breach):
    rule = f"rules: [{{id: r, says: No., cost: 50%, {ban}}}]"
    lab.make(TWICE, "id: twice", ["n: 5"], "int twice(int n);", keys=f"{SPIM}\n{rule}")
    assert lab.grade(f"{TWICE} #;{breach}").score == 12
    result = lab.grade(f"{TWICE}\n{breach}")
    assert (result.score, [finding.line for finding in findings_of(result)]) == (6, [3])


def test_run(tmp_path):
    write(tmp_path / "a.s", DOUBLER)
    done = grader("run", "a.s", "--dialect", "spim", cwd=tmp_path, stdin="4 and more\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "8", "")
    assert "--dialect spim" in " ".join(grader("run", "a.s", cwd=tmp_path).stderr.split())


def test_run_writes_over_a_file_where_it_has_got_to(tmp_path):
    write(tmp_path / "data", "abcdef")
    text = """.data; name: .asciiz "data"; .text
        main: la $a0, name; li $a1, 2; li $v0, 13; syscall; move $a0, $v0
        move $a1, $gp; li $a2, 2; li $v0, 14; syscall; li $v0, 15; syscall; jr $ra"""
    write(tmp_path / "a.s", text)
    assert grader("run", "a.s", "--dialect", "spim", cwd=tmp_path).returncode == 0
    assert (tmp_path / "data").read_bytes() == b"ababef"


def test_init_sees_that_a_model_is_written_for_spim(tmp_path):
    source = "STEP = 2\nmain: li $v0, 5\nsyscall\naddi $v0, STEP\nmove $a0, $v0\nli $v0, 1\nsyscall\njr $ra\n"
    write(tmp_path / "add.s", source)
    write(tmp_path / "tests/1.in", "3\n")
    write(tmp_path / "tests/1.out", "5")
    done = grader("init", "lab", "--model", "add.s", "--tests", "tests", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "dialect: spim" in (tmp_path / "lab/cases/lab/assignment.yaml").read_text()
