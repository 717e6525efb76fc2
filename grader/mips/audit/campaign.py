"""The slow parts of an audit, shared among processes: coverage, mutation and the search."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grader.mips.assembler.assemble import assemble
from grader.mips.audit.bench import Batch, Bench, Fate, Input, Ordeal, Trial, open_bench
from grader.mips.audit.mutants import BRANCH, Mutant, mutants_of
from grader.mips.job import Program
from grader.mips.suite.model import MipsAssignment
from grader.mips.tokens import TOKEN
from grader.results.audit import Coverage, Dispute, FreshCase, Gap, Kills, Search, Survivor, Tally
from grader.support.errors import GraderError
from grader.support.processes import Answer, Pool, Task
from grader.support.progress import Progress
from grader.support.text import one_line

_INPUTS_IN_A_BATCH = 500


class Campaign:
    """Its three stages come in order, since each uses what the one before has found."""

    def __init__(self, assignment: MipsAssignment, program: Program, jobs: int, progress: Progress) -> None:
        self._assignment, self._progress = assignment, progress
        (self._unit,) = program.units
        self._statements = assemble(program)[1].statements
        self._pool = Pool(partial(open_bench, assignment.folder, program), jobs)
        self._suite: list[Trial] = []
        self._survivors: list[Mutant] = []

    def close(self) -> None:
        """End its processes."""
        self._pool.close()

    def coverage(self) -> Coverage:
        """Trace the model on every case."""
        parts = [part.id for part in self._assignment.parts]
        self._suite = [
            trial for trials in self._share("Tracing", Bench.suite_trials, parts) for trial in trials
        ]
        lines = {statement.written_line for statement in self._statements}
        unreached = lines.difference(*(trial.lines for trial in self._suite))
        ways = self._ways_out_of_branches()

        never = dict.fromkeys(unreached, "reached")
        for line, seen in ways.items():
            if len(seen) == 1:
                never[line] = "taken" if True in seen else "passed over"
        return Coverage(
            lines=len(lines),
            lines_reached=len(lines) - len(unreached),
            ways=2 * len(ways),
            ways_taken=sum(map(len, ways.values())),
            gaps=[Gap(self._line(line), never[line]) for line in sorted(never)],
        )

    def _ways_out_of_branches(self) -> dict[int, set[bool]]:
        """For the line of each branch, whether it went on to the next instruction, each time that it ran."""
        went_on = defaultdict(set)
        for trial in self._suite:
            for at, then in trial.jumps:
                went_on[at].add(then == at + 4)
        ways: dict[int, set[bool]] = defaultdict(set)
        for statement in self._statements:
            if BRANCH.fullmatch(statement.name):
                last_instruction = statement.address + 4 * (len(statement.draft) - 1)
                ways[statement.written_line] |= went_on[last_instruction]
        return ways

    def mutate(self) -> Kills:
        """Try every mutant on the cases. One that does not assemble is not counted."""
        fates = self._fates("Mutating", mutants_of(self._unit.lines, self._statements), self._suite)
        mutants = [mutant for mutant, fate in fates.items() if fate.assembles]
        self._survivors = [mutant for mutant in mutants if not fates[mutant].killer]
        totals = Counter(mutant.kind for mutant in mutants)
        spared = Counter(mutant.kind for mutant in self._survivors)
        return Kills({kind: Tally(total - spared[kind], total) for kind, total in sorted(totals.items())})

    def search(self, inputs: int, seed: str) -> Search:
        """Try that many fresh inputs for each part, on the model and then on the survivors."""
        reference, all_parts = self._assignment.reference, [part.id for part in self._assignment.parts]
        strategies = reference.strategies() if reference and reference.has_strategies else {}
        parts = [part for part in all_parts if part in strategies]
        left_out = [part for part in all_parts if part not in strategies]
        if not parts or not inputs:
            return Search(left_out, None, None, [self._survivor(mutant, None) for mutant in self._survivors])

        trials = self._fresh_trials(parts, inputs, seed)
        fates = self._fates("Searching", self._survivors, [trial for trial in trials if not trial.fault])
        survivors = [self._survivor(mutant, fate.killer) for mutant, fate in fates.items()]
        return Search(left_out, len(trials), _dispute(trials), survivors)

    def _fresh_trials(self, parts: Sequence[str], count: int, seed: str) -> list[Trial]:
        batches = [
            Batch(part, min(_INPUTS_IN_A_BATCH, count - start), f"{seed}/{start}")
            for part in reversed(parts)  # the later parts are the slow ones
            for start in range(0, count, _INPUTS_IN_A_BATCH)
        ]
        drawn = self._share("Making inputs", Bench.fresh_trials, batches)
        return list({trial.input.id: trial for trials in drawn for trial in trials}.values())

    def _fates(self, title: str, mutants: Sequence[Mutant], trials: Iterable[Trial]) -> dict[Mutant, Fate]:
        """Only an input that reaches a line can show a slip in it, and a short one is tried first."""
        reaching = defaultdict(list)
        for trial in sorted(trials, key=lambda trial: (trial.instructions, len(repr(trial.input)))):
            for line in trial.lines:
                reaching[line].append(trial.input)
        ordeals = [Ordeal(mutant, reaching[mutant.line]) for mutant in mutants]
        return dict(zip(mutants, self._share(title, Bench.fate, ordeals), strict=True))

    def _share(
        self, title: str, work: Callable[[Bench, Task], Answer], tasks: Sequence[Task]
    ) -> list[Answer]:
        """The answers, in the order of their tasks."""
        answers = {}  # by identity, since a task need not be hashable
        with self._progress(title, len(tasks)) as advance:
            for task, answer in self._pool.work_through(work, deque(tasks)):
                if answer is None:
                    raise GraderError("two of the audit's processes died on the same task")
                answers[id(task)] = answer
                advance()
        return [answers[id(task)] for task in tasks]

    def _survivor(self, mutant: Mutant, killer: Input | None) -> Survivor:
        code = one_line(_code(mutant.text))
        return Survivor(self._line(mutant.line), code, mutant.kind, _as_case(killer) if killer else None)

    def _line(self, index: int) -> str:
        file, number = self._unit.origins[index]
        return one_line(f"{file}:{number}: {_code(self._unit.lines[index])}")


def _dispute(trials: Iterable[Trial]) -> Dispute | None:
    failed = [trial for trial in trials if trial.fault]
    if not failed:
        return None
    shortest = min(failed, key=lambda trial: trial.instructions)
    return Dispute(len(failed), _as_case(shortest.input), shortest.fault or "")


def _as_case(fresh: Input) -> FreshCase:
    return FreshCase(fresh.id, fresh.part, fresh.given or {})


def _code(line: str) -> str:
    """Without its comment, and evenly spaced."""
    tokens = [token for token in TOKEN.finditer(line) if token[0][0] != "#"]
    return " ".join(line[: tokens[-1].end()].split())
