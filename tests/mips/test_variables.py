"""Variables by their labels, and memory at fixed addresses."""

import pytest

from tests.helpers import edited
from tests.lab import EXIT, PRINT_V0

BUMP = "f: lw $t0, counter ; addiu $t0, $t0, 1 ; sw $t0, counter ; jr $ra"
COUNTER = f".data ; counter: .word 0 ; .text ; {BUMP}"
BUMPS = {
    "parts": "id: f, changes: counter",
    "cases": ["counter: 7"],
    "declare": "int counter;\nvoid f(void);",
}
SECOND = ".text ; f: la $t0, values ; lw $v0, 4($t0) ; lb $t1, after ; addu $v0, $v0, $t1 ; jr $ra"


def test_a_variable_is_set_and_judged_wherever_it_is(lab, worker):
    lab.make(COUNTER, **BUMPS)
    lab.worker = worker
    moved = f'.data ; text: .asciiz "x" ; counter: .word 99 ; own: .word 0 ; .text ; main: {EXIT} ; {BUMP}'
    assert lab.outcome(edited(moved, "jr $ra", "sw $t0, own ; jr $ra")) == (12, None)
    assert lab.outcome(edited(moved, "$t0, 1", "$t0, 2")) == (0, "expected counter to be 8, not 9")


@pytest.mark.parametrize(
    ("data", "message", "line"),
    [
        (
            "Counter: .word 0",
            "there is no label counter in the .data segment. Is Counter meant to be it?",
            None,
        ),
        ("counter: .half 0 ; other: .half 0", "counter has room for 2 bytes, but needs 4. Make it larger", 2),
        ("x: .word 0 ; counter:", "counter has room for 0 bytes, but needs 4. Make it larger", 3),
        ("x: .byte 0 ; counter: .space 4", "counter is not aligned. Put `.align 2` before it", 3),
    ],
)
def test_a_variable_that_cannot_be_set_is_a_finding(lab, data, message, line):
    lab.make(COUNTER, **BUMPS)
    (part,) = lab.grade(f".data ; {data} ; .text ; f: jr $ra").parts
    assert (part.score, [(one.message, one.line) for one in part.findings]) == (0, [(message, line)])
    assert not part.cases[0].was_run


def test_neighbours_in_the_same_word_keep_their_values(lab):
    code = (
        ".text ; f: lb $v0, before ; lb $t0, letter ; lb $t1, after"
        " ; addu $v0, $v0, $t0 ; addu $v0, $v0, $t1 ; jr $ra"
    )
    program = f".data ; before: .byte 1 ; letter: .byte 0 ; digit: .byte 0 ; after: .byte 2 ; {code}"
    lab.make(
        program,
        "id: f",
        ["given: {letter: 40, digit: 5}, expect: {v0: 43}"],
        "byte letter, digit;\nint f(void);",
    )
    assert lab.outcome(edited(program, "jr", "sb $zero, after ; jr")) == (12, None)
    assert lab.outcome(edited(program, "jr", "sb $zero, digit ; jr")) == (
        9,
        "changed digit, which this call must leave alone",
    )


def test_a_variable_without_a_size_has_room_for_any_case(lab, worker):
    program = f".data ; values: .word 1 ; .word 2 ; after: .byte 100 ; {SECOND}"
    cases = ["given: {values: 5 6 7 8}, expect: {v0: 106}"]
    lab.make(program, "id: f", cases, "int values[];\nint f(void);")
    lab.worker = worker
    assert lab.outcome(f".data ; after: .byte 100 ; values: .word 0, 2 ; {SECOND}") == (12, None)


@pytest.mark.parametrize(
    "data",
    [
        ".data: ; after: .byte 100 ; values: .word 0",
        ".data ; .macro m ; .text ; .end_macro ; values: .word 0 ; after: .byte 100",
        ".data ; values: .word 0 ; .data 0x10020000 ; after: .byte 100",
    ],
)
def test_the_room_is_given_however_the_segments_are_written(lab, data):
    model = f".data ; values: .word 1 ; after: .byte 100 ; {SECOND}"
    lab.make(model, "id: f", ["values: 5 6 7 8"], "int values[];\nint f(void);")
    assert lab.outcome(f"{data} ; {SECOND}") == (12, None)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (COUNTER, {"parts": "id: f"}, "it changes counter. List it under the part's `changes`"),
        (COUNTER, {"cases": [""]}, "depends on what counter starts as. Give counter in the case"),
        (COUNTER, {"declare": "int counter[2];\nvoid f(void);"}, "counter has room for 4 bytes, but needs 8"),
        (
            COUNTER,
            {"parts": "id: f, changes: countr"},
            "no argument or variable 'countr' in memory. Did you mean",
        ),
        (
            COUNTER,
            {"declare": "void f(void);\n[[at(0x400000)]] int counter;"},
            "yaml:7: counter does not fit at",
        ),
    ],
)
def test_mistakes_with_variables(lab, model, options, message):
    assert message in lab.refusal(model, **(BUMPS | options))


def test_printing_the_expected_text_does_not_pass_a_program_whose_input_is_a_variable(lab):
    program = (
        ".data ; n: .word 2 ; twice: .word 0 ; .text ; lw $v0, n"
        f" ; sll $v0, $v0, 1 ; sw $v0, twice ; {PRINT_V0}"
    )
    lab.make(program, "id: p, program: a.asm, changes: twice", ["n: 2", "n: 5"], "int n, twice;")
    assert lab.outcome(edited(program, "lw $v0, n", "li $v0, 2"))[0] == 6
    assert (
        lab.outcome(edited(program, "sw $v0, twice ; ", ""))[1]
        == "expected twice to be 4, not 0. It is never stored to"
    )


