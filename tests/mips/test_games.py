"""Cases with keys, bitmaps, dialogs and notes."""

import io
import zipfile

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.app.assignments import load_assignment
from grader.app.handout.export import export_gradescope, export_student
from grader.mips.memory_map import DEFAULT
from grader.mips.screen import Screen, stated_screen
from grader.mips.script import Moment, read_moment
from grader.support.errors import UsageError
from tests.helpers import edited, findings_of
from tests.lab import EXIT, PRINT_V0, say

BITMAP = "bitmap: {width: 4, height: 2, base: 0x10008000}"
PART = "id: p, program: a.asm, changes: [screen]"
SLEEP = "li $a0, 50 ; li $v0, 32 ; syscall"
# Each key but q paints the next pixel red.
PAINTER = (
    "li $s0, 0xffff0000 ; move $s1, $gp ; li $s2, 0xff0000 ; "
    "look: lw $t0, 0($s0) ; beqz $t0, rest ; lw $t0, 4($s0) ; beq $t0, 'q', quit ; "
    f"sw $s2, 0($s1) ; addi $s1, $s1, 4 ; rest: {SLEEP} ; j look ; quit: {EXIT}"
)
BY_INTERRUPT = (
    ".ktext 0x80000180 ; lw $k0, 4($s0) ; beq $k0, 'q', quit ; sw $s2, 0($s1) ; addi $s1, $s1, 4 ; eret ; "
    f"quit: {EXIT} ; .text ; li $s0, 0xffff0000 ; move $s1, $gp ; li $s2, 0xff0000 ; "
    "li $t0, 2 ; sw $t0, 0($s0) ; idle: j idle"
)
CHECKER = """
def two_red(actual, expected):
    red = sum(row.count(0xFF0000) for row in actual)
    return None if red == 2 else f"expected two red pixels, not {red}"

CHECKERS = [two_red]
"""


@pytest.mark.long_in_docker
def test_polling_sleeping_and_interrupts_all_play_the_same_game(lab, worker):
    lab.make(PAINTER, PART, ["keys: abc", "keys: {1s: a, 2s: bq}"], keys=BITMAP)
    lab.worker = worker
    for work in (PAINTER, edited(PAINTER, SLEEP, "nop"), BY_INTERRUPT):
        assert lab.outcome(work) == (12, None)


def test_a_wrong_pixel_is_named_with_the_line_that_drew_it(lab):
    lab.make(PAINTER, PART, ["keys: ab"], keys=BITMAP)
    (case,) = lab.grade(edited(PAINTER, "$s1, $s1, 4", "$s1, $s1, 20")).parts[0].cases
    assert case.findings[0].message == (
        "expected screen to be 0x000000 (black) at x 1, y 1, not 0xff0000 (red). "
        "In all, 2 pixels differ, within x 1, y 0 to 1"
    )
    assert case.findings[0].source == "sw $s2, 0($s1)"
    assert [key.text for key in case.recording.keys] == ["a", "b"]


def test_the_top_byte_of_a_pixel_is_ignored(lab):
    lab.make(PAINTER, PART, ["keys: ab"], keys=BITMAP)
    assert lab.outcome(edited(PAINTER, "0xff0000 ", "0x7fff0000 ")) == (12, None)


def test_a_picture_is_judged_at_its_frame(lab):
    lab.make(
        PAINTER, PART, ['given: {keys: abcdef, stop: frame 3}, expect: {screen: "RR.. ...."}'], keys=BITMAP
    )
    assert lab.grade(edited(PAINTER, SLEEP, f"{SLEEP} ; {SLEEP}")).score == 0


def test_only_a_region_is_judged(lab):
    lab.make(PAINTER, PART, ["given: {keys: ab}, region: {x: 0, y: 0, width: 4, height: 1}"], keys=BITMAP)
    assert lab.outcome(f"li $t0, 255 ; sw $t0, 16($gp) ; {PAINTER}") == (12, None)
    assert lab.grade(f"li $t0, 255 ; sw $t0, 12($gp) ; {PAINTER}").score == 0


def test_a_checker_judges_in_place_of_the_model(lab):
    lab.make(PAINTER, PART, ["given: {keys: ab}, checker: two_red"], keys=BITMAP, reference=CHECKER)
    assert lab.outcome(edited(PAINTER, "$s1, $s1, 4", "$s1, $s1, 20")) == (12, None)
    assert lab.outcome(edited(PAINTER, "$s1, $s1, 4", "$s1, $s1, 0")) == (0, "expected two red pixels, not 1")
    assert lab.outcome(f"idle: {SLEEP} ; j idle") == (0, "expected two red pixels, not 0")


