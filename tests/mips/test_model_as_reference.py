"""Expected values from a model solution, for functions that are declared in C."""

import pytest

from grader.app.assignments import version_of
from grader.mips.simulator.machine import Machine
from grader.report.comparison import compare
from tests.helpers import edited
from tests.lab import EXIT

ADD = "f: addu $v0, $a0, $a1 ; jr $ra"
ADDS = {"parts": "id: f", "cases": ["a: 2, b: 3"], "declare": "int f(int a, int b);"}
COUNT_UP = (
    "f: li $t0, 0 ; next: bge $t0, $a1, done ; sw $t0, ($a0)"
    " ; addiu $a0, $a0, 4 ; addiu $t0, $t0, 1 ; j next ; done: jr $ra"
)
COPY = "f: lb $t0, ($a1) ; sb $t0, ($a0) ; addiu $a0, $a0, 1 ; addiu $a1, $a1, 1 ; bnez $t0, f ; jr $ra"
NODE = "struct node { int value; struct node *next; };\n"
NEW_NODE = "move $t0, $a0 ; li $a0, 8 ; li $v0, 9 ; syscall ; sw $a1, ($v0)"


def test_the_model_gives_the_expected_value_on_every_engine(lab, worker):
    lab.make(ADD, **ADDS)
    lab.worker = worker
    assert lab.outcome("f: add $v0, $a1, $a0 ; jr $ra") == (12, None)
    assert lab.outcome("f: mul $v0, $a1, $a0 ; jr $ra") == (0, "expected $v0 to be 5, not 6")


def test_a_function_that_nothing_declares_takes_words(lab):
    lab.make("double: add $v0, $a0, $a0 ; jr $ra", "id: double", ["given: {a0: 2}, expect: {v0: 4}"])
    assert lab.outcome("double: sll $v0, $a0, 1 ; jr $ra") == (12, None)
    assert lab.outcome("double: add $v0, $a0, $a1 ; jr $ra")[0] == 0


@pytest.mark.parametrize(
    ("model", "why"),
    [
        ("f: lw $v0, ($a0) ; jr $ra", "a.asm:1: tried to load from 0x00000002"),
        ("f: j f", "still running at the limit"),
        (f"f: {EXIT}", "a.asm:2: the function ended the whole program"),
        (
            "f: addu $s0, $a0, $a1 ; move $v0, $s0 ; jr $ra",
            "a.asm:1: f changes $s0 here without having saved it",
        ),
        ("f: sw $a0, 8($sp) ; li $v0, 5 ; jr $ra", "a.asm:1: changed the caller's stack at 8($sp)"),
        ("f: addu $v0, $a0, $t3 ; jr $ra", "a.asm:1: $t3 is used before it is set"),
        ("f: sne $v0, $t3, 0 ; jr $ra", "gives another answer with other garbage"),
        ("f: li $v0, 9 ; syscall ; jr $ra", "depends on the addresses that sbrk gives"),
        ("f: jr $ra", "The function never sets it"),
    ],
)
def test_a_faulty_model_is_a_mistake_in_the_assignment(lab, model, why):
    message = lab.refusal(model, **ADDS)
    assert message.startswith("cases.yaml:2: the model solution fails 'c0': ")
    assert why in message


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("g: jr $ra", {}, "assignment.yaml:8: the model solution fails f: there is no label f"),
        ("f: ad $v0", {}, "assignment.yaml:8: the model solution fails f: a.asm:1: ad is not"),
        (None, {}, "nothing says what is expected. Name a correct solution with `model`"),
        (
            ADD,
            {"cases": ["given: {a: 2, b: 3}, expect: {v0: 6}"]},
            "expects v0 to be '6', but the model solution gives '5'",
        ),
        (ADD, {"cases": ["a: 2"]}, "cases.yaml:2: 'c0' does not give 'b'"),
        (ADD, {"parts": "id: g"}, "assignment.yaml:8: 'g' is not under `declare`. Choose from: f."),
        (
            ADD + " ; helper: jr $ra",
            {"parts": "id: f, calls: helper"},
            "the model solution's f never calls 'helper'",
        ),
        (
            ADD,
            {"keys": "rules: [{id: r, says: No., cost: 5%, instructions: [addu]}]"},
            "a.asm:1: uses addu. No.",
        ),
        (ADD, {"parts": "id: f, registers: {c: $t0}"}, "there is no such argument 'c'"),
        (ADD, {"parts": "id: f, registers: {a: $a0}"}, "two arguments would be in one register"),
        (ADD, {"parts": "id: f, start: main"}, "`start` is for a part with a `program`"),
        (ADD, {"parts": "id: f, compare: spaces"}, "Did you mean 'spacing'?"),
        (ADD, {"parts": "id: f, file: b.asm"}, "'b.asm' is not under `submission`"),
        (
            ADD,
            {"keys": "provided: [macros.asm]"},
            "assignment.yaml:4: there is no file 'macros.asm' beside this one",
        ),
    ],
)
def test_a_mistake_in_a_key_has_its_line_and_its_fix(lab, model, options, message):
    assert message in lab.refusal(model, **(ADDS | options))


