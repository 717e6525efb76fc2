"""Staff's drivers and provided files, and submissions of several files."""

import pytest

from grader import api
from tests.helpers import edited, findings_of
from tests.lab import EXIT, PRINT_V0, say

TWICE = "twice: addu $v0, $a0, $a0 ; jr $ra"
CALL = f"lw $a0, number ; jal twice ; {PRINT_V0}"
DATA = ".data ; number: .word 4321 ; .text"
INCLUDE = '.include "a.asm"'
DRIVERS = {
    "include-last": f"{DATA} ; .globl main ; main: {CALL} ; done: {EXIT} ; {INCLUDE}",
    "include-first": f'.include "../src/A.asm" ; {DATA} ; main: {CALL} ; done: {EXIT}',
    "linked": f"{DATA} ; helper: jr $ra ; .globl main ; main: {CALL} ; done: {EXIT}",
    "no-main-or-exit": f"{DATA} ; {CALL} ; done:",
    "macros": f".macro try ; {CALL} ; .end_macro ; {DATA} ; try ; done: {EXIT} ; {INCLUDE}",
    "colons": f".data: ; number: .word 4321 ; .text: ; main: {CALL} ; done: {EXIT}",
    "returns": f"{DATA} ; main: move $s0, $ra ; {CALL} ; done: jr $s0",
}


def driven(lab, driver=DRIVERS["include-last"], model=TWICE, more="", **options):
    return lab.make(model, f"id: d, driver: d.asm{more}", beside={"d.asm": driver}, **options)


@pytest.mark.parametrize("kind", DRIVERS)
def test_a_driver_passes_on_the_models_output_whatever_names_the_student_has(lab, worker, kind):
    driven(lab, DRIVERS[kind])
    lab.worker = worker
    own = (
        f".data ; number: .byte 1 ; .text ; .globl main twice ; main: {EXIT} ; done: helper: {TWICE} ; .data"
    )
    assert lab.outcome(own.replace("done: ", "done: ; ").replace("helper: ", "helper: ; ")) == (12, None)
    assert (
        lab.outcome(edited(TWICE, "$a0 ;", "$zero ;"))[1]
        == "in the output, expected line 1 to be '8642', not '4321'"
    )


@pytest.mark.parametrize("kind", DRIVERS)
@pytest.mark.parametrize(
    "ending", [EXIT, "j done", "addiu $ra, $ra, 12 ; jr $ra", "li $ra, 0x7ffff0 ; jr $ra", "nop"]
)
def test_printing_the_expected_text_and_leaving_earns_nothing(lab, kind, ending):
    driven(lab, DRIVERS[kind], keys="limits: {instructions: 1000}")
    assert lab.grade(f"twice: {say('8642')} ; {ending}").score == 0


def test_every_call_of_a_loop_must_come_back(lab, worker):
    driven(lab, f"li $s0, 2 ; again: {CALL} ; addiu $s0, $s0, -1 ; bnez $s0, again ; done: {EXIT} ; {DATA}")
    lab.worker = worker
    leaves_early = (
        f"twice: beq $s0, 1, last ; li $v0, 8642 ; jr $ra ; last: {say('8642')} ; addiu $ra, $ra, 24"
    )
    assert (lab.grade(TWICE).score, lab.grade(leaves_early + " ; jr $ra").score) == (12, 0)


def test_a_colon_after_a_directive_makes_no_label(lab, worker):
    model = f".data: ; own: .word 0 ; .text: ; {TWICE}"
    assert driven(lab, DRIVERS["colons"], model).cases[0].returns["output"] == "8642"
    lab.worker = worker
    assert (lab.grade(model).score, lab.grade(TWICE).score) == (12, 12)
    assert lab.grade(".data: ; .text: ; twice: jr $ra").score == 0


def test_a_colon_does_not_hide_a_directive_from_a_rule(lab):
    driven(lab, keys="rules: [{id: r, says: No., cost: 50%, directives: [.data]}]")
    assert lab.grade(f".data: ; .text: ; {TWICE}").score == 6


