"""Finds disguised copies among honest work, beside two other tools.

    python -m benchmarks.similarity FOLDER [PEERS]

FOLDER has a subfolder for each assignment, with independent solutions in `honest/` and perhaps a `starter.*`.
PEERS is the Python of an environment that has compare50 and copydetect.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.disguises import KINDS, disguise
from grader.app.similar.gathering import Work
from grader.app.similar.study import Study
from grader.support.text import decode_text

HONEST_IN_A_TRIAL, TRIALS = 10, 10
FEWEST_COPIED = 5
TRUE_PAIR = {"honest0", "suspect"}


class Trial(NamedTuple):
    kind: str
    suffix: str
    texts: dict[str, str]
    starter: str


def starter_of(assignment: Path) -> str:
    return "".join(decode_text(file.read_bytes()) for file in assignment.glob("starter.*"))


def trials(assignment: Path, seed: str = "") -> Iterator[Trial]:
    """Up to ten honest solutions, and a copy of the first. A partial copy lies in one more."""
    files = sorted((assignment / "honest").iterdir())
    solutions = [decode_text(file.read_bytes()) for file in files]
    starter = starter_of(assignment)
    for kind in KINDS:
        for number in range(TRIALS):
            chance = Random(f"{seed} {assignment.name} {kind} {number}")
            host, *honest = chance.sample(solutions, min(HONEST_IN_A_TRIAL + 1, len(solutions)))
            texts = {f"honest{index}": text for index, text in enumerate(honest)}
            suffix, state = files[0].suffix, chance.getstate()
            if kind.startswith("partial"):
                plain = disguise(honest[0], suffix, "partial", chance, host)
                if len(lines_of(plain) & lines_of(honest[0]) - lines_of(host + starter)) < FEWEST_COPIED:
                    continue  # the functions that were picked are the starter's, so nothing is copied
                chance.setstate(state)
            texts["suspect"] = disguise(honest[0], suffix, kind, chance, host)
            yield Trial(kind, suffix, texts, starter)


def lines_of(text: str) -> set[str]:
    """Without comments or layout."""
    return {re.sub(r"(#|//).*|[\s,{}]", "", line) for line in text.split("\n")}


def study_of(texts: dict[str, str], suffix: str, starter: str) -> Study:
    works = [Work(id_, (), {f"a{suffix}": text}) for id_, text in texts.items()]
    return Study(works, given={f"a{suffix}": starter})


def peers_firsts(python: str, all_trials: list[Trial]) -> list[dict[str, list[str]]]:
    """For each trial, the pair that each tool ranks first."""
    with tempfile.TemporaryDirectory() as scratch:
        for number, trial in enumerate(all_trials):
            (folder := Path(scratch, f"{number:04}", "class")).mkdir(parents=True)
            (folder.parent / "given").mkdir()
            for id_, text in trial.texts.items():
                (folder / f"{id_}{trial.suffix}").write_text(text, encoding="utf-8")
            if trial.starter:
                (folder.parent / f"given/starter{trial.suffix}").write_text(trial.starter, encoding="utf-8")
        script = Path(__file__).with_name("similarity_peers.py")
        subprocess.run([python, "-I", script, scratch], check=True, capture_output=True)
        return [json.loads(path.read_bytes()) for path in sorted(Path(scratch).glob("*/firsts.json"))]


def main() -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    everything = []
    for assignment in sorted(path.parent for path in Path(sys.argv[1]).glob("*/honest")):
        everything += trials(assignment)
        files = sorted((assignment / "honest").iterdir())
        honest = study_of(
            {file.stem: decode_text(file.read_bytes()) for file in files},
            files[0].suffix,
            starter_of(assignment),
        )
        flagged = [f"{pair.a} {pair.b}" for pair in honest.pairs if pair.flagged]
        print(f"{assignment.name}: {len(files)} honest solutions, with these pairs flagged: {flagged}")
    for trial in everything:
        pairs = study_of(trial.texts, trial.suffix, trial.starter).pairs
        flagged_pairs = [{pair.a, pair.b} for pair in pairs if pair.flagged]
        tallies[f"{trial.kind}, {trial.suffix}"].update(
            trials=1,
            first={pairs[0].a, pairs[0].b} == TRUE_PAIR,
            flagged=TRUE_PAIR in flagged_pairs,
            others_flagged=sum(pair != TRUE_PAIR for pair in flagged_pairs),
        )
    if sys.argv[2:]:
        for trial, firsts in zip(everything, peers_firsts(sys.argv[2], everything), strict=True):
            tallies[f"{trial.kind}, {trial.suffix}"].update(
                {tool: set(pair) == TRUE_PAIR for tool, pair in firsts.items()}
            )
    for name, tally in sorted(tallies.items()):
        print(f"{name}: {', '.join(f'{key} {value:d}' for key, value in tally.items())}")


if __name__ == "__main__":
    main()
