"""What a traced rerun adds to findings, and what it must keep quiet about."""

import pytest

from grader.mips.diagnosis.diagnoser import Diagnoser
from grader.report.causes import causes_of
from tests.helpers import MODEL, SAMPLES, edited, findings_of, grader

INIT = "init_list: ; BEFORE ; sw $zero, 0($a0) ; sw $zero, 4($a0) ; jr $ra ; helper: HELPER ; jr $ra"
SAVE, RESTORE = (
    "addi $sp, $sp, -8 ; sw $ra, 0($sp) ; sw $a0, 4($sp)",
    "lw $ra, 0($sp) ; lw $a0, 4($sp) ; addi $sp, $sp, 8",
)


@pytest.fixture
def init_list(spider, grade):
    def grade_init_list(before, helper="nop"):
        before = before.replace("CALL", f"{SAVE} ; jal helper ; {RESTORE}")
        return grade(
            spider, INIT.replace("BEFORE", before).replace("HELPER", helper).replace(" ; ", "\n"), "init_list"
        )

    return grade_init_list


def first(result):
    return causes_of(result)[0].example.finding


def told(finding):
    return [(note.message, note.source) for note in finding.notes]


def test_a_crash_has_the_source_of_its_address_and_the_call_stack(spider, grade):
    source = edited(MODEL, "    move $a0, $s2\n    jal init_list\n", "")
    finding = first(grade(spider, source, "load_game"))
    assert (finding.kind, finding.source) == ("crash", "lw $t2, 4($t1)")
    assert told(finding) == [
        ("the address is in $t1, set here", "move $t1, $t2"),
        ("that came from $t2, loaded here from deck.head", "lw $t2, 4($t1)"),
        ("in append_card, called from read_cell", "jal append_card"),
        ("in read_cell, called from load_game", "jal read_cell"),
    ]


def test_a_crash_in_a_sound_helper_points_to_its_caller(spider, grade):
    source = edited(MODEL, "    move $a0, $s2\n    jal init_list\n", "    jal init_list\n")
    causes = causes_of(grade(spider, source, suspects=True))
    cause = next(cause for cause in causes if cause.example.finding.kind == "crash")
    call = source.split("\n").index("    jal init_list", source.split("\n").index("load_game:")) + 1
    assert any(abs(suspect.line - call) <= 1 for suspect in cause.suspects)
    assert cause.example.case.findings[1].message.startswith("before the crash, this changed filename")


def test_a_pseudo_instructions_at_is_never_shown(init_list):
    finding = first(init_list("li $t0, 1 ; lw $t1, 100000($t0)"))
    assert finding.source == "lw $t1, 100000($t0)"
    assert told(finding) == [("the address is in $t0, set here", "li $t0, 1")]


def test_an_endless_loop_has_its_own_lines_not_its_helpers(init_list):
    finding = first(
        init_list(
            "nop ; again: CALL ; j again", helper="li $t0, 50 ; spin: addi $t0, $t0, -1 ; bnez $t0, spin"
        )
    )
    assert (finding.kind, finding.span, finding.source) == ("limit", (3, 10), "j again")


@pytest.mark.parametrize("delay", ["nop", "li $t0, 9000 ; wait: addi $t0, $t0, -1 ; bnez $t0, wait"])
def test_an_unsaved_ra_is_named_at_the_call(init_list, delay):
    finding = first(init_list(f"{delay} ; jal helper"))
    assert (finding.source, "this call overwrites $ra" in finding.message) == ("jal helper", True)


def test_a_register_that_a_helper_changes_is_blamed_on_the_helper(init_list):
    finding = first(init_list("CALL", helper="li $s3, 1"))
    assert (finding.message, finding.source) == (
        "helper changes $s3 here without having saved it",
        "helper: li $s3, 1",
    )


def test_a_wrong_result_has_the_line_that_last_set_it(spider, grade):
    finding = first(grade(spider, edited(MODEL, "li $v0, -7", "li $v0, -8"), "check_move"))
    assert finding.source == "li $v0, -8"