def test_a_convention_that_costs_nothing_may_be_broken(lab):
    lab.make("f: addu $s0, $a0, $a1 ; move $v0, $s0 ; jr $ra", **ADDS, keys="costs: {preserved-register: 0%}")
    assert lab.outcome(ADD) == (12, None)


def test_conventions_are_judged_as_with_a_reference(lab):
    lab.make(ADD, **ADDS)
    result = lab.grade("f: li $s1, 0 ; sw $a0, ($gp) ; li $v0, 1 ; syscall ; li $v0, 5 ; jr $ra")
    assert [one.kind for one in result.parts[0].deductions] == ["stray-write", "preserved-register", "output"]


def test_widths_signs_floats_several_results_and_the_stack(lab):
    model = (
        "f: lw $t0, 16($sp) ; lh $t1, 2($a3) ; addu $v0, $t0, $t1 ; addu $v0, $v0, $a0 ; addu $v1, $a1, $a2"
        " ; addu $v1, $v1, $t7 ; add.s $f0, $f12, $f12 ; jr $ra"
    )
    declare = "(int, unsigned, float) f(int8_t a, uint8_t b, char c, short d[2], float x, int e, int g)"
    case = "given: {a: -1, b: 255, c: A, d: 0 -300, x: 1.5, e: 1000, g: 1}, expect: {v0: 699, v1: 321, f0: 3}"
    lab.make(model, "id: f, stack_offset: 16, registers: {g: $t7}", [case], declare)
    assert lab.outcome(model) == (12, None)
    assert lab.outcome(edited(model, "lh ", "lhu ")) == (0, "expected $v0 to be 699, not 66235")


@pytest.mark.parametrize("out", ["int out[5]", "int *out", "int out[n + 2]"])
def test_what_the_model_leaves_alone_in_a_buffer_must_be_left_alone(lab, out):
    lab.make(
        COUNT_UP, "id: f, changes: out", ["given: {n: 3}, expect: {out: 0 1 2}"], f"void f({out}, int n);"
    )
    assert lab.outcome(COUNT_UP) == (12, None)
    assert lab.outcome(edited(COUNT_UP, "bge", "bgt")) == (0, "expected out[3] to be left as it was")
    score, message = lab.outcome(edited(COUNT_UP, "sw $t0, ($a0)", "beqz $t0, zero ; sw $t0, ($a0) ; zero:"))
    assert (score, message.startswith("expected out[0] to be 0, not 0x")) == (0, True)


def test_items_past_a_stated_length_are_free(lab):
    pop = "f: addiu $v0, $a1, -1 ; sw $zero, ($a0) ; jr $ra"
    lab.make(pop, "id: f, changes: a", ["a: 7 8 9, n: 3"], "int f([[length(v0)]] int a[], int n);")
    assert lab.outcome(edited(pop, "jr", "sw $zero, 8($a0) ; jr")) == (12, None)
    assert lab.outcome(edited(pop, "jr", "sw $zero, 4($a0) ; jr")) == (0, "expected a[1] to be 8, not 0")


@pytest.mark.parametrize("out", ["char out[8]", "char *out"])
def test_text_is_compared_up_to_its_zero_byte(lab, out):
    lab.make(
        COPY, "id: f, changes: out", ["given: {s: hello}, expect: {out: hello}"], f"void f({out}, string s)"
    )
    assert lab.outcome(edited(COPY, "jr $ra", "sb $zero, ($a0) ; jr $ra")) == (12, None)
    score, message = lab.outcome(edited(COPY, "sb $t0, ($a0)", "beqz $t0, end ; sb $t0, ($a0) ; end:"))
    assert (score, "zero byte" in message) == (0, True)