def test_a_program_must_end_or_run_on_as_the_model_does(lab):
    ends, never_ends = edited(PAINTER, "'q'", "'b'"), edited(PAINTER, "'q', quit", "'q', rest")
    lab.make(PAINTER, PART, ["given: {keys: ab}, region: {x: 0, y: 0, width: 1, height: 1}"], keys=BITMAP)
    assert lab.outcome(ends) == (0, "the program ended here, in frame 3, but it should still be running")
    lab.make(PAINTER, PART, ["keys: aq, stop: frame 9"], keys=BITMAP)
    assert lab.outcome(never_ends) == (
        0,
        "still running when the case stopped it in frame 9, but it should have ended",
    )
    lab.make(PAINTER, PART + ", ending: any", ["keys: aq, stop: frame 9"], keys=BITMAP)
    assert lab.outcome(never_ends) == (12, None)


@pytest.mark.parametrize(
    ("work", "hint"),
    [
        (f"idle: {SLEEP} ; j idle", "it took only 0 of the 2 keys"),
        (edited(BY_INTERRUPT, "li $t0, 2", "li $t0, 0"), "To have a key interrupt it, store 2"),
        ("spin: j spin", "it neither sleeps nor looks for a key"),
    ],
)
def test_a_game_that_takes_no_keys_is_told_so(lab, work, hint):
    lab.make(PAINTER, PART, ["keys: ab, stop: 2s"], keys=BITMAP)
    assert any(hint in found.message for found in findings_of(lab.grade(work)))


def test_a_program_that_polls_in_a_case_without_keys_is_told_so(lab):
    lab.make(say("hi"), "id: p, program: a.asm")
    assert any("this case has none" in found.message for found in findings_of(lab.grade(PAINTER)))


def test_a_reference_draws_and_plays(lab):
    reference = """
    def p(stdin, arguments, screen, keys, notes):
        for x, key in enumerate(keys):
            screen[0][x] = 0xFF0000
            notes.append({"pitch": ord(key)})
        return ""

    FUNCTIONS = [WholeProgram(p, variables={"screen": Variable(Bitmap(4, 2), 0x10008000)})]
    """
    lab.make(None, "id: p, changes: [screen], notes: [pitch]", ["keys: <>"], reference=reference)
    plays = edited(PAINTER, "sw $s2", "move $a0, $t0 ; li $v0, 31 ; syscall ; sw $s2")
    assert lab.outcome(plays) == (12, None)
    assert lab.outcome(PAINTER) == (0, "expected 2 notes, not 0")
    assert lab.outcome(edited(plays, "move $a0, $t0", "li $a0, 60")) == (
        0,
        "expected note 2 to have pitch 62, not pitch 60",
    )


def test_a_function_draws_over_a_given_picture_where_the_devices_would_be(lab):
    stream = io.BytesIO()
    PIL.Image.new("RGB", (8, 4), (0, 0, 255)).save(stream, "PNG")
    plot = "plot: sll $a0, $a0, 2 ; li $t0, 0xff00 ; sw $t0, 0xffff0000($a0) ; jr $ra"
    lab.make(
        plot,
        "id: plot, changes: [screen]",
        ['given: {x: 1, screen: {file: sky.png}}, expect: {screen: "BGBB BBBB"}', "x: 0"],
        declare="void plot(int x);",
        keys=BITMAP.replace("0x10008000", "0xffff0000"),
        beside={"sky.png": stream.getvalue()},
    )
    assert lab.outcome(plot) == (12, None)
    assert lab.grade("plot: jr $ra").score == 0


@pytest.mark.long_in_docker
def test_a_dialog_is_answered_from_the_input(lab, worker):
    asks = f'.data ; q: .asciiz "n?" ; .text ; la $a0, q ; li $v0, 51 ; syscall ; move $v0, $a0 ; {PRINT_V0}'
    lab.make(asks, "id: p, program: a.asm", ['given: {stdin: "7\\n"}, expect: {output: "n?\\n7"}'])
    lab.worker = worker
    assert lab.outcome(asks) == (12, None)
    (case,) = lab.grade(edited(asks, "move $v0, $a0", "li $v0, 0")).parts[0].cases
    assert [cell.text for cell in case.actual["output"].cells()] == ["n?", "<7>", "0"]


def test_a_part_that_only_runs_needs_no_model_and_records_the_students_own_display(lab):
    rubric = "rubric: [{id: fun, points: 5, evidence: [c0]}]"
    lab.make(None, "id: p, program: a.asm, only_runs: true", ["keys: ab"], keys=f"{BITMAP}\n{rubric}")
    header = (
        "# unit width 8, unit height 8 ; # Display Width: 16 ; # Display Height: 24 ; # Base address: $gp"
    )
    for work, size in ((PAINTER, (4, 2)), (f"{header} ; {PAINTER}", (2, 3))):
        result = lab.grade(work)
        recording = result.recordings["c0"]
        assert (result.score, recording.criteria, (recording.width, recording.height)) == (12, ("fun",), size)
    assert lab.grade(edited(PAINTER, "move $s1, $gp", "nop")).score == 0


def test_arguments_called_keys_and_stop_are_still_arguments(lab):
    lab.make(
        "f: add $v0, $a0, $a1 ; jr $ra",
        "id: f",
        ["given: {keys: 2, stop: 3}, expect: {v0: 5}"],
        "int f(int keys, int stop);",
    )
    assert lab.assignment.cases[0].script is None


