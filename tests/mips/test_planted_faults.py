"""The first line that a student is shown must lead to the faulty line."""

import pytest

from grader.report.causes import causes_of
from tests.helpers import MODEL

# The label to search from, the line there, what it becomes, and the line where that first does harm if that
# is another one: the next such line after the planted one, or `label: line`.
FAULTS = """
init_list | sw $zero, 4($a0) | sw $zero, 8($a0) |
init_list | sw $zero, 0($a0) | sw $zero, 0($a1) |
init_list | sw $zero, 4($a0) | sw $a0, 4($a0) |
append_card | sw $a1, 0($v0) | sb $a1, 0($v0) |
append_card | sw $a1, 0($v0) | sw $a1, 2($v0) |
append_card | sw $zero, 4($v0) | sw $v0, 4($v0) |
append_card | move $t2, $t0 | move $t2, $a0 | lw $t2, 4($t1)
append_card | lw $t2, 4($t1) | lw $t2, 0($t1) |
append_card | sw $v0, 0($t0) | sw $v0, 0($t1) |
append_card | li $v0, 9 | li $v0, 90 | syscall
append_card | move $t1, $t2 | move $s1, $t2 | lw $t2, 4($t1)
create_deck | sw $s1, 8($sp) | nop | li $s1, 0
create_deck | lw $s1, 8($sp) | nop | create_deck: li $s1, 0
create_deck | lw $s0, 4($sp) | lw $s0, 8($sp) |
create_deck | sw $s1, 8($sp) | sw $s1, 4($sp) |
create_deck | addiu $sp, $sp, 12 | addiu $sp, $sp, 8 |
create_deck | addiu $sp, $sp, -12 | addiu $sp, $sp, -8 | sw $s1, 8($sp)
create_deck | sw $ra, 0($sp) | nop | lw $ra, 0($sp)
create_deck | lw $ra, 0($sp) | nop | create_next: jal append_card
create_deck | move $a0, $s0 | move $a0, $s1 | init_list: sw $zero, 0($a0)
draw_card | lw $t0, 4($a0) | lw $t0, 0($a0) | lw $v0, 0($t0)
draw_card | sw $t0, 4($a0) | sw $t0, 8($a0) |
draw_card | addiu $t0, $t0, -1 | addiu $t0, $t0, 1 | sw $t0, 0($a0)
face_up | lui $t0, 0x75 | lui $s5, 0x75 |
deal_starting_cards | sw $s2, 12($sp) | sw $s2, 16($sp) |
deal_starting_cards | sll $t0, $t0, 2 | sll $t0, $t0, 1 | lw $a0, 0($t0)
deal_starting_cards | lw $ra, 0($sp) | lw $ra, 4($sp) |
deal_starting_cards | addiu $sp, $sp, 16 | nop | deal_starting_cards: addiu $sp, $sp, -16
get_card | bge $a1, $t0, get_invalid | bgt $a1, $t0, get_invalid | lw $v1, 0($a0)
get_card | lbu $t0, 2($a0) | lw $t0, 2($a0) |
get_card | li $t1, 'u' | li $s3, 'u' |
get_card | li $v0, 2 | sw $v0, 0($a0) |
check_move | sw $s4, 20($sp) | nop | lw $s4, 20($sp)
check_move | lw $s3, 16($sp) | lw $s3, 20($sp) |
check_move | lw $t0, 0($a1) | lw $t0, 0($a2) |
check_normal | addu $t0, $t0, $a0 | nop | lw $s0, 0($t0)
check_normal | move $a0, $s0 | nop | get_card: lw $t0, 0($a0)
check_done | addiu $sp, $sp, 24 | addiu $sp, $sp, 28 |
cut_column | sb $t0, 2($a0) | sb $t0, 1($a0) |
cut_column | sw $zero, 4($a0) | sw $zero, 0($a0) |
cut_column | li $t0, 'u' | li $s7, 'u' |
clear_full_straight | bgeu $a1, $t0, clear_done | bge $a1, $t0, clear_done | lw $s1, 0($s0)
clear_full_straight | lw $s2, 12($sp) | lw $s2, 8($sp) |
deal_move | addiu $s0, $s0, 4 | addiu $s0, $s0, 2 | deal_next: lw $a0, 0($s0)
deal_move | sw $s0, 4($sp) | sw $s0, 0($sp) |
move_normal | sw $t0, 0($t2) | sw $t0, -4($t2) |
move_walk | sw $v0, 4($t1) | sw $v0, 4($t2) |
move_done | lw $ra, 0($sp) | nop | move_card: jal check_move
read_byte | addiu $sp, $sp, 4 | nop | read_byte: addiu $sp, $sp, -4
read_cell | sw $s2, 12($sp) | nop | move $s2, $v0
load_moves | sb $v0, 0($s4) | sb $v0, 4($s4) |
load_moves | sb $v0, 0($s4) | sw $v0, 0($s4) |
load_init | lw $a0, 0($t0) | move $a0, $t0 | init_list: sw $zero, 0($a0)
load_done | lw $s4, 20($sp) | nop | load_deck: move $s4, $s3
simulate_next | lw $a2, 0($s2) | lw $a2, 0($s3) |
simulate_over | li $v1, -2 | li $fp, -2 |
"""
MISSED = {
    "check_normal: move $a0, $s0 -> nop",
    "move_done: lw $ra, 0($sp) -> nop",
    "simulate_over: li $v1, -2 -> li $fp, -2",
}
LINES = MODEL.split("\n")


def find(text, start):
    return next(index for index in range(start, len(LINES)) if LINES[index].split("#")[0].strip() == text)


def faults():
    for line in FAULTS.strip().split("\n"):
        label, old, new, harm = (field.strip() for field in line.split("|"))
        name = f"{label}: {old} -> {new}"
        marks = (
            [pytest.mark.xfail(strict=True, reason="another line is shown first")] if name in MISSED else []
        )
        yield pytest.param(label, old, new, harm, id=name, marks=marks)


@pytest.mark.long
@pytest.mark.parametrize(("label", "old", "new", "harm"), list(faults()))
def test_the_first_line_shown_is_the_planted_line_or_where_it_does_harm(spider, grade, label, old, new, harm):
    planted = find(old, find(f"{label}:", 0))
    accepted = {planted}
    if harm:
        after, _, text = harm.rpartition(": ")
        accepted.add(find(text, find(f"{after}:", 0) if after else planted))
    source = "\n".join([*LINES[:planted], new, *LINES[planted + 1 :]])
    # The later parts would only repeat the fault, slowly when it is an endless loop.
    last = next(part.id for part in reversed(spider.parts) if find(f"{part.id}:", 0) <= planted)
    order = [part.id for part in spider.parts]
    cause = causes_of(grade(spider, source, *order[: order.index(last) + 2], suspects=True))[0]
    shown = {place.line for place in (cause.example.finding, *cause.suspects[:1])}
    assert shown & {index + 1 for index in accepted}, (cause.example.finding, cause.suspects)
