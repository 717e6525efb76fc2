"""How `grader similar` grows with the class: `python -m benchmarks.similarity_speed [STUDENTS...]`."""

import json
import sys
import tempfile
from itertools import product
from pathlib import Path
from random import Random

from benchmarks.__main__ import CORES, GRADER, measured
from benchmarks.disguises import disguise
from benchmarks.made_up_work import made_up

FUNCTIONS = {".asm": 19, ".c": 44}
"""So many make about 1,000 lines."""


def main() -> None:
    for suffix, students in product(FUNCTIONS, map(int, sys.argv[1:] or (100, 1000))):
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(scratch, "class")).mkdir()
            texts = [made_up(number, suffix, FUNCTIONS[suffix]) for number in range(students)]
            texts[1] = disguise(texts[0], suffix, "rewritten", Random(0), texts[1])
            for number, text in enumerate(texts):
                (folder / f"student{number}{suffix}").write_text(text, encoding="utf-8")
            taken, peak = measured(
                [*GRADER, "similar", folder, "--out", f"{scratch}/out", "--jobs", str(CORES)]
            )
            pairs = json.loads(Path(scratch, "out/similarity.json").read_bytes())["pairs"]
        lines = sum(text.count("\n") for text in texts) // students
        flagged = [(pair["a"], pair["b"]) for pair in pairs if pair["flagged"]]
        print(f"{students} {suffix} of {lines} lines: {taken:.1f} s, {peak / 1e6:.0f} MB.")
        print(f"  flagged: {flagged[:5]}")


if __name__ == "__main__":
    main()
