"""The slow parts of an audit, shared among processes: coverage, mutation and the search."""

import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple

from grader.assignment.model import Assignment
from grader.mips.assembler.assemble import assemble
from grader.mips.audit import bench
from grader.mips.audit.bench import Input, Trial
from grader.mips.audit.mutants import BRANCH, Mutant, mutants_of
from grader.mips.job import Program

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
_INPUTS_IN_A_BATCH = 500


class Coverage(NamedTuple):
    lines: int
    branches: int
    """Two for each conditional branch."""
    unreached: list[int]
    one_way: dict[int, str]
    """By line, what its branch never does."""
    branches_missed: int


class Campaign:
    def __init__(self, assignment: Assignment, program: Program, jobs: int, progress: Progress) -> None:
        self._assignment, self._program, self._progress = assignment, program, progress
        self._statements = assemble(program)[1].statements
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(jobs, context, bench.set_up, (assignment.folder, program))
        self._suite: list[Trial] = []

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _map(self, title: str, method: str, calls: Sequence[tuple[Any, ...]]) -> Iterator[Any]:
        with self._progress(title, len(calls)) as advance:
            for result in self._pool.map(partial(bench.on_bench, method), calls):
                advance()
                yield result

    def coverage(self) -> Coverage:
        parts = [(part.id,) for part in self._assignment.parts]
        self._suite = [trial for trials in self._map("Tracing", "suite_trials", parts) for trial in trials]
        following = defaultdict(set)
        for at, then in frozenset().union(*(trial.jumps for trial in self._suite)):
            following[at].add(then == at + 4)
        ways: dict[int, set[bool]] = defaultdict(set)
        for statement in self._statements:
            if BRANCH.fullmatch(statement.name):
                ways[statement.written_line] |= following[statement.address + 4 * (len(statement.draft) - 1)]
        lines = {statement.written_line for statement in self._statements}
        return Coverage(
            len(lines),
            2 * len(ways),
            sorted(lines.difference(*(trial.lines for trial in self._suite))),
            {
                line: "taken" if True in seen else "passed over"
                for line, seen in ways.items()
                if len(seen) == 1
            },
            sum(2 - len(seen) for seen in ways.values()),
        )

    def _killers(
        self, title: str, mutants: Sequence[Mutant], trials: Iterable[Trial]
    ) -> dict[Mutant, Input | bool]:
        """Only an input that reaches a line can show a slip in it, and a short one is tried first."""
        reaching = defaultdict(list)
        for trial in sorted(trials, key=lambda trial: (trial.instructions, len(repr(trial.input)))):
            for line in trial.lines:
                reaching[line].append(trial.input)
        calls = [(mutant, reaching[mutant.line]) for mutant in mutants]
        return dict(zip(mutants, self._map(title, "killer", calls), strict=True))

    def mutate(self) -> tuple[list[Mutant], list[Mutant]]:
        """Those that assemble, and those of them that pass every case."""
        mutants = mutants_of(self._program.units[0].lines, self._statements)
        fates = self._killers("Mutating", mutants, self._suite)
        return [one for one in mutants if fates[one] is not False], [
            one for one in mutants if fates[one] is True
        ]

    def fresh_trials(self, parts: Sequence[str], count: int, seed: str) -> list[Trial]:
        batches = [
            (part, min(_INPUTS_IN_A_BATCH, count - start), f"{seed}/{start}")
            for part in reversed(parts)  # the later parts are the slow ones
            for start in range(0, count, _INPUTS_IN_A_BATCH)
        ]
        drawn = self._map("Making inputs", "fresh_trials", batches)
        return list({trial.input.id: trial for trials in drawn for trial in trials}.values())

    def search(self, survivors: Sequence[Mutant], trials: Sequence[Trial]) -> dict[Mutant, Input]:
        fates = self._killers("Searching", survivors, (trial for trial in trials if not trial.fault))
        return {mutant: fate for mutant, fate in fates.items() if isinstance(fate, Input)}
