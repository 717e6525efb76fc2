"""The slow parts of an audit, shared among processes: coverage, mutation and the search."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grader.intake.submission import Sources
from grader.mips.audit.bench import Batch, Bench, Fate, Input, Ordeal, Trial, open_bench
from grader.mips.audit.harness import harness_of
from grader.mips.audit.mutants import BRANCH, Mutant, mutants_of
from grader.mips.authoring.inputs import strategies_of
from grader.mips.built import Built
from grader.mips.suite.model import MipsAssignment
from grader.mips.tokens import TOKEN
from grader.results.audit import Coverage, Dispute, FreshCase, Gap, Kills, Search, Survivor, Tally
from grader.support.errors import GraderError
from grader.support.location import Location
from grader.support.processes import Answer, Pool, Task
from grader.support.progress import Progress
from grader.support.text import one_line

_INPUTS_IN_A_BATCH = 500


class Campaign:
    """Its three stages come in order, since each uses what the one before has found."""

    def __init__(self, assignment: MipsAssignment, model: Sources, jobs: int, progress: Progress) -> None:
        self._assignment, self._model, self._progress = assignment, model, progress
        self._mnemonics: dict[Location, str] = {}
        """Of each line of the model's own that holds an instruction."""
        self._mutants: dict[Mutant, None] = {}
        for build in assignment.builds:
            self._take_lines(Built(assignment.setting, build, model))
        self._pool = Pool(partial(open_bench, assignment.folder, model), jobs)
        self._suite: list[Trial] = []
        self._survivors: list[Mutant] = []
        self._unsearched: set[Location] = set()

    def _take_lines(self, built: Built) -> None:
        assert built.program
        listing = built.program.listing
        starts = [part.label for part in self._assignment.parts if part.build == built.build]
        harness = harness_of(built.code, starts)
        own = [
            statement
            for statement in built.code.statements
            if built.is_own(listing.origins[statement.written_line]) and statement.address not in harness
        ]
        self._mnemonics |= {listing.origins[statement.written_line]: statement.name for statement in own}
        self._mutants |= dict.fromkeys(mutants_of(listing, own))

    def close(self) -> None:
        """End its processes."""
        self._pool.close()

    def coverage(self) -> Coverage:
        """Trace the model on every case."""
        parts = [part.id for part in self._assignment.parts]
        self._suite = [
            trial for trials in self._share("Tracing", Bench.suite_trials, parts) for trial in trials
        ]
        lines = set(self._mnemonics)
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

    def _ways_out_of_branches(self) -> dict[Location, set[bool]]:
        """For the line of each branch, whether it went on to the next instruction, each time that it ran."""
        taken = frozenset().union(*(trial.ways for trial in self._suite))
        return {
            line: {went_on for went_on in (False, True) if (line, went_on) in taken}
            for line, name in self._mnemonics.items()
            if BRANCH.fullmatch(name)
        }

    def mutate(self) -> Kills:
        """Try every mutant on the cases. One that does not assemble is not counted."""
        fates = self._fates("Mutating", list(self._mutants), self._suite)
        mutants = [mutant for mutant, fate in fates.items() if fate.assembles]
        self._survivors = [mutant for mutant in mutants if not fates[mutant].killer]
        totals = Counter(mutant.kind for mutant in mutants)
        spared = Counter(mutant.kind for mutant in self._survivors)
        return Kills({kind: Tally(total - spared[kind], total) for kind, total in sorted(totals.items())})

    def search(self, inputs: int, seed: str) -> Search:
        """Try that many fresh inputs for each part, on the model and then on the survivors."""
        strategies, all_parts = strategies_of(self._assignment), [part.id for part in self._assignment.parts]
        parts = [part for part in all_parts if part in strategies]
        left_out = [part for part in all_parts if part not in strategies]
        self._unsearched = {
            line for trial in self._suite if trial.input.part in left_out for line in trial.lines
        }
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
        fresh = _as_case(killer) if killer else None
        return Survivor(self._line(mutant.line), code, mutant.kind, fresh, mutant.line in self._unsearched)

    def _line(self, location: Location) -> str:
        return one_line(f"{location.file}:{location.line}: {_code(self._model.line(location))}")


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
