"""How often a suspect is near a bug's fix: `python -m benchmarks.suspects [seen|unseen] [--alone]`."""

import difflib
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.workloads import ROOT
from grader.app.assignments import load_assignment
from grader.app.examine import check_staff_work
from grader.intake.folder import own_submission
from grader.results.model import SubmissionResult

BUGS = Path(__file__).parent / "bugs"
NEAR = 2
SPIDER = load_assignment(ROOT / "cases" / "spider")


def planted(solution: str, bugs: list[Any]) -> tuple[str, dict[str, range]]:
    """The faulty text, and by bug the lines of its fix. For lines that are left out, those on either side."""
    text = (BUGS / solution).read_text(encoding="utf-8")
    edits = [(text.index(edit["old"]), edit, bug) for bug in bugs for edit in bug["edits"]]
    pieces, position, fixes = "", 0, {}
    for start, edit, bug in sorted(edits, key=lambda entry: entry[0]):
        pieces += text[position:start]
        if edit is bug["edits"][0]:
            matcher = difflib.SequenceMatcher(None, edit["old"].splitlines(), edit["new"].splitlines())
            *_, low, high = next(change for change in matcher.get_opcodes() if change[0] != "equal")
            above = pieces.count("\n")
            fixes[bug["id"]] = range(above + low + (high > low), above + high + 1 + (high == low))
        pieces += edit["new"]
        position = start + len(edit["old"])
    return pieces + text[position:], fixes


def checked(text: str) -> SubmissionResult:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "hwk5.asm").write_text(text, encoding="utf-8")
        return check_staff_work(SPIDER, own_submission(path), print).submissions[0]


def best_rank(result: SubmissionResult, fix: range) -> int | None:
    """From 1, in whichever part names it soonest."""
    near = range(fix.start - NEAR, fix.stop + NEAR)
    ranks = (
        rank for part in result.parts for rank, one in enumerate(part.suspects, start=1) if one.line in near
    )
    return min(ranks, default=None)


def files_in(half: str, is_alone: bool) -> Iterator[tuple[str, list[Any]]]:
    for file in yaml.safe_load((BUGS / f"{half}.yaml").read_text(encoding="utf-8"))["files"]:
        for bugs in [[bug] for bug in file["bugs"]] if is_alone else [file["bugs"]]:
            yield file["solution"], bugs


def main() -> None:
    half = "unseen" if "unseen" in sys.argv else "seen"
    tally: Counter[str] = Counter()
    for solution, bugs in files_in(half, "--alone" in sys.argv):
        text, fixes = planted(solution, bugs)
        started = time.perf_counter()
        result = checked(text)
        print(f"{solution}, in {time.perf_counter() - started:.2f} s")
        for name, fix in fixes.items():
            rank = best_rank(result, fix)
            print(f"  {name}, line {fix.start}: {f'suspect {rank}' if rank else 'missed'}")
            tally.update(bugs=1, named=bool(rank), first=rank == 1)
        tally["suspects"] += sum(len(part.suspects) for part in result.parts)
        tally["parts"] += sum(part.score < part.max_score for part in result.parts)
    print(f"Of {tally['bugs']} bugs, {tally['named']} are named, and {tally['first']} by a first suspect.")
    print(f"There are {tally['suspects']} suspects in the {tally['parts']} parts that lost points.")


if __name__ == "__main__":
    main()
