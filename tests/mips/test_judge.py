"""Faults planted in the model solution get the right finding, and harmless changes get none."""

from dataclasses import replace

import pytest

from grader.results.model import Kind
from tests.helpers import MODEL, ROOT, TINY, edited, findings_of

END_NODE = "    sw $zero, 4($v0)\n"
INIT = "init_list:\n"


def planted(old, new):
    """The source, and the number of the line that ends in `#!`."""
    source = edited(MODEL, old, new.replace(" ; ", "\n") + "\n")
    return source, next(
        (number for number, line in enumerate(source.split("\n"), 1) if line.endswith("#!")), None
    )


@pytest.mark.parametrize(
    ("part", "old", "new", "kind", "message"),
    [
        (
            "append_card",
            END_NODE,
            "sw $v0, 4($v0) #!",
            "memory",
            "card_list[0].next points back to card_list[0]",
        ),
        ("append_card", END_NODE, "sw $a1, 4($v0) #!", "memory", "neither from sbrk"),
        ("append_card", END_NODE, "sw $sp, 4($v0) #!", "memory", "points into the stack"),
        ("append_card", END_NODE, "sw $t0, 4($v0) #!", "memory", "that card_list uses too"),
        (
            "append_card",
            "    move $t0, $a0\n    li $a0, 8\n",
            "move $t0, $a0 ; li $a0, 4",
            "memory",
            "only 4 allocated",
        ),
        ("append_card", "    sw $v0, 0($t0)\n", "", "memory", "card_list.size is 0, but the list has 1 node"),
        ("append_card", "    sw $a1, 0($v0)\n", "sh $a1, 0($v0) #!", "memory", "to be 9Hu, not 0x00004839"),
        (
            "append_card",
            "append_walk\n    sw $v0, 4($t1)\n",
            "append_walk",
            "memory",
            "to have 1 node, not 0: card_list.head is null",
        ),
        (
            "append_card",
            END_NODE,
            "sw $a1, 8($v0) #!",
            "stray-write",
            "heap memory that sbrk has not allocated",
        ),
        (
            "init_list",
            "    sw $zero, 4($a0)\n    jr $ra\n\n# int append_card(CardList* card_list, int card_num)\n",
            "jr $ra",
            "memory",
            "card_list.head ",
        ),
        (
            "init_list",
            INIT,
            "init_list: sw $zero, 8($a0) #!",
            "stray-write",
            "just past the end of card_list",
        ),
        ("init_list", INIT, "init_list: sw $ra, 0($sp) #!", "stray-write", "the caller's stack at 0($sp)"),
        ("init_list", INIT, "init_list: move $t0, $gp ; sw $ra, 8($t0) #!", "stray-write", "8($gp)"),
        ("init_list", INIT, "init_list: li $fp, 0", "preserved-register", "changes $fp here"),
        ("init_list", INIT, "init_list: addi $sp, $sp, -3", "preserved-register", "$sp 3 bytes too low"),
        ("init_list", INIT, "init_list: li $a3, 0 ; lw $t0, 0($a3) #!", "crash", "null pointer"),
        ("init_list", INIT, "init_list: li\u00a0$t0, 1 #!", "assembly", "no-break space"),
        ("init_list", INIT, "init_list: lw $t0, -70000($sp) ; beqz $t0, x ; break #! ; x:", "crash", "break"),
        ("init_list", INIT, "init_list: j init_list #!", "limit", "1,000,000 instructions"),
        ("init_list", INIT, "init_list: li $v0, 10 ; syscall #!", "no-return", "exit syscall"),
        (
            "get_card",
            "    lw $v1, 0($a0)\n",
            "lw $v1, 0($a0) ; sw $zero, 0($a0) #!",
            "stray-write",
            "card_list[0].num",
        ),
        ("get_card", "    li $v0, -1\n    li $v1, -1\n", "li $v0, -1", "return-value", "never sets it"),
        ("deal_move", "deal_move:\n", "deal_moves:", "assembly", "deal_move"),
        ("simulate_game", "simulate_game:\n", "Simulate_Game:", "missing-function", "Is Simulate_Game meant"),
        ("load_game", "    li $a1, 0\n", "sw $zero, 0($a2) #! ; li $a1, 0", "stray-write", "deck.size"),
    ],
    ids=lambda value: value.strip()[:20],
)
def test_a_planted_fault(spider, grade, part, old, new, kind, message):
    source, line = planted(old, new)
    result = grade(spider, source, part)
    finding = next(finding for finding in findings_of(result) if message in finding.message)
    assert finding.kind == kind
    assert line in (None, finding.line)
    assert result.score < result.max_score


def test_a_node_in_two_lists(spider, grade):
    source = """deal_move: lw $t0, 4($a1) ; lw $t1, 0($a0) ; sw $t0, 4($t1) ; jr $ra""".replace(" ; ", "\n")
    assert any(
        "deck.head points to memory that board[0][0] uses too" in f.message
        for f in findings_of(grade(spider, source, "deal_move"))
    )