def test_a_model_that_leaves_text_unended_is_told_how_to_declare_it(lab):
    model, part = "f: li $t0, 0x6261 ; sh $t0, ($a0) ; jr $ra", "id: f, changes: out"
    assert "declare it [[fixed]]" in lab.refusal(model, part, [""], "void f(char out[4]);")
    lab.make(model, part, [""], "void f([[fixed]] char out[4]);")
    assert lab.outcome("f: li $t0, 0x6261 ; sw $t0, ($a0) ; jr $ra") == (12, None)


def test_a_fixed_field_holds_padding_and_markers_and_is_drawn_in_a_table(lab):
    declare = """
        struct entry { char name[4]; int count; };
        struct table { int size; struct entry slots[]; };
        void f(struct table *t);
    """
    model = "f: li $t0, 0x61 ; sw $t0, 4($a0) ; jr $ra"
    slots = "[{name: {fill: 0xff}, count: 1}, {name: {fill: 0xff}, count: 2}]"
    lab.make(model, "id: f, changes: t", [f"t: {{size: 2, slots: {slots}}}"], declare)
    (case,) = lab.grade(edited(model, "sw", "sh")).parts[0].cases
    assert case.findings[0].message == (
        r"expected t.slots[0].name to be 'a', not 'a\x00\xff\xff'. The rest of its 4 bytes must be zeros"
    )
    assert [[cell.text for cell in row] for row in case.actual["t"].groups] == [
        ["size=2"],
        ["slots", "name", "count"],
        ["[0]", r"'a\x00\xff\xff'", "1"],
        ["[1]", "0xff in every byte", "2"],
    ]


@pytest.mark.parametrize(
    ("matrix", "given", "message"),
    [
        ("int m[2][3]", "m: [1 2 3, 4 5 6], ", "m[0][1] to be 0, not 2"),
        ("int m[2][3]", "m: {0: {1: 2}}, ", "m[0][1] to be 0, not 2"),
        ("[[column_major]] int m[rows][3]", "m: [1 2 3, 4 5 6], ", "m[1][0] to be 0, not 4"),
        ("int m[rows][rows]", "", "m[0][1] to be 0, not 0x"),
        ("char m[rows][4]", "m: [abcd, efgh], ", "m[1] to be '', not 'efgh'"),
    ],
)
def test_two_dimensions(lab, matrix, given, message):
    lab.make(
        "f: sw $zero, 4($a0) ; jr $ra",
        "id: f, changes: m",
        [given + "rows: 2"],
        f"void f({matrix}, int rows);",
    )
    assert lab.outcome("f: nop ; jr $ra")[1].startswith(f"expected {message}")


def test_a_returned_list_may_use_any_nodes(lab):
    push = f"f: {NEW_NODE} ; sw $t0, 4($v0) ; jr $ra"
    by_swapping = (
        f"f: {NEW_NODE} ; lw $t1, ($t0) ; lw $t2, 4($t0) ; sw $t1, ($v0)"
        " ; sw $t2, 4($v0) ; sw $a1, ($t0) ; sw $v0, 4($t0) ; move $v0, $t0 ; jr $ra"
    )
    cases = ["given: {head: 2 3, value: 1}, expect: {v0: 1 2 3}"]
    lab.make(push, "id: f, changes: head", cases, NODE + "struct node *f(struct node *head, int value);")
    assert lab.outcome(by_swapping) == (12, None)
    assert lab.outcome(edited(push, "sw $t0, 4($v0) ; ", ""))[1].startswith(
        "expected $v0 to have 3 nodes, not 1"
    )


def test_a_list_is_judged_too_when_only_its_new_node_is_returned(lab):
    append = f"f: {NEW_NODE} ; sw $v0, 4($t0) ; jr $ra"
    lab.make(append, "id: f, changes: head", ["head: 1, value: 2"], NODE + "node *f(node *head, int value);")
    assert lab.outcome(append) == (12, None)
    assert lab.outcome(edited(append, "sw $v0, 4($t0) ; ", ""))[0] == 0


