"""Functions that change a list or a tree, and return a node."""

from shutil import unpack_archive

import pytest

from grader.app.assignments import load_assignment
from tests.helpers import edited

NODE = "struct node { int value; struct node *next; };\n"
BY_HEAD = NODE + "node *f(node *head, int n);"
CHANGES = "id: f, changes: head"
TO_NTH = "f: addiu $a1, $a1, -1 ; beqz $a1, there ; lw $a0, 4($a0) ; j f ; there: lw $v0, 4($a0)"
CUT = f"{TO_NTH} ; sw $zero, 4($a0) ; jr $ra"
UNLINK = f"{TO_NTH} ; lw $t0, 4($v0) ; sw $t0, 4($a0) ; jr $ra"
CLEARED = edited(UNLINK, "jr", "sw $zero, 4($v0) ; jr")
FIND = (
    "f: move $v0, $a0 ; next: beqz $v0, done ; lw $t0, ($v0) ; beq $t0, $a1, found ; lw $v0, 4($v0) ; j next"
)
UPDATE = f"{FIND} ; found: sw $zero, ($v0) ; done: jr $ra"


def passes(lab, work):
    return [case.passed for case in lab.grade(work).parts[0].cases]


def test_both_halves_of_a_cut_list_are_judged(lab):
    lab.make(CUT, CHANGES, [f"head: 1 2 3, n: {n}" for n in (1, 2, 3)], BY_HEAD)
    assert lab.outcome(CUT) == (12, None)
    assert passes(lab, edited(CUT, "sw $zero, 4($a0)", "nop")) == [False, False, True]
    assert passes(lab, edited(CUT, "jr", "sw $zero, ($a0) ; jr")) == [False] * 3


def test_cases_that_could_be_a_cut_or_a_deletion_must_say_which(lab):
    assert "State head under a case's `expect`" in lab.refusal(CUT, CHANGES, ["head: 1 2 3, n: 1"], BY_HEAD)
    lab.make(CUT, CHANGES, ["given: {head: 1 2 3, n: 1}, expect: {head: 1, v0: 2 3}"], BY_HEAD)
    assert (passes(lab, CUT), passes(lab, edited(CUT, "sw $zero, 4($a0)", "nop"))) == ([True], [False])
    assert passes(lab, edited(CUT, "jr", "sw $zero, 4($v0) ; jr")) == [False]


def test_a_list_is_judged_when_a_node_is_found_and_updated(lab):
    lab.make(UPDATE, CHANGES, [f"head: 1 2 3, n: {n}" for n in (1, 2, 9)], BY_HEAD)
    assert lab.outcome(UPDATE) == (12, None)
    spoils = edited(UPDATE, "lw $v0, 4($v0)", "sw $a1, ($v0) ; lw $v0, 4($v0)")
    assert passes(lab, spoils) == [True, False, False]
    assert lab.outcome(spoils)[1] == "expected head[0] to be 1, not 2"


def test_a_list_whose_new_start_is_returned_is_judged_only_by_that(lab):
    def without(tidying):
        return (
            "f: sw $a0, -4($sp) ; addiu $t1, $sp, -8 ; next: lw $t2, 4($t1) ; beqz $t2, done ; lw $t0, ($t2)"
            " ; beq $t0, $a1, drop ; move $t1, $t2 ; j next ; drop: lw $t0, 4($t2) ; sw $t0, 4($t1)"
            f" ; {tidying} ; j next ; done: lw $v0, -4($sp) ; jr $ra"
        )

    ways = ["nop", "sw $zero, 4($t2)", "sw $zero, ($t2)", "sw $t2, 4($t2)"]
    cases = [f"head: {items}, n: 1" for items in ("1", "1 2 3", "2 1 3", "1 2 1 3", "1 1 2", "[]")]
    for model in ways:
        lab.make(without(model), CHANGES, cases, BY_HEAD)
        assert [lab.grade(without(way)).score for way in ways] == [12] * 4


@pytest.mark.parametrize("model", [UNLINK, CLEARED])
@pytest.mark.parametrize("items", ["1 2 3", "1 2 3 4"])
def test_a_node_that_is_taken_out_is_judged_by_its_value_and_not_its_link(lab, model, items):
    lab.make(model, CHANGES, [f"given: {{head: {items}, n: 2}}, expect: {{v0: 3}}"], BY_HEAD)
    for work in (UNLINK, CLEARED, edited(UNLINK, "jr", "sw $v0, 4($v0) ; jr")):
        assert lab.outcome(work) == (12, None)
    assert lab.outcome(edited(model, "jr", "sw $zero, ($v0) ; jr")) == (0, "expected $v0 to be 3, not 0")
    assert lab.outcome(edited(model, "jr", "move $v0, $a0 ; jr")) == (
        0,
        "expected $v0 to be the node that is taken out, not the address of head[1]",
    )
    assert passes(lab, edited(model, "sw $t0, 4($a0)", "nop")) == [False]


def test_a_bundle_judges_a_node_that_is_taken_out(day, lab):
    lab.make(CLEARED, CHANGES, ["head: 1 2 3 4, n: 2"], BY_HEAD)
    day.run("export", "student", "--assignment", lab.beside, "--out", "out.zip")
    unpack_archive(day.folder / "out.zip", day.folder / "out")
    lab.assignment = load_assignment(next(day.folder.glob("out/**/cases/lab")))
    assert (lab.grade(UNLINK).score, lab.grade(edited(UNLINK, "jr", "sw $zero, ($v0) ; jr")).score) == (12, 0)


def test_a_list_that_is_made_of_one_that_may_change_is_judged_by_its_values(lab):
    swap = "f: lw $v0, 4($a0) ; sw $a0, 4($v0) ; sw $zero, 4($a0) ; jr $ra"
    lab.make(swap, "id: f, may_change: head", ["head: 1 2, n: 0"], BY_HEAD)
    by_values = (
        "f: lw $t0, 4($a0) ; lw $t1, ($a0) ; lw $t2, ($t0) ; sw $t2, ($a0) ; sw $t1, ($t0) ; move $v0, $a0"
    )
    assert (passes(lab, by_values + " ; jr $ra"), passes(lab, "f: lw $v0, 4($a0) ; jr $ra")) == (
        [True],
        [False],
    )


@pytest.mark.parametrize("result", ["node", "int"])
def test_minus_one_may_stand_for_no_address(lab, result):
    null = f"{FIND} ; found: jr $ra ; done: jr $ra"
    minus_one = edited(null, "done:", "done: li $v0, -1 ;")
    options = {
        "parts": "id: f",
        "cases": ["head: 1, n: 2"],
        "declare": f"{NODE}{result} *f(node *head, int n);",
    }
    lab.make(minus_one, **options)
    assert (lab.outcome(minus_one), lab.outcome(null)) == ((12, None), (0, "expected $v0 to be -1, not 0"))
    lab.make(null, **options | {"cases": ["head: 1, n: 2", "head: 1, n: 1"]})
    score, message = lab.outcome(minus_one)
    assert score == 6
    assert message in ("expected $v0 to be null, not -1", "$v0 is -1, which is a number and not an address")
