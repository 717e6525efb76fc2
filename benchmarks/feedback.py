"""How often the first finding leads to a random fault. Run with `python -m benchmarks.feedback`."""

import re
import tempfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from random import Random

from benchmarks.workloads import MODEL, ROOT
from grader.app.assignments import load_assignment
from grader.app.examine import check_staff_work
from grader.assignment.model import Case
from grader.intake.folder import own_submission
from grader.mips.assembler.assemble import assemble
from grader.mips.diagnosis.effects import STORES
from grader.mips.includes import expand_includes
from grader.mips.job import Program
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import prepare_call
from grader.report.causes import causes_of

SPIDER = load_assignment(ROOT / "cases" / "spider")
CASES = {case.id: case for part in SPIDER.parts for case in part.cases}
MUTANTS = 150
COUNTED = ("crash", "memory", "stray-write", "preserved-register")
REGISTERS = ("$t0", "$t1", "$t2", "$a0", "$a1", "$v0", "$s0", "$s1", "$s2", "$s5")
SLIPS = {
    "lw": "lb",
    "sw": "sb",
    "sb": "sw",
    "blt": "ble",
    "bge": "bgt",
    "beq": "bne",
    "bne": "beq",
    "jal": "j",
}


def mutate(random: Random, lines: list[str]) -> tuple[int, str]:
    """A wrong register, constant or mnemonic, or a dropped line."""
    index = random.choice([index for index, line in enumerate(lines) if re.match(r"\s+[a-z]", line)])
    line = lines[index].split("#")[0]
    step = random.choice([-1, 1]) * (4 if "(" in line or "$sp" in line else 1)
    edits = [(found, random.choice(REGISTERS)) for found in re.finditer(r"\$\w+", line)]
    edits += [(found, str(int(found[0]) + step)) for found in re.finditer(r"(?<![\w$])-?\d+\b", line)]
    edits += [(found, SLIPS[found[0]]) for found in re.finditer(r"\w+", line) if found[0] in SLIPS]
    changed = [line[: found.start()] + new + line[found.end() :] for found, new in edits if new != found[0]]
    return index, random.choice([*changed, "nop"])


def stores(text: str, case: Case) -> tuple[list[tuple[object, int]], int]:
    """Each store outside the function's own stack with its line, and the last line that ran."""
    _, code = assemble(Program((expand_includes("f", {"f": text}.get),), SPIDER.functions))
    machine = Machine(code)
    job = prepare_call(case, SPIDER.conditions).job
    found = []
    machine.begin(job)
    for record in machine.record(job.limits.instructions):
        for at, word, address, _ in record:
            name = code.instructions[at].name
            if name in STORES and address not in job.scratch:
                found.append(((name, address, word), code.locations[at].line))
    return found, code.locations[machine.last].line


def first_harm(original: str, mutant: str, case: Case) -> int:
    """The first store that the original does not make, or else the line where the run ends."""
    right, _ = stores(original, case)
    wrong, last = stores(mutant, case)
    pairs = zip_longest(right[: len(wrong)], wrong, fillvalue=(None, 0))
    return next((made[1] for meant, made in pairs if meant[0] != made[0]), last)


def main() -> None:
    tally: Counter[str] = Counter()
    for seed, solution in enumerate((MODEL, ROOT / "tests/data/copying_solution.asm"), start=100):
        random, original = Random(seed), solution.read_text(encoding="utf-8")
        lines = original.split("\n")
        for _ in range(MUTANTS):
            index, line = mutate(random, lines)
            mutant = "\n".join([*lines[:index], line, *lines[index + 1 :]])
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder) / "hwk5.asm").write_text(mutant, encoding="utf-8")
                causes = causes_of(check_staff_work(SPIDER, own_submission(path), print).submissions[0])
            if causes and causes[0].example.finding.kind in COUNTED:
                _, case, finding = causes[0].example
                accepted = {index + 1, first_harm(original, mutant, CASES[case.id])}
                shown = {place.line for found in (finding, *case.findings) for place in (found, *found.notes)}
                tally["counted"] += 1
                tally["named by the first finding"] += finding.line in accepted
                tally["named anywhere in the first failure"] += bool(shown & accepted)
    print(*(f"{name}: {number}" for name, number in tally.items()), sep="\n")


if __name__ == "__main__":
    main()
