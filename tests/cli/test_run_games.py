"""`grader run` with settings and devices."""

import PIL.Image
import pytest

from tests.helpers import ROOT, grader, write
from tests.lab import EXIT, say

MOTH = ROOT / "cases" / "moth" / "model" / "moth.asm"
ECHO = (
    "li $s0, 0xffff0000 ; key: lw $t0, 0($s0) ; beqz $t0, key ; lw $t1, 4($s0) ; "
    "show: lw $t0, 8($s0) ; beqz $t0, show ; sw $t1, 12($s0) ; j key"
)


def run(folder, source, *options, stdin="", **others):
    for name, text in {"main": source, **others}.items():
        write(folder / f"{name}.asm", text.replace(" ; ", "\n"))
    return grader("run", "main.asm", *options, cwd=folder, stdin=stdin)


@pytest.mark.parametrize("engine_name", ["builtin", pytest.param("mars", marks=pytest.mark.long)])
def test_keys_are_typed_and_the_display_is_standard_output(tmp_path, request, engine_name):
    request.getfixturevalue(f"{engine_name}_engine")
    done = run(tmp_path, ECHO, "--keys", "a\\b", "--keys-at", "2s==!", "--engine", engine_name)
    assert (done.returncode, done.stdout) == (0, "a\\b=!")
    assert "since it was only waiting" in done.stderr


def test_a_game_is_saved_as_pictures(tmp_path):
    options = [
        "--keys",
        "ddds",
        "--stop",
        "frame 6",
        "--screenshot",
        "a.png",
        "--animation",
        "a.gif",
        "--notes",
    ]
    done = grader("run", MOTH, *options, cwd=tmp_path)
    assert "start 400, pitch 60, duration 200" in done.stderr
    with PIL.Image.open(tmp_path / "a.png") as last, PIL.Image.open(tmp_path / "a.gif") as film:
        assert (last.size, last.getpixel((5 * 20, 3 * 20)), last.getpixel((0, 0))) == (
            (320, 320),
            (255, 255, 255),
            (0, 0, 255),
        )
        assert (film.n_frames, film.info["duration"]) == (6, 100)


def test_a_screenshot_is_saved_after_a_crash(tmp_path):
    done = run(
        tmp_path,
        "li $t0, 0xff00 ; sw $t0, 0($gp) ; break",
        "--bitmap",
        "1x1@0x10008000",
        "--screenshot",
        "a.png",
    )
    with PIL.Image.open(tmp_path / "a.png") as picture:
        assert (done.returncode, picture.getpixel((0, 0))) == (1, (0, 255, 0))


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "others", "options"),
    [
        (f"main: {say('k')} ; jr $ra", {}, "--main-may-return"),
        (f"f: jr $ra ; main: jal f ; {say('k')} ; {EXIT}", {}, "--start main"),
        (f"jal f ; {EXIT}", {"lib": f".globl f ; f: {say('k')} ; jr $ra"}, "--assemble-all"),
        (f"li $v0, 12 ; syscall ; li $v0, 12 ; syscall ; {say('k')}", {}, "--read-char key"),
        (f"j on ; move $t0, $gp ; on: lw $t0, 0($t0) ; {say('k')}", {}, "--delayed-branching"),
        (f"sw $t0, 4($zero) ; {say('k')}", {}, "--memory compact-data-at-zero"),
        (f".text 0x3000 ; {say('k')}", {}, "--memory compact-data-at-zero"),
    ],
)
def test_a_failure_names_the_option_that_mends_it(tmp_path, source, others, options):
    failed = run(tmp_path, source, stdin="ab\n", **others)
    assert failed.returncode == 1
    assert failed.stderr.rstrip().endswith(options)
    mended = run(tmp_path, source, *options.split(), stdin="ab\n", **others)
    assert (mended.returncode, mended.stdout, mended.stderr) == (0, "k", "")


def test_a_program_that_looks_for_keys_without_any_is_told(tmp_path):
    assert (
        "which --keys plugs in"
        in run(
            tmp_path, "wait: lw $t0, 0xffff0000 ; addi $t1, $t1, 1 ; blt $t1, 9, wait ; lw $t0, 0xffff0004"
        ).stderr
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--start mian", "Did you mean 'main'"),
        ("--stop 3", "--stop: '3' is not a moment"),
        ("--keys-at 2s", "as in 2s=dd"),
        ("--bitmap 32", "as in 32x32@0x10008000"),
        ("--bitmap 8x8@0x4", "does not fit"),
        ("--screenshot a.png", "say where the program draws"),
        ("--bitmap 8x8 --screenshot main.asm", "ends in .png"),
        ("--dialect spim --engine docker", "the docker engine is real MARS"),
    ],
)
def test_a_wrong_option_is_refused(tmp_path, options, message):
    done = run(tmp_path, f"main: {EXIT}", *options.split())
    assert done.returncode == 2
    assert message in done.stderr