@pytest.mark.parametrize(
    ("part", "old", "new", "message", "source"),
    [
        (
            "move_card",
            "    sw $t0, 0($t2)\n",
            "sw $t0, 4($t2)\n",
            "stores a bad pointer in board[",
            "sw $t0, 4($t2)",
        ),
        (
            "deal_move",
            "deal_next:\n    move $a0, $s1\n    jal",
            "deal_next: move $a0, $s1\nj",
            "be jal?",
            "j draw_card",
        ),
        ("create_deck", "$s0\n    lw $ra", "$s0\n    lb $ra", "only a part", "lb $ra, 0($sp)"),
        ("deal_move", "jal face_up\n    lw", "j face_up\n    lw", "Should it be jal?", "j face_up"),
        (
            "deal_move",
            "    jr $ra\n\n# int face_up",
            "nop\n# int face_up",
            "runs on from here into face_up",
            "nop",
        ),
        (
            "deal_move",
            "    move $a0, $v0\n    jal face_up\n    lw $a0, 0($s0)\n    move $a1, $v0",
            "move $t5, $v0\nmove $a0, $v0\njal face_up\nlw $a0, 0($s0)\nmove $a1, $t5",
            "$t5 is relied on",
            "move $a1, $t5",
        ),
    ],
    ids=["spoilt-pointer", "j-with-a-frame", "part-of-ra", "j-for-jal", "no-return", "stale-value-stored"],
)
def test_a_fault_far_from_its_symptom_is_named(spider, grade, part, old, new, message, source):
    found = findings_of(grade(spider, edited(MODEL, old, new), part))
    assert next(finding.source for finding in found if message in finding.message) == source


def test_a_missing_return_is_suspected(spider, grade):
    source = edited(MODEL, "    li $v1, -1\n    jr $ra\n", "    li $v1, -1\n")
    assert any(
        "runs on from here into check_move" in found.message
        for found in findings_of(grade(spider, source, "get_card"))
    )


@pytest.mark.parametrize(
    ("before", "message", "source"),
    [
        ("addi $t1, $t0, 1", "$t0 is used before it is set", "addi $t1, $t0, 1"),
        ("move $t1, $a1 ; beqz $t1, on ; on: nop", "$a1 is used before it is set", "move $t1, $a1"),
        ("lw $t0, -8($sp) ; sll $t0, $t0, 1", "this loads a stack word", "lw $t0, -8($sp)"),
        ("li $t4, 1 ; CALL ; addi $t4, $t4, 1", "$t4 is relied on across a call", "addi $t4, $t4, 1"),
        ("li $v1, 1 ; CALL ; addi $t4, $v1, 1", "$v1 is relied on across a call", "addi $t4, $v1, 1"),
        ("li $a2, 1 ; CALL ; bnez $a2, on ; on: nop", "$a2 is relied on across a call", "bnez $a2, on"),
    ],
)
def test_a_hint_costs_nothing(init_list, before, message, source):
    result = init_list(before)
    (hint,) = findings_of(result)
    assert (hint.kind, hint.message[: len(message)], hint.source, result.score) == (
        "hint",
        message,
        source,
        3,
    )


@pytest.mark.parametrize(
    "before",
    [
        "xor $t0, $t0, $t0 ; sub $t1, $t1, $t1 ; and $t2, $t2, $0 ; andi $t3, $t3, 0 ; add $t0, $t1, $t2",
        "move $t1, $t0 ; addi $t2, $t1, 0 ; or $t3, $0, $t2 ; sw $t3, -4($sp) ; lw $t3, -4($sp)",
        "sw $s0, -4($sp) ; li $s0, 1 ; lw $s0, -4($sp)",
        "li $t0, 1 ; sw $t0, -20($sp) ; CALL ; lw $t0, -20($sp) ; addi $t0, $t0, 1",
        "CALL ; addi $t0, $v0, 1",
        "sb $zero, -4($sp) ; lw $t0, -4($sp) ; andi $t0, $t0, 255",
        "li $t0, 5 ; move $t9, $a0 ; li $a0, 4 ; li $v0, 9 ; syscall ; addi $t0, $t0, 1 ; move $a0, $t9",
        "beq $t5, $t5, on ; on: blt $a0, 5, off ; off: li $t0, 0x12345678",
    ],
)
def test_no_false_alarm(init_list, before):
    assert findings_of(init_list(before, helper="li $v0, 1")) == []


def test_it_works_in_mars_because_of_the_zeros(spider, grade):
    def has_hint(source):
        return any(
            "start as zeros" in found.message for found in findings_of(grade(spider, source, "init_list"))
        )

    assert has_hint("init_list: sw $zero, 0($a0)\njr $ra")
    assert not has_hint("init_list: sw $a0, 0($a0)\njr $ra")
    assert not has_hint("init_list: jr $ra")