def test_links_back_are_set_and_judged(lab):
    declare = "typedef struct n { int value; struct n *prev, *next; } Node;\nvoid f(Node **head);"
    pop = (
        "f: lw $t0, ($a0) ; lw $t1, 8($t0) ; lw $t2, 4($t1)"
        " ; bne $t2, $t0, f ; sw $t1, ($a0) ; sw $zero, 4($t1) ; jr $ra"
    )
    lab.make(pop, "id: f, changes: head", ["given: {head: 1 2 3}, expect: {head: 2 3}"], declare)
    assert lab.outcome(edited(pop, "sw $zero, 4($t1) ; ", ""))[1].startswith(
        "expected head[0].prev to be null"
    )


@pytest.mark.parametrize("items", ["1 2", "[]"])
def test_a_pointer_to_the_last_node_is_set_and_judged(lab, items):
    declare = NODE + "struct queue { node *head, *tail; };\nvoid f(queue *q, int value);"
    link = (
        "lw $t1, 4($t0) ; sw $v0, 4($t0) ; beqz $t1, first ; sw $v0, 4($t1) ; jr $ra ; first: sw $v0, ($t0)"
    )
    model = f"f: {NEW_NODE} ; {link} ; jr $ra"
    lab.make(model, "id: f, changes: q", [f"q: {{head: {items}}}, value: 3"], declare)
    assert lab.outcome(edited(model, "sw $v0, 4($t0) ; ", ""))[1].startswith(
        "expected q.tail to be the address of q.head["
    )


def test_a_tree(lab):
    declare = "struct t { int key; struct t *left, *right; };\nvoid f(struct t *root);"
    swap = "f: lw $t0, 4($a0) ; lw $t1, 8($a0) ; sw $t1, 4($a0) ; sw $t0, 8($a0) ; jr $ra"
    case = "given: {root: {key: 2, left: 1}}, expect: {root: {key: 2, right: 1}}"
    lab.make(swap, "id: f, changes: root", [case], declare)
    assert lab.outcome(edited(swap, "sw $t1, 4($a0) ; ", ""))[1].startswith("expected root.left to be null")


def test_a_result_may_point_into_an_argument_in_one_case_and_be_null_in_another(lab):
    find = (
        "f: move $v0, $a0 ; next: lb $t0, ($v0) ; beq $t0, $a1, done"
        " ; addiu $v0, $v0, 1 ; bnez $t0, next ; li $v0, 0 ; done: jr $ra"
    )
    lab.make(find, "id: f", ["s: abc, c: z", "s: abc, c: b"], "char *f(const char *s, char c);")
    assert lab.outcome("f: li $v0, 0 ; jr $ra") == (6, "expected $v0 to be the address of s[1], not null")


def test_own_data_may_be_returned_only_if_the_model_returns_its_own(lab):
    static = '.data ; yes: .asciiz "y" ; .text ; f: la $v0, yes ; jr $ra'
    fresh = "f: li $a0, 4 ; li $v0, 9 ; syscall ; li $t0, 'y' ; sw $t0, ($v0) ; jr $ra"
    lab.make(static, "id: f", [""], "char *f(void);")
    assert (lab.outcome(edited(static, "yes: ", "pad: .word 1 ; yes: "))[0], lab.outcome(fresh)[0]) == (
        12,
        12,
    )
    lab.make(fresh, "id: f", [""], "char *f(void);")
    assert lab.outcome(static)[0] == 0


def test_a_new_array_needs_a_length(lab):
    make = "f: move $t0, $a0 ; sll $a0, $a0, 2 ; li $v0, 9 ; syscall ; sw $t0, 4($v0) ; jr $ra"
    assert "Declare it with [[length(NAME)]]" in lab.refusal(make, "id: f", ["n: 2"], "int *f(int n);")
    lab.make(make, "id: f", ["given: {n: 2}, expect: {v0: 0 2}"], "[[length(n)]] int *f(int n);")
    (case,) = lab.grade(edited(make, "sll $a0, $a0, 2", "li $a0, 4")).parts[0].cases
    assert case.findings[0].message == "$v0 points to only 4 allocated bytes, where 8 are needed"


def test_a_pointer_that_was_passed_may_be_stored(lab):
    declare = "struct person { char *name; };\nvoid f(struct person *p, char *name);"
    lab.make("f: sw $a1, ($a0) ; jr $ra", "id: f, changes: p", ["p: {name: Ada}, name: Ben"], declare)
    assert lab.outcome("f: sw $a1, ($a0) ; nop ; jr $ra") == (12, None)
    assert lab.outcome("f: nop ; jr $ra")[1].startswith("expected p.name to be 'Ben', not 'Ada'")


