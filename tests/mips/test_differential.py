"""The builtin engine against real MARS: live where there is a jar, and by its recorded answers anywhere."""

import json
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from grader.mips.assembler.forms import FORMS
from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.job import Cause, Ending, Limits
from tests.helpers import job, program
from tests.mips.differential import instructions
from tests.mips.differential.recording import RECORDING, answers
from tests.mips.differential.setups import game, trial_with_settings
from tests.mips.differential.trials import difference, edge_trials, outcome, trial


@pytest.fixture(scope="module")
def mars(mars_engine):
    with closing(mars_engine.start()) as worker:
        yield worker


def compare(mars, trials):
    """What the jobs came to, so that a caller can see that the trials were not all alike."""
    builtin, differences, seen = BuiltinWorker(), {}, Counter()
    for name, source, jobs in trials:
        expected, found = outcome(mars, source, jobs), outcome(builtin, source, jobs)
        if message := difference(expected, found):
            differences[name] = message
        seen["refused" if expected[0].errors else "assembled"] += 1
        seen.update(dump.fault.cause if dump.fault else dump.ending for dump in expected[1])
    assert differences == {}
    return seen


def test_a_few_generated_programs(mars):
    assert compare(mars, ((number, *trial(number)) for number in range(1000, 1060)))["assembled"] > 30


def test_a_write_that_faults_has_used_up_what_it_read(mars):
    numbers = (3555, 15935, 17178, 17518, 29475)
    assert compare(mars, ((number, *trial(number)) for number in numbers))[Ending.SYSCALL_LIMIT] >= 5


def repeated_syscalls(seed):
    """Loops of small reads and sbrks, which the core mostly answers by itself, with what should stop it."""
    random = Random(seed)
    opening = "la $a0, name ; li $a1, {} ; li $v0, 13 ; syscall"
    lines = [".data", 'name: .asciiz "in"', ".text", f"f: {opening.format(0)}", "move $s1, $gp"]
    if random.random() < 0.2:
        lines[:0] = [".ktext 0x80000180", "mfc0 $k0, $14 ; addiu $k0, $k0, 4 ; mtc0 $k0, $14 ; eret"]
    for loop in range(random.randint(2, 6)):
        descriptor, size = random.choice([3, 3, 3, 3, 0, 4, -1]), random.choice([1, 1, 1, 1, 0, 2, 7])
        read = f"li $a0, {descriptor} ; move $a1, $s1 ; li $a2, {size} ; li $v0, 14 ; syscall"
        sbrk = f"li $a0, {random.choice([0, 4, 8, 8, 8, 7, 4096, 1 << 20, -4])} ; li $v0, 9 ; syscall"
        calls = [
            f"{call} ; addu $s2, $s2, $v0"
            for call in random.choices([read, read, sbrk], k=random.randint(1, 2))
        ]
        lines += [f"li $s0, {random.choice([3, 40, 1100])}", f"loop{loop}:", *calls]
        lines += [
            f"addiu $s1, $s1, {random.choice([0, 1, 5])}",
            "addiu $s0, $s0, -1",
            f"bnez $s0, loop{loop}",
        ]
        closing = "li $a0, 3 ; li $v0, 16 ; syscall"
        asides = ["nop", "nop", closing, f"{closing} ; {opening.format(random.choice([0, 1]))}"]
        lines.append(random.choice([*asides, "li $s1, 0x103ffff0"]))
    limits = Limits(syscall_bytes=random.choice([30, 1030, 1 << 20, 1 << 20]))
    given = job(
        files={"in": random.randbytes(random.choice([0, 20, 1025, 3000]))}, stdin=b"abc", limits=limits
    )
    return seed, program(" ; ".join([*lines, "jr $ra"])), [given]


@pytest.mark.long
def test_repeated_syscalls(mars):
    seen = compare(mars, map(repeated_syscalls, range(300)))
    assert all(
        seen[end] > 3
        for end in (Ending.RETURNED, Ending.SYSCALL_LIMIT, Cause.FAILED_SYSCALL, Cause.BAD_STORE)
    )


@pytest.mark.long
def test_generated_programs(mars):
    seen = compare(mars, ((number, *trial(number)) for number in range(1000, 1800)))
    assert seen["assembled"] > 3 * seen["refused"] > 0
    assert all(
        seen[ending] for ending in Ending if ending not in (Ending.FAULT, Ending.STOPPED, Ending.TIME_LIMIT)
    )
    spims = (Cause.NO_MAIN, Cause.NO_LABEL, Cause.UNORDERED)
    assert all(seen[cause] for cause in Cause if cause not in (Cause.INTERRUPT, Cause.OTHER, *spims))


@pytest.mark.long
@pytest.mark.parametrize("start", range(0, 40_000, 5000))
def test_many_generated_programs(mars, start):
    seen = compare(mars, ((number, *trial(number)) for number in range(start, start + 5000)))
    assert seen["assembled"] > 3000


@pytest.mark.parametrize("size", [80, pytest.param(3000, marks=pytest.mark.long)])
def test_generated_programs_under_other_settings(mars, size):
    seen = compare(mars, ((number, *trial_with_settings(number)) for number in range(size)))
    assert seen["assembled"] > size / 2
    assert seen[Ending.RETURNED] > size / 10


@pytest.mark.parametrize("size", [8, pytest.param(200, marks=pytest.mark.long)])
def test_generated_games(mars, size):
    seen = compare(mars, ((number, *game(number)) for number in range(size)))
    assert seen["assembled"] == size
    assert seen[Ending.STOPPED] > size / 2
    assert size < 100 or (seen[Ending.STEP_LIMIT] and seen[Cause.INTERRUPT])


@pytest.mark.long
def test_corners_of_the_syntax(mars):
    seen = compare(mars, edge_trials())
    assert min(seen["assembled"], seen["refused"]) > 200


def test_the_generator_has_every_mnemonic():
    assert {name for name, _ in instructions.FORMS} | {"syscall"} == FORMS.keys()


def test_the_recorded_answers_of_mars():
    recorded = json.loads(RECORDING.read_bytes())["answers"]
    assert answers(BuiltinWorker()) == recorded