@pytest.mark.parametrize(
    ("case", "keys", "message"),
    [
        ("stop: 5", BITMAP, "'5' is not a moment"),
        ("stop: 601s", BITMAP, "over the limit"),
        ("keys: {2s: a, 1s: b}", BITMAP, "Put the keys in order"),
        ("keys: [a, b]", BITMAP, "expected text, or moments"),
        ("keys: \u20ac", BITMAP, "more than a byte"),
        ("kyes: a", BITMAP, "Did you mean 'keys'"),
        ("keys: a, screen: RR", BITMAP, "expected 2 lines of 4 letters"),
        ("keys: a, screen: {file: cases.yaml}", BITMAP, "not a picture"),
        ("given: {keys: a}, region: {x: 3, y: 0, width: 2, height: 1}", BITMAP, "goes outside screen"),
        ("given: {keys: a}, checker: nothing", BITMAP, "no 'nothing' among"),
        ("keys: q", BITMAP, "does nothing passes every case"),
        ("keys: a", BITMAP.replace("0x10008000", "0x10010000"), "changes 'screen' in no case"),
        ("keys: {2s: a}, stop: 1s", BITMAP, "before the keys of 2 s"),
        ("given: {keys: a}, expect: {screen: 0x0000ff}", BITMAP, "(blue) at x 0, y 0, but the model"),
        ("keys: a", BITMAP.replace("0x10008000", "0x00400000"), "does not fit"),
        ("keys: a", BITMAP.replace("width: 4", "width: 0"), "from 1 to 1024"),
        (
            "given: {keys: a}, hidden: true",
            BITMAP + "\nrubric: [{id: r, points: 1, evidence: [c0]}]",
            "not hidden",
        ),
    ],
)
def test_a_mistake_is_refused(lab, case, keys, message):
    assert message in lab.refusal(PAINTER, PART, [case], keys=keys)


def test_a_game_is_graded_the_same_from_both_exports(lab, tmp_path):
    cases = [
        "given: {keys: {1s: ab}}, checker: two_red",
        "given: {keys: aq}, region: {x: 0, y: 0, width: 2, height: 2}",
    ]
    lab.make(PAINTER, PART + ", notes: [pitch]", cases, keys=BITMAP, reference=CHECKER)
    wrong = edited(PAINTER, "$s1, $s1, 4", "$s1, $s1, 0")
    before = lab.grade(wrong).parts
    export_student(str(lab.beside), tmp_path / "student.zip", True, lambda event: None)
    export_gradescope(str(lab.beside), tmp_path / "staff.zip", lambda event: None)
    for name, folder in (("student", "lab/checker/cases/lab"), ("staff", "cases/lab")):
        with zipfile.ZipFile(tmp_path / f"{name}.zip") as archive:
            archive.extractall(tmp_path / name)
        lab.assignment = load_assignment(tmp_path / name / folder)
        assert lab.grade(wrong).parts == before
    assert before[0].score == 6


def test_an_autograder_is_refused_if_the_model_fails_it(lab, tmp_path):
    reference = "def f(): return 1\nFUNCTIONS = [Function(f, {}, [Word()])]"
    lab.make("f: li $v0, 2 ; jr $ra", "id: f", [""], reference=reference)
    with pytest.raises(UsageError, match="gets 0 of 12 on the autograder's cases"):
        export_gradescope(str(lab.beside), tmp_path / "staff.zip", lambda event: None)
    assert not (tmp_path / "staff.zip").exists()


@given(st.integers(0, 600_000), st.integers(0, 100_000))
def test_a_moment_reads_as_it_is_shown(milliseconds, frame):
    for moment in (Moment(milliseconds=milliseconds), Moment(frame=frame)):
        assert read_moment(str(moment)) == moment


def test_a_header_states_the_display():
    header = """
    # Bitmap Display Configuration:
    # - Unit width in pixels: 4
    # - Unit height in pixels: 4 (update this as needed)
    # - Display width in pixels: 512
    # - Display height in pixels: 256
    # - Base Address for Display: 0x10008000 ($gp)
    """.splitlines()
    assert stated_screen(header, DEFAULT) == Screen(128, 64, 0x10008000)
    assert stated_screen(header[:-2], DEFAULT) is None


def test_a_model_that_crashes_in_a_game_is_shown_its_line(lab):
    assert "a.asm:1: reached a break" in lab.refusal(f"break ; {PAINTER}", PART, ["keys: a"], keys=BITMAP)


def test_a_longer_script_allows_more_instructions(lab):
    lab.make(None, "id: p, program: a.asm, only_runs: true", ["stop: 15s"])
    busy = "frame: li $t0, 40000 ; work: addi $t0, $t0, -1 ; bnez $t0, work ; "
    busy += "li $a0, 16 ; li $v0, 32 ; syscall ; j frame"
    (case,) = lab.grade(busy).parts[0].cases
    assert (case.passed, case.instructions > 50_000_000) == (True, True)
