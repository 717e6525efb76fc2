"""The SPIM dialect against the real spim."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.mips.spim.generated import FEATURES, trial
from tests.mips.spim.real import agree, on_builtin, on_spim

MANY = 2000


@pytest.fixture(autouse=True)
def _spim():
    if not shutil.which("spim"):
        pytest.skip("needs spim: install Debian's package")


def compare(trials):
    """How the runs ended, so that a caller can see that the trials were not all alike."""
    differences, seen = {}, Counter()
    for name, *given in trials:
        real, ours = on_spim(*given), on_builtin(*given)
        if not agree(real, ours):
            differences[name] = real, ours
        seen[real.ending] += 1
    assert differences == {}
    return seen


@pytest.mark.parametrize(
    "numbers",
    [range(0, MANY, 13), pytest.param(range(MANY), marks=pytest.mark.long)],
    ids=["few", "many"],
)
def test_generated_programs(numbers):
    seen = compare((number, *trial(number)) for number in numbers)
    assert seen["ended"] > len(numbers) / 2
    assert min(seen["refused"], seen["fault"]) > len(numbers) / 20


def test_the_long_run_features_every_form():
    assert len(FEATURES) <= MANY / 2


def test_corners():
    lines = Path(__file__).with_name("corners.txt").read_text(encoding="ascii").splitlines()
    corners = [line for line in lines if not line.startswith("#")]
    texts = (f"main: {line}|li $v0, 1; syscall; li $v0, 10; syscall|".replace("|", "\n") for line in corners)
    seen = compare(zip(corners, texts, strict=True))
    assert min(seen["ended"], seen["refused"]) > 50


def test_arguments():
    text = """main: move $s0, $a1; li $v0, 1; syscall
        next: lw $a0, ($s0); beqz $a0, done; li $v0, 4; syscall; addiu $s0, 4; b next
        done: jr $ra"""
    assert compare([("arguments", text, b"", None, ["one", "two words"])])["ended"]