@pytest.mark.parametrize(
    ("old", "new", "summary"),
    [
        (
            "li $t0, 'u'\n    sb",
            "li $t0, 'd'\n    sb",
            "board first went wrong after move 5 of 26, 0x00000101",
        ),
        (
            "ori $a1, $a1, 0x5300",
            "ori $a1, $a1, 0x4300",
            "board and deck first went wrong before the first move",
        ),
        ("    jal deal_move\n", "    break\n", "move 2 of 26, 0x01000000 (deal), never finishes"),
        (
            "move $s3, $v1               # moves left",
            "li $s3, 2",
            "move 5 of 26, 0x00000101 (column 1 row 1 to 0), for which move_card was never called",
        ),
        ("li $s4, 0                   # valid moves", "li $s4, 1", "everything is right after each move"),
    ],
    ids=["wrong", "load", "crash", "skipped", "count"],
)
def test_a_replay_names_the_first_move_that_goes_wrong(spider, grade, old, new, summary):
    (case,) = grade(spider.select((), ["part11-example1"]), edited(MODEL, old, new)).parts[0].cases
    assert summary in case.replay.summary


def test_a_lost_game_is_grouped_with_the_store_that_first_went_wrong(spider, grade):
    causes = causes_of(grade(spider, (SAMPLES / "cleo-madeup/hwk5.asm").read_bytes(), suspects=True))
    assert sorted(sorted(cause.parts) for cause in causes) == [
        ["check_move"],
        ["clear_full_straight", "move_card", "simulate_game"],
    ]


def test_a_fault_in_explaining_changes_no_score(spider, grade, monkeypatch):
    monkeypatch.setattr(Diagnoser, "explain", lambda *_: 1 / 0)
    monkeypatch.delenv("GRADER_DEBUG")
    assert grade(spider, (SAMPLES / "ada-example/hwk5.asm").read_bytes()).score == 96.67


@pytest.mark.parametrize("student", ["cleo-madeup", "ben-sample"])
def test_the_first_screen_is_short_plain_and_80_wide(student):
    done = grader("check", SAMPLES / student, env={"NO_COLOR": "1"})
    lines = done.stdout.splitlines()
    assert sum(line.startswith(("FAILED", "RIGHT RESULT")) for line in lines) == 1
    assert (len(lines) < 24, max(map(len, lines)) <= 80, "\x1b" in done.stdout) == (True, True, False)


def test_a_crash_near_the_step_limit_is_explained(init_list):
    finding = first(
        init_list("li $t0, 450000 ; wait: addiu $t0, $t0, -1 ; bnez $t0, wait ; CALL", "lw $t1, 0($t0)")
    )
    assert told(finding)[0] == ("the address is in $t0, set here", "wait: addiu $t0, $t0, -1")
    assert told(finding)[-1] == ("in helper, called from init_list", "jal helper")


def test_an_endless_run_is_read_as_far_as_it_does_anything_new(init_list):
    result = init_list("li $t0, 30000 ; wait: addiu $t0, $t0, -1 ; bnez $t0, wait ; spin: bnez $t5, spin")
    assert "$t5 is used before it is set" in [finding.message for finding in findings_of(result)]


def test_calls_that_never_return_do_not_swamp_the_trace(init_list):
    jumps = (
        "li $t0, 100000 ; la $t1, next ; again: jr $t1 ; next: addiu $t0, $t0, -1 ; beqz $t0, out ; jal again"
    )
    finding = first(init_list(f"{jumps} ; out: lw $t2, 0($t0)"))
    assert (finding.kind, finding.source) == ("crash", "out: lw $t2, 0($t0)")
    assert told(finding)[0][0] == "the address is in $t0, set here"
    assert ("in again, called from again", "jal again") in told(finding)


def test_a_recursion_that_fills_the_stack_is_called_endless(init_list):
    finding = first(init_list("CALL", "addi $sp, $sp, -32 ; sw $ra, 0($sp) ; jal helper"))
    assert "the stack is full, in an endless recursion" in finding.message
    assert told(finding)[0][0].startswith("the calls are helper(")


def test_coming_back_from_a_very_deep_recursion_is_no_fault(init_list):
    down = "addi $sp, $sp, -4 ; sw $ra, 0($sp) ; addiu $a1, $a1, -1 ; beqz $a1, up ; jal helper"
    result = init_list("li $a1, 60000 ; CALL ; jr $ra", f"{down} ; up: lw $ra, 0($sp) ; addi $sp, $sp, 4")
    assert first(result).kind == "memory"
    assert not [finding for finding in findings_of(result) if "$ra" in finding.message]