def test_a_node_that_is_taken_out_is_returned_as_itself(lab):
    pop = "f: lw $v0, ($a0) ; lw $t0, 4($v0) ; sw $t0, ($a0) ; jr $ra"
    lab.make(pop, "id: f, changes: head", ["head: 1 2 3"], NODE + "node *f(node **head);")
    assert lab.outcome(edited(pop, "jr", "sw $zero, 4($v0) ; jr")) == (12, None)
    assert lab.outcome(edited(pop, "jr", "move $v0, $t0 ; jr"))[0] == 0


def test_what_is_const_inside_an_argument_must_not_change(lab):
    declare = "struct person { const char *name; int age; };\nvoid f(struct person *p);"
    model = "f: sw $zero, 4($a0) ; jr $ra"
    lab.make(model, "id: f, changes: p", ["p: {name: Ada, age: 3}"], declare)
    assert lab.outcome(model) == (12, None)
    assert lab.grade(edited(model, "jr", "lw $t0, ($a0) ; sb $zero, ($t0) ; jr")).score < 12


def test_an_array_in_a_struct_has_as_many_items_as_another_field_says(lab):
    declare = "struct table { int room; int slots[room]; };  # as in the hand-out\nvoid f(struct table *t);"
    case = "given: {t: {room: 3, slots: 7}}, expect: {t: {room: 3, slots: 7 0 3}}"
    model = "f: lw $t0, ($a0) ; sw $t0, 12($a0) ; jr $ra"
    lab.make(model, "id: f, changes: t", [case], declare)
    assert lab.outcome(model) == (12, None)


def test_a_list_of_structs_for_a_pointer_to_one_is_told_how_to_declare_it(lab):
    declare = "struct point { int x; };\nint f(struct point *p);"
    message = lab.refusal("f: lw $v0, ($a0) ; jr $ra", "id: f", ["p: [{x: 1}, {x: 2}]"], declare)
    assert "For an array, declare it with `[]`" in message


def test_a_large_grid_is_shown_around_its_first_difference(lab):
    model = "f: sw $a1, 3280($a0) ; jr $ra"
    lab.make(model, "id: f, changes: m", ["m: {}, n: 5"], "void f(int m[40][40], int n);")
    (case,) = lab.grade("f: nop ; jr $ra").parts[0].cases
    *_, expected, actual = dict(compare(lab.assignment.cases[0].describe(), case))["m"]
    assert [cell.text for cell in expected.drawing.groups[4]] == ["[20]", *"0005000"]
    assert (actual.title, actual.marked, len(actual.drawing.groups)) == ("part of actual", {(4, 4)}, 8)


def test_a_reference_and_the_model_may_share_an_assignment(lab):
    reference = """
        def g(): return 7
        FUNCTIONS = [Function(g, {}, [Word()])]
    """
    parts = ["id: f, cases: cases.yaml", "id: seven, function: g, cases: g.yaml"]
    lab.make(
        ADD, parts, ADDS["cases"], ADDS["declare"], beside={"g.yaml": "cases: [{id: g}]"}, reference=reference
    )
    assert lab.outcome(ADD + " ; g: li $v0, 7 ; jr $ra") == (24, None)


def test_a_slow_model_is_run_again_only_when_something_has_changed(lab, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE_DIR", str(lab.folder / "cache"))
    runs, run = [], Machine.run
    monkeypatch.setattr(Machine, "run", lambda machine, job: runs.append(job) or run(machine, job))
    slow = "f: li $t0, 3000 ; wait: addiu $t0, $t0, -1 ; bnez $t0, wait ; addiu $v0, $a0, 1 ; jr $ra"

    def load(model, case):
        runs.clear()
        assignment = lab.make(model, "id: f", [case], "char *f(char *s);")
        return bool(runs), assignment.cases[0].returns["v0"]["name"], version_of(assignment)

    first, second = load(slow, "s: abc"), load(slow, "s: abc")
    assert (first[:2], second) == ((True, "s[1]"), (False, *first[1:]))
    assert lab.outcome(slow) == (12, None)
    assert load(slow, "s: abd")[:2] == (True, "s[1]")
    assert load(edited(slow, "$a0, 1", "$a0, 2"), "s: abd")[:2] == (True, "s[2]")
