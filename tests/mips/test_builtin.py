"""What is particular to the builtin engine, and how it is chosen."""

import json
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.app.grade.sharing import examine_all
from grader.intake.folder import find_submissions, own_submission
from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.engines.cross_check import CrossCheckWorker
from grader.mips.java import Random, format_real
from grader.mips.job import Limits, Program, Unit
from grader.mips.tokens import DIRECTIVES
from grader.support.location import Location
from tests.helpers import (
    COURSE,
    MODEL,
    SAMPLES,
    WANTED,
    command,
    edited,
    grade_submission,
    grader,
    job,
    program,
    write,
)
from tests.mips.differential.sources import NOISE


@pytest.mark.parametrize(
    ("value", "precision", "text"),
    [
        (0.001, 53, "0.001"),
        (1e-4, 53, "1.0E-4"),
        (1e7, 24, "1.0E7"),
        (2e23, 53, "1.9999999999999998E23"),
        (2.0**31, 24, "2.14748365E9"),
        (2.0**83, 24, "9.6714065E24"),
        (5e-324, 53, "4.9E-324"),
    ],
)
def test_numbers_print_as_in_java_17(value, precision, text):
    assert format_real(value, precision) == text


def test_chance_is_javas():
    stream = Random(42)
    assert (stream.integer(), stream.below(100)) == (-1170105035, 63)


WORDS = [*NOISE, "f:", "li", "lw", "j", "b", "$t0", "m", "99999999999", *sorted(DIRECTIVES), *" \n" * 12]


@given(st.lists(st.sampled_from(WORDS), max_size=40).map("".join))
def test_any_text_is_assembled_or_refused(text):
    worker = BuiltinWorker()
    lines = tuple(text.split("\n"))
    errors = worker.assemble(Program((Unit(lines, (Location("f", 1),) * len(lines)),))).errors
    assert all(error.location and error.message for error in errors)
    if not errors:
        assert next(worker.run([job(None, limits=Limits(100))])).instructions <= 100


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (".data ; .word 0:100000000", "does not fit"),
        ("li $t0, " + "1" * 200_000 + "x", "not a valid"),
        (".eqv x y ; .eqv y x ; li $t0, x", "without end"),
        (" ; ".join(f".eqv n{n} n{n + 1} n{n + 1}" for n in range(60)) + " ; n0", "without end"),
        (
            ".macro m0 ; .end_macro ; "
            + " ; ".join(f".macro m{n + 1} ; m{n} ; m{n} ; .end_macro" for n in range(40))
            + " ; m40",
            "limit of 6,000,000",
        ),
    ],
    ids=["repeat", "digits", "eqv-cycle", "eqv-growth", "macros"],
)
def test_an_explosion_is_refused(text, reason):
    assert reason in BuiltinWorker().assemble(program(text)).errors[0].message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("li $t10, 1", "there is no register $t10. Those are $t0 to $t9"),
        ("li $T0, 1", "Did you mean $t0?"),
        ("jr ra", "needs its dollar sign: $ra"),
        ("done: j Done", "there is no label Done. Did you mean done?"),
        ("mov $t0, $t1", "Did you mean move?"),
        ("x: li $t0, x", "Did you mean la?"),
        ("addi $t0, $t0, $t1", "Did you mean add?"),
        ("lw $t0, $t1", "It is written `lw $t0, 4($sp)` or `lw $t0, label`"),
        ("add $t0, $t1", "It is written `add $t0, $t1, $t2` or `add $t0, $t1, 4`"),
        ("loop addi $t0, $t0, 1", "it needs a colon"),
        ('.data ; text .asciiz "x"', "the label text needs a colon"),
        ("nop // why", "Comments start with #"),
        ("li $t0, ‘a’", "curly quote"),
        (".macro m ; li $t0 ; .end_macro ; m", "in the macro m, at `li $t0`"),
    ],
)
def test_an_assembly_error_says_what_to_write(text, advice):
    assert advice in BuiltinWorker().assemble(program(text)).errors[0].message


def test_without_docker_auto_is_builtin_and_says_so(tmp_path):
    options = ("--assignment", COURSE, "--out", tmp_path / "out")
    done = grader(
        "grade", COURSE / "tiny.asm", *options, env={"GRADER_CACHE_DIR": str(tmp_path), "GRADER_MARS_JAR": ""}
    )
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert done.stderr.startswith("Using the builtin engine")
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert (results["engine"], results["jar_sha256"]) == ("builtin", None)


@pytest.mark.long
def test_with_docker_set_up_only_grade_uses_it(docker_engine, tmp_path):
    arguments = (COURSE / "tiny.asm", "--assignment", COURSE)
    assert "Engine: docker" in grader("grade", *arguments, "--out", tmp_path).stdout
    assert "Engine: builtin" in grader("check", *arguments).stdout


@pytest.mark.long
def test_the_engines_agree_on_the_sample_class(mars_engine, tmp_path):
    done = grader("grade", SAMPLES, "--cross-check", "--engine", "mars", "--out", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1].startswith("Cross-check: no disagreement")) == (
        0,
        True,
    )


def test_a_disagreement_is_noted(tiny):
    class Miscounting(BuiltinWorker):
        def run(self, jobs):
            return (replace(dump, instructions=0) for dump in super().run(jobs))

    result = grade_submission(
        tiny, own_submission(COURSE / "tiny.asm"), CrossCheckWorker(BuiltinWorker(), Miscounting())
    )
    assert (result.score, result.notes[0]) == (10, "the engines disagree on case 1 of clamp: instructions")


@pytest.mark.long
def test_a_slow_submission_that_is_shared_out_gets_the_same_result(spider, builtin_engine, tmp_path):
    write(
        tmp_path / "a-slow.asm", ".data\n" + edited(MODEL, "append_card:\n", "append_card: j append_card\n")
    )
    for number in range(3):
        write(tmp_path / f"b{number}.asm", "init_list: jr $ra")
    submissions = find_submissions(tmp_path, WANTED, tmp_path / "out").submissions
    shared_out = list(examine_all(spider, submissions, builtin_engine, jobs=2))
    assert sorted(shared_out, key=lambda one: one.record.id) == list(
        examine_all(spider, submissions, builtin_engine, jobs=1)
    )


def test_check_shows_a_failure_before_an_endless_run_is_over(spider, tmp_path):
    path = write(tmp_path / "hwk5.asm", "".join(f"{name}: j {name}\n" for name in spider.functions))
    with subprocess.Popen(command("check", path), stdout=subprocess.PIPE, text=True) as process:
        first = next(line for line in process.stdout if line.startswith(("FAILED", "Part")))
        process.kill()
    assert first.startswith("FAILED part01")
