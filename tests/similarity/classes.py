"""Classes of made-up work."""

from random import Random

from benchmarks.disguises import disguise
from benchmarks.made_up_work import made_up


def honest(size, suffix=".asm"):
    return {f"s{number:02}": made_up(number, suffix) for number in range(size)}


def copy_of(text, kind="rewritten", suffix=".asm", seed=0):
    return disguise(text, suffix, kind, Random(seed), made_up("host", suffix))