def test_a_sum_may_start_from_the_zero_that_the_student_declared(lab):
    model = ".data ; total: .word 0 ; .text ; f: sw $a0, total ; jr $ra"
    lab.make(model, "id: f, changes: total", ["n: 5"], "int total;\nvoid f(int n);")
    assert lab.outcome(edited(model, "f: ", "f: lw $t0, total ; addu $a0, $a0, $t0 ; ")) == (12, None)


COUNTS = ".data ; counts: .space 12 ; .text ; f: lw $t0, counts ; addiu $t0, $t0, 1 ; sw $t0, counts"
CLEARS = edited(COUNTS, "f: ", "f: sw $zero, counts ; ")


def test_a_whole_program_keeps_the_data_that_no_case_gives(lab, worker):
    lab.make(CLEARS, "id: p, program: a.asm, changes: counts", declare="int counts[3];")
    lab.worker = worker
    assert lab.outcome(COUNTS) == (12, None)
    assert lab.outcome(edited(COUNTS, ".space 12", ".word 0, -1, -1")) == (12, None)
    assert lab.outcome(edited(COUNTS, ".space 12", ".word 4:3")) == (0, "expected counts[0] to be 1, not 5")


def test_a_program_that_works_on_its_own_data_is_told_to_give_it(lab):
    part = "id: p, program: a.asm, changes: counts"
    message = lab.refusal(COUNTS, part, declare="int counts[3];")
    assert "its answer depends on what counts starts as. Give counts in the case" in message


def test_a_finding_says_that_a_functions_array_began_as_garbage(lab):
    lab.make(CLEARS + " ; jr $ra", "id: f, changes: counts", [""], "int counts[3];\nvoid f(void);")
    assert lab.outcome(COUNTS + " ; jr $ra")[1].endswith(
        "counts holds garbage at the call, whatever .data says"
    )


def test_an_answer_may_not_depend_on_a_variable_that_the_case_leaves_to_the_student(lab):
    model = ".data ; limit: .word 3 ; .text ; f: lw $v0, limit ; jr $ra"
    assert "Give limit in the case" in lab.refusal(model, "id: f", [""], "int limit;\nint f(void);")


def test_memory_at_a_fixed_address_never_overwrites_a_students_variable(lab):
    plot = ".text ; f: lui $t0, 0x1001 ; sw $a0, 4($t0) ; jr $ra"
    lab.make(plot, "id: f, changes: screen", ["n: 5"], "[[at(0x10010000)]] int screen[4];\nvoid f(int n);")
    assert lab.outcome(f".data ; frame: .space 16 ; own: .word 1 ; {plot}") == (12, None)
    assert lab.outcome(f".data ; own: .word 1 ; frame: .space 16 ; {plot}") == (
        0,
        "own lies in the 16 bytes from 0x10010000, which are for screen. Leave room for that",
    )


@pytest.mark.parametrize("given", ["", "screen: {}, "])
def test_a_screen_at_the_address_of_the_devices(lab, worker, given):
    plot = "f: sll $t0, $a0, 2 ; lui $t1, 0xffff ; addu $t0, $t0, $t1 ; sw $a1, ($t0) ; jr $ra"
    declare = "[[at(0xffff0000)]] unsigned screen[4][4];\nvoid f(int x, int colour);"
    lab.make(plot, "id: f, changes: screen", [given + "x: 1, colour: 255"], declare)
    lab.worker = worker
    assert lab.outcome(plot) == (12, None)
    assert lab.outcome(edited(plot, "jr", "sw $a1, 16($t0) ; jr"))[1].startswith(
        "expected screen[1][1] to be "
    )
    assert lab.outcome(edited(plot, "jr", "sw $a1, 60($t0) ; jr"))[0] == 9


def test_a_list_may_start_at_a_variable(lab):
    program = ".data ; head: .word 0 ; .text ; f: lw $t0, head ; lw $t0, 4($t0) ; sw $t0, head ; jr $ra"
    declare = "struct node { int value; struct node *next; } *head;\nvoid f(void);"
    lab.make(program, "id: f, changes: head", ["given: {head: 1 2 3}, expect: {head: 2 3}"], declare)
    assert lab.outcome(program) == (12, None)


def test_a_reference_can_have_variables_and_fixed_fields(lab):
    reference = """
        def f(record, counter):
            record["name"][:] = b"ab"
            counter[0] += 1
        RECORD = Pointer(Struct(name=FixedText(4)))
        FUNCTIONS = [Function(f, {"record": RECORD, "counter": Variable(Array(Word(), 1))})]
    """
    lab.make(
        None, "id: f, changes: [record, counter]", ["record: {name: zzzz}, counter: 7"], reference=reference
    )
    program = edited(COUNTER, "jr", "li $t0, 0x6261 ; sw $t0, ($a0) ; jr")
    assert lab.outcome(program) == (12, None)
    assert lab.outcome(edited(program, "sw $t0, ($a0)", "sh $t0, ($a0)"))[1].startswith(
        "expected record.name to be 'ab', not 'abzz'"
    )
    assert lab.outcome(edited(program, "$t0, 1 ;", "$t0, 2 ;"))[1] == "expected counter[0] to be 8, not 9"