def test_a_call_by_another_name_must_come_back_too(lab):
    driven(lab, f".eqv TESTED twice ; li $a0, 4 ; jal TESTED ; {PRINT_V0} ; done: {EXIT}")
    assert (lab.grade(TWICE).score, lab.grade(f"twice: {say('8')} ; j done").score) == (12, 0)


@pytest.mark.parametrize("inner", ["jal idle", "la $t7, idle ; jalr $t7", "jal same"])
def test_a_drivers_helper_may_be_called_any_number_of_times(lab, worker, inner):
    helper = f"helper: move $t8, $ra ; {inner} ; jr $t8"
    driver = f"main: jal helper ; {CALL} ; done: {EXIT} ; {helper} ; {DATA}"

    def calling(times):
        return f"same: jr $ra ; twice: move $t9, $ra ; {'jal helper ; ' * times}addu $v0, $a0, $a0 ; jr $t9"

    beside = {"d.asm": driver, "idle.asm": ".globl idle ; idle: jr $ra"}
    lab.make(calling(2), "id: d, driver: d.asm", keys="provided: idle.asm", beside=beside)
    lab.worker = worker
    assert [lab.grade(calling(times)).score for times in (0, 1, 3)] == [12, 12, 12]
    for ending in (EXIT, "j done"):
        assert lab.grade(f"same: jr $ra ; twice: {say('8642')} ; {ending}").score == 0


def test_a_driver_without_an_exit_does_not_run_on_into_the_file_that_it_includes(lab):
    driven(lab, f"{DATA} ; {CALL} ; {INCLUDE}")
    assert lab.outcome(f"main: {say('mine')} ; {EXIT} ; {TWICE}") == (12, None)


def test_a_linked_driver_that_exports_keeps_its_other_names(lab):
    driven(lab, f"{DATA} ; .globl main log ; main: {CALL} ; {EXIT} ; log: jr $ra")
    assert lab.outcome("twice: lw $v0, number ; addu $v0, $v0, $v0 ; jr $ra")[0] == 0


def test_a_students_private_label_does_not_catch_the_drivers_call_of_a_library(lab):
    beside = {
        "d.asm": "li $a0, 2 ; jal twice ; jal show",
        "show.asm": f".globl show ; show: {PRINT_V0} ; jr $ra",
    }
    lab.make(TWICE, "id: d, driver: d.asm", keys="provided: show.asm", beside=beside)
    assert lab.outcome("twice: addu $v0, $a0, $a0 ; j show ; show: jr $ra") == (12, None)


def test_a_drivers_exit_code_counts(lab):
    driven(lab, "li $a0, 2 ; jal twice ; subu $a0, $v0, 4 ; li $v0, 17 ; syscall")
    assert lab.outcome("twice: li $v0, 5 ; jr $ra") == (0, "expected the exit code 0, not 1")


def test_macros_and_constants_do_not_collide_either(lab):
    names = ".eqv N {} ; .macro set(%r) ; li %r, N ; .end_macro"
    driven(lab, f"{names.format(3)} ; {INCLUDE} ; set($a0) ; jal twice ; b: {PRINT_V0} ; b end ; end:")
    assert lab.outcome(f"{names.format(2)} ; twice: set($t0) ; mul $v0, $a0, $t0 ; b: jr $ra") == (12, None)


def test_a_student_may_call_the_drivers_helper_and_a_driver_may_replace_theirs(lab):
    driver = f"main: {CALL} ; {EXIT} ; .globl log ; log: {say('L')} ; jr $ra ; {DATA}"
    calling = "twice: move $t8, $a0 ; move $t9, $ra ; jal log ; addu $v0, $t8, $t8 ; jr $t9"
    driven(lab, driver, calling)
    assert (lab.grade(calling).score, lab.grade(calling + " ; log: jr $ra").score) == (12, 0)
    driven(lab, driver, calling, ", replaces: log")
    assert lab.grade(calling + " ; log: jr $ra").score == 12