SWAP = """move_normal: andi $t0, $s2, 0xff00 ; bnez $t0, move_relink ; srl $t1, $s2, 16 ; sll $t1, $t1, 2
    addu $t1, $t1, $s0 ; lw $t3, 0($t1) ; lw $t0, 0($t3) ; bnez $t0, move_relink
    andi $t0, $s2, 0xff ; sll $t0, $t0, 2 ; addu $t0, $t0, $s0 ; lw $t2, 0($t0)
    sw $t2, 0($t1) ; sw $t3, 0($t0) ; j move_made ; move_relink:"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("move_normal:\n", SWAP),
        (END_NODE, ""),  # sbrk gives zeros
        ("get_card:\n", "get_card: lw $t0, 0($a0) ; sw $sp, 0($a0) ; sw $t0, 0($a0)"),
        ("    lw $t0, 4($t0)\n", "move $t5, $t0 ; lw $t0, 4($t0) ; sw $sp, 0($t5) ; sw $t5, 4($t5)"),
        (INIT, "init_list: sb $ra, -9001($sp) ; li $v1, 7 ; done: ; print_board: sll, $t2 $v1 1"),
        (INIT, ".macro show ; .data ; s: .space 4 ; .text ; .end_macro ; init_list:"),
        (INIT, "init_list: sw $gp, -4($sp) ; lw $gp, -4($sp) # .data main: $k0 __x:"),
        (INIT, "init_list: ; main_loop: ; _x: li $t0, '#' ; li $t1, 0x12345678"),
    ],
    ids=[
        "swaps-pointers",
        "trusts-sbrk",
        "restores",
        "spoils-dropped-nodes",
        "loose-syntax",
        "unused-macro",
        "comments",
        "near-names",
    ],
)
def test_a_correct_variation_is_not_accused(spider, grade, old, new):
    result = grade(spider, planted(old, new)[0])
    assert (result.score, findings_of(result)) == (100, [])


def test_a_solution_of_another_design_is_not_accused(spider, grade):
    result = grade(spider, (ROOT / "tests/data/copying_solution.asm").read_bytes())
    assert (result.score, findings_of(result)) == (100, [])


def test_the_heap_can_be_garbage(spider, grade):
    conditions = replace(spider.conditions, heap_is_garbage=True)
    strict = replace(spider, setting=replace(spider.setting, conditions=conditions))
    assert grade(strict, MODEL, "append_card").score == 7
    assert grade(strict, edited(MODEL, END_NODE, ""), "append_card").score == 0


@pytest.mark.parametrize(
    ("line", "rule", "cost"),
    [
        (".DATA ; x: .word 1 ; .text", "no-data-section", 10),
        (".macro show ; .data ; .text ; .end_macro ; show", "no-data-section", 10),
        ("main : nop", "reserved-labels", 5),
        ("__x: nop ; __y: nop", "reserved-labels", 5),
        ("move $26,$t0", "reserved-registers", 10),
        ("addu $at $t0 $t0", "reserved-registers", 10),
        ("mtc1 $t0, $f12", "reserved-registers", 10),
        ("lw $t0, 4( $gp )", "reserved-registers", 10),
        (".eqv SPARE $k1 ; move SPARE, $t0", "reserved-registers", 10),
    ],
)
def test_a_broken_source_rule_costs_once_and_the_cases_still_run(spider, grade, line, rule, cost):
    result = grade(spider, MODEL + line.replace(" ; ", "\n"))
    assert [(finding.kind, finding.rule) for finding in findings_of(result)] == [(Kind.RULE, rule)]
    assert result.score == 100 - cost


def test_a_required_call_is_not_missed_in_a_run_of_some_cases(spider, grade):
    only_a_deal = spider.select((), ["part06-example1"])
    result = grade(only_a_deal, MODEL)
    assert (result.score, findings_of(result)) == (result.max_score, [])


def test_doing_nothing_does_not_earn_the_cases_in_which_nothing_changes(tiny, grade):
    assert grade(tiny, "clamp: jr $ra").score == 0
    assert grade(tiny, TINY).score == 10


def test_structs_and_strings_are_judged(tiny, grade):
    result = grade(tiny, edited(TINY, "    li $t1, -1\n", "li $t1, 0\nsb $v0, 1($a1)\n"), "label_point")
    assert [finding.message for finding in result.parts[0].cases[0].findings] == [
        "expected point.y to be 5, not 6",
        "changed name[0], which this call must leave alone",
    ]


def test_a_right_outcome_that_is_remembered_passes_no_other(spider, grade):
    right = "init_list:\nsw $zero, 0($a0)\nsw $zero, 4($a0)\njr $ra"
    sources = [right, right.replace("$zero, 4", "$a0, 4"), right.replace("sw $zero, 4($a0)", ""), right]
    assert [grade(spider, source, "init_list").parts[0].score for source in sources] == [3, 0, 0, 3]
