"""Input, output and files, for functions and programs alike."""

import pytest

from grader.report.comparison import compare
from tests.helpers import edited
from tests.lab import EXIT, PRINT_V0, READ, say

SHOW = "f: li $v0, 1 ; syscall ; jr $ra"
OPEN = "li $a2, 0 ; li $v0, 13 ; syscall ; move $a0, $v0 ; la $a1, buffer"
COPY = (
    '.data ; source: .asciiz "in.txt" ; target: .asciiz "out.txt" ; buffer: .space 64 ; .text'
    f" ; f: la $a0, source ; li $a1, 0 ; {OPEN} ; li $a2, 60 ; li $v0, 14 ; syscall ; move $t0, $v0"
    f" ; la $a0, target ; li $a1, 1 ; {OPEN} ; move $a2, $t0 ; li $v0, 15 ; syscall"
)


def adder(first, second, answer):
    asking = f"{say(first)} ; {READ} ; move $t0, $v0 ; {say(second)} ; {READ} ; addu $t0, $t0, $v0"
    return f"{asking} ; {say(answer)} ; move $v0, $t0 ; {PRINT_V0}"


def lines(drawing):
    return [[cell.text for cell in line] for line in drawing.groups]


def test_a_function_must_print_what_the_model_prints_and_may_read(lab):
    model = f"f: beqz $a0, done ; {READ} ; {PRINT_V0} ; done: jr $ra"
    lab.make(model, "id: f", ["n: 1, stdin: '42'", "n: 0"], "void f(int n);")
    assert lab.outcome(model) == (12, None)
    assert lab.outcome(edited(model, "done: ", f"jr $ra ; done: {say('x')} ; "))[0] == 6
    assert lab.outcome("f: nop ; jr $ra")[0] == 0


def test_a_rule_prints_and_reads_where_its_part_compares_output(lab):
    reference = """
        def f(n, stdin): print(n + int(stdin))
        FUNCTIONS = [Function(f, {"n": Word()})]
    """
    lab.make(None, "id: f, compare: spacing", ["n: 2, stdin: '3'"], reference=reference)
    assert lab.outcome(f"f: {READ} ; addu $v0, $v0, $a0 ; {PRINT_V0} ; jr $ra") == (12, None)
    assert lab.outcome(SHOW) == (0, "expected word 1 of the output to be '5', not '2'")


def test_an_argument_may_be_called_output(lab):
    model = f"f: sb $zero, ($a0) ; {say('k')} ; jr $ra"
    case = "given: {}, expect: {output: '', stdout: k}"
    lab.make(model, "id: f, changes: output", [case], "void f(char output[4]);")
    assert lab.outcome(edited(model, "sb $zero, ($a0) ; ", ""))[0] == 0


def test_a_wrong_run_is_a_transcript(lab, worker):
    lab.make(adder("A? ", "B?\n", "="), "id: p, program: a.asm", ['stdin: "2\\n3\\n"'])
    lab.worker = worker
    (case,) = lab.grade(adder("A? ", "B?\n", "-") + f" ; {READ}").parts[0].cases
    ((_, panels),) = [one for one in compare(lab.assignment.cases[0].describe(), case) if one[0] == "output"]
    assert lines(panels[0].drawing)[:3] == [["A? ", "<2>"], ["B?"], ["<3>"]]
    assert lines(case.actual["output"]) == [["A? ", "<2>"], ["B?"], ["<3>"], ["-5", "(no more input)"]]


@pytest.mark.parametrize(
    ("compare_as", "right", "wrong"),
    [
        ("exact", ("A: ", "B: ", "Sum "), ("A:", "B: ", "Sum ")),
        ("spacing", ("A:\n", " B:  ", "Sum\n"), ("A: ", "B: ", "sum ")),
        ("case", ("a: ", "b: ", "SUM "), ("a:", "b: ", "SUM ")),
        ("[spacing, case]", ("a:\n", "b: ", "SUM  "), ("a: ", "b: ", "Total ")),
        ("numbers", ("", "", "The total is "), ("1st: ", "", "")),
        ("prompts", ("First number\n", "", "Sum "), ("A: ", "B: ", "Total ")),
        ("[numbers, prompts]", ("1st: ", "2nd: ", ""), ("", "", "-")),
    ],
)
def test_ways_to_compare_output(lab, compare_as, right, wrong):
    lab.make(
        adder("A: ", "B: ", "Sum "), f"id: p, program: a.asm, compare: {compare_as}", ['stdin: "2\\n3\\n"']
    )
    assert [lab.grade(adder(*words).replace(" ;  ; ", " ; ")).score for words in (right, wrong)] == [12, 0]


def test_a_program_that_need_do_nothing_is_refused(lab):
    assert "a program that does nothing passes" in lab.refusal(
        say("hi"), "id: p, program: a.asm, compare: numbers"
    )


def test_a_program_may_be_called_at_its_main(lab, worker):
    model = f"helper: {EXIT} ; main: {say('m')} ; jr $ra"
    lab.make(model, "id: p, program: a.asm, start: main")
    lab.worker = worker
    assert (lab.grade(model).score, lab.grade(f"main: {say('m')} ; {EXIT}").score) == (12, 12)


@pytest.mark.parametrize(("part", "end"), [("id: p, program: a.asm", EXIT), ("id: f", "jr $ra")])
def test_files_are_given_and_judged_byte_for_byte(lab, worker, part, end):
    data = b"a\r\n\xff\x00b"
    model = f"{COPY} ; {end}"
    lab.make(model, part, ["files: [in.txt]"], "void f(void);", beside={"in.txt": data})
    lab.worker = worker
    assert lab.assignment.cases[0].leaves["files"]["out.txt"].encode(errors="surrogateescape") == data
    assert lab.outcome(model) == (12, None)
    assert lab.outcome(edited(model, "out.txt", "other.txt")) == (0, "the file out.txt was not written")
    assert lab.outcome(edited(model, "$a2, 60", "$a2, 1"))[1].startswith(
        "in the file out.txt, expected line 1 to be 'a\\r\\n'"
    )


def test_a_reference_has_files_too(lab):
    reference = """
        def p(stdin, arguments, files):
            files["out.txt"] = files["in.txt"]
            return ""
        FUNCTIONS = [WholeProgram(p)]
    """
    lab.make(None, "id: p", ["files: {in.txt: hi}"], reference=reference)
    assert (lab.grade(COPY).score, lab.grade(EXIT).score) == (12, 0)


@pytest.mark.parametrize(("written", "size"), [("win.txt", 4), ("{exact: win.txt}", 6)])
def test_a_file_argument_can_keep_its_line_ends(lab, written, size):
    reference = """
        def f(name): return len(name.text)
        FUNCTIONS = [Function(f, {"name": File()}, [Word()])]
    """
    lab.make(None, "id: f", [f"name: {written}"], beside={"win.txt": b"a\r\nb\r\n"}, reference=reference)
    reads = (
        ".data ; buffer: .space 64 ; .text ; f: li $a1, 0"
        f" ; {OPEN} ; li $a2, 60 ; li $v0, 14 ; syscall ; jr $ra"
    )
    assert (lab.assignment.cases[0].returns, lab.outcome(reads)) == ({"v0": size}, (12, None))