def test_a_drivers_own_variable_can_be_judged(lab):
    driver = f".data ; cells: .word 1, 2 ; .text ; la $a0, cells ; jal clear ; {EXIT}"
    clear = "clear: sw $zero, ($a0) ; jr $ra"
    driven(lab, driver, clear, ", changes: cells", declare="int cells[];")
    assert lab.outcome(f".data ; cells: .word 7 ; .text ; {clear}") == (12, None)
    assert lab.outcome(edited(clear, "jr", "sw $zero, 4($a0) ; jr")) == (
        0,
        "expected cells[1] to be 2, not 0",
    )


def test_a_missing_function_is_named_and_the_rules_spare_the_driver(lab):
    driven(
        lab, keys="rules: [{id: r, says: No., cost: 50%, directives: [.data], labels: [main], syscalls: [1]}]"
    )
    assert lab.outcome(TWICE) == (12, None)
    assert lab.grade(f".data ; .text ; {TWICE}").score == 6
    assert lab.outcome("Twice: jr $ra") == (
        0,
        "there is no label twice in the .text segment. Is Twice meant to be it?",
    )


@pytest.mark.parametrize(
    "work",
    [
        "twice: move $v0, $a0 ; jr $ra",
        "twice: lw $v0, ($a0) ; jr $ra",
        "twice: li $sp, 0 ; jr $ra",
        "twice: secret($t0, $t1) ; secret(1) ; jr $ra",
        "twice: li $t0, KEY ; .data ; .byte KEY ; .text ; jr $ra",
        "twice: sll $t0, $t0, KEY ; jr $ra",
        '.include "d.asm" ; twice: jr $ra',
    ],
)
def test_nothing_of_a_hidden_driver_reaches_a_student(lab, work):
    driver = (
        ".eqv KEY 4321 ; .macro secret(%r) ; li %r, 4321 ; .end_macro ; secret($a0)"
        f" ; jal twice ; lw $t4, ($sp) ; {PRINT_V0} ; {EXIT} ; {INCLUDE}"
    )
    driven(lab, driver, more=", hidden: true")
    page = lab.folder / "page.html"
    results = api.check(lab.hand_in(work), lab.beside, html=page)
    assert results.submissions[0].score == 0
    for secret in ("4321", "8642", "10e1", "$t4"):
        assert secret not in repr(results) + page.read_text(encoding="utf-8")


def test_a_syntax_error_is_shown_although_the_only_driver_is_hidden(lab):
    driven(lab, more=", hidden: true")
    (error,) = api.check(lab.hand_in("twice: jrr $ra"), lab.beside).submissions[0].build_errors
    assert (error.line, error.message.startswith("jrr is not an instruction")) == (1, True)


@pytest.mark.parametrize(
    ("driver", "more", "message"),
    [
        ('.include "hw.asm"', "", 'd.asm:1: cannot include "hw.asm"'),
        ("jal thrice", "", "the model solution fails d: there is no label thrice"),
        ("jal twice", "", "functions that do nothing pass d.asm. Have it print what they do"),
        ("jal twice", ", replaces: log", "d.asm has no 'log'"),
        ("jal twice", ", program: a.asm", "`program` names the file and runs it alone"),
    ],
)
def test_mistakes_with_drivers(lab, driver, more, message):
    assert message in lab.refusal(TWICE, f"id: d, driver: d.asm{more}", beside={"d.asm": driver})


def test_a_driver_may_print_what_is_on_the_heap_but_not_where(lab):
    box = "box: li $a0, 4 ; li $v0, 9 ; syscall ; sw $a0, ($v0) ; jr $ra"
    message = lab.refusal(box, "id: d, driver: d.asm", beside={"d.asm": f"jal box ; {PRINT_V0}"})
    assert "With the heap moved: in the output, expected line 1 to be '268697600'" in message
    driven(lab, f"jal box ; lw $v0, ($v0) ; {PRINT_V0}", box)
    assert lab.outcome(edited(box, "box: ", "box: li $a0, 8 ; li $v0, 9 ; syscall ; ")) == (12, None)


