"""The builtin engine against real MARS: live where there is a jar, and by its recorded answers anywhere."""

import json
from collections import Counter
from contextlib import closing

import pytest

from grader.mips.assembler.forms import FORMS
from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.job import Cause, Ending
from tests.mips.differential import instructions
from tests.mips.differential.recording import RECORDING, answers
from tests.mips.differential.trials import difference, edge_trials, outcome, trial


@pytest.fixture(scope="module")
def mars(mars_engine):
    with closing(mars_engine.start()) as worker:
        yield worker


def compare(mars, trials):
    """What the jobs came to, so that a caller can see that the trials were not all alike."""
    builtin, differences, seen = BuiltinWorker(), {}, Counter()
    for name, program, jobs in trials:
        expected, found = outcome(mars, program, jobs), outcome(builtin, program, jobs)
        if message := difference(expected, found):
            differences[name] = message
        seen["refused" if expected[0].errors else "assembled"] += 1
        seen.update(dump.fault.cause if dump.fault else dump.ending for dump in expected[1])
        seen["unsupported"] += found[1].count(None)
    assert differences == {}
    return seen


def test_a_few_generated_programs(mars):
    assert compare(mars, ((number, *trial(number)) for number in range(1000, 1060)))["assembled"] > 30


@pytest.mark.long
def test_generated_programs(mars):
    seen = compare(mars, ((number, *trial(number)) for number in range(1000, 1800)))
    assert seen["assembled"] > 3 * seen["refused"] > 0
    assert seen["unsupported"] < 10
    assert all(seen[ending] for ending in Ending if ending not in (Ending.FAULT, Ending.TIME_LIMIT))
    assert all(seen[cause] for cause in Cause if cause is not Cause.OTHER)


@pytest.mark.long
@pytest.mark.parametrize("start", range(0, 40_000, 5000))
def test_many_generated_programs(mars, start):
    seen = compare(mars, ((number, *trial(number)) for number in range(start, start + 5000)))
    assert seen["unsupported"] < 50


@pytest.mark.long
def test_corners_of_the_syntax(mars):
    seen = compare(mars, edge_trials())
    assert min(seen["assembled"], seen["refused"]) > 200


def test_the_generator_has_every_mnemonic():
    assert {name for name, _ in instructions.FORMS} | {"syscall"} == FORMS.keys()


def test_the_recorded_answers_of_mars():
    recorded = json.loads(RECORDING.read_bytes())["answers"]
    assert answers(BuiltinWorker()) == recorded