QUAD = "quad: move $t9, $ra ; jal twice ; move $a0, $v0 ; jal twice ; jr $t9"
QUADS = {"parts": "id: quad", "cases": ["n: 2"], "declare": "int quad(int n);"}
LIBRARY = f".globl twice ; {TWICE}"


def test_a_students_other_file_is_linked_if_it_is_needed(lab, worker):
    lab.make("quad: sll $v0, $a0, 2 ; jr $ra", **QUADS)
    lab.worker = worker
    mains = ".globl main ; main: "
    work = {
        "a.asm": mains + "; " + QUAD,
        "lib/util.asm": mains + "; " + LIBRARY,
        "broken.asm": ".globl x ; x: oops",
    }
    result = lab.grade(work)
    assert (result.score, set(result.sources)) == (12, {"a.asm", "lib/util.asm"})
    assert lab.outcome({"a.asm": QUAD, "util.asm": TWICE})[1].startswith("there is no label twice")


def test_provided_files_replace_a_students_copies(lab):
    beside = {"lib/macros.asm": ".macro same(%r) ; move %r, $v0 ; .end_macro", "util.asm": LIBRARY}
    model = '.include "macros.asm" ; ' + edited(QUAD, "move $a0, $v0", "same($a0)")
    lab.make(model, **QUADS, keys="provided: [lib/macros.asm, util.asm]", beside=beside)
    assert lab.outcome(model) == (12, None)
    result = lab.grade({"a.asm": model, "Macros.asm": "oops", "util.asm": ".globl twice ; twice: jr $ra"})
    assert (result.score, set(result.sources)) == (12, {"a.asm"})


PROGRAMS = {"one.asm": say("1"), "two.asm": say("2")}


@pytest.mark.parametrize(
    ("work", "scores"),
    [
        (PROGRAMS, [12, 12]),
        ({"hw/ONE.s": say("1"), "hw/two (1).asm": say("2"), "hw/scratch.asm": say("long" * 9)}, [12, 12]),
        ({"one.asm": say("1"), "second.asm": say("2")}, [12, 12]),
        ({"ada_one.asm": say("1"), "ada_two.asm": say("2")}, [12, 12]),
        ({"two.asm": say("2")}, [0, 12]),
        ({"one.asm": "oops", "two.asm": say("2")}, [0, 12]),
        ({"one.asm": "", "two.asm": say("2")}, [0, 12]),
        ({**PROGRAMS, "old/one.asm": say("1") + " # a copy"}, [12, 12]),
        ({**PROGRAMS, "old/one.asm": say("3")}, []),
        ({"x.asm": say("1"), "y.asm": say("2")}, []),
    ],
)
def test_several_programs_make_one_total(lab, work, scores):
    lab.make(PROGRAMS, ["id: one, program: one.asm", "id: two, program: two.asm"], keys="unbuilt_cap: 0%")
    result = lab.grade(work)
    assert [part.score for part in result.parts] == scores
    assert result.score == (sum(scores) if scores else None)


def test_a_missing_file_is_named_and_a_rule_covers_every_file(lab):
    rule = "rules: [{id: r, says: No., cost: 25%, instructions: [nop]}]"
    lab.make(PROGRAMS, ["id: one, program: one.asm", "id: two, program: two.asm"], keys=rule)
    assert lab.outcome({"one.asm": say("1")}) == (12, "there is no file two.asm. Hand it in with the rest")
    result = lab.grade({"one.asm": say("1"), "two.asm": "nop ; " + say("2")})
    assert (result.score, [(one.file, one.line) for one in findings_of(result)]) == (18, [("two.asm", 1)])


def test_checking_one_file_brings_the_others_from_beside_it(lab):
    lab.make(PROGRAMS, ["id: one, program: one.asm", "id: two, program: two.asm"])
    assert api.check(lab.hand_in(PROGRAMS) / "two.asm", lab.beside).submissions[0].score == 24
