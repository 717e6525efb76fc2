"""Runs cases on a model solution and on its mutants. Each of an audit's processes has a bench of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.intake.submission import Sources
from grader.mips.assembler.assemble import assemble
from grader.mips.audit.mutants import BRANCH, Mutant
from grader.mips.authoring.inputs import Given, draw_inputs, make_case, strategies_of
from grader.mips.built import Built
from grader.mips.job import Program, Unit
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.mips.suite.load import load_mips
from grader.results.model import CaseResult
from grader.support.digests import literal_digest
from grader.support.document import Document
from grader.support.location import Location


class Input(NamedTuple):
    """What to try on a part, in a form that can go between processes."""

    id: str
    part: str
    given: Given | None = None
    """None for one of the suite's own cases."""


class Trial(NamedTuple):
    """How the model solution does on one input."""

    input: Input
    instructions: int
    lines: frozenset[Location]
    ways: frozenset[tuple[Location, bool]]
    """The line of each branch that ran, and whether it went on to the next instruction."""
    fault: str | None


class Batch(NamedTuple):
    """Fresh inputs to make for a part."""

    part: str
    size: int
    seed: str


class Ordeal(NamedTuple):
    """A mutant, and the inputs to try on it."""

    mutant: Mutant
    inputs: Sequence[Input]


class Fate(NamedTuple):
    """What became of a mutant."""

    assembles: bool = True
    killer: Input | None = None
    """The first input that it fails."""


class _Subject:
    """One of the model's programs."""

    def __init__(self, built: Built) -> None:
        assert built.program
        self.built, self.program, self.machine = built, built.program, Machine(built.code)
        origins, statements = self.program.listing.origins, built.code.statements
        self.lines = {statement.address: origins[statement.written_line] for statement in statements}
        self.branches = {
            statement.address + 4 * (len(statement.draft) - 1): origins[statement.written_line]
            for statement in statements
            if BRANCH.fullmatch(statement.name)
        }

    def with_slip(self, mutant: Mutant) -> Program:
        units = (
            Unit.of((mutant.text if origin == mutant.line else text, origin) for text, origin in unit)
            for unit in self.program.units
        )
        return replace(self.program, units=tuple(units))


class Bench:
    """One process's own copy of the assignment and the model, with the cases that it has made so far."""

    def __init__(self, folder: Path, model: Sources) -> None:
        self._assignment = assignment = load_mips(Document(folder / ASSIGNMENT_FILE))
        self._parts = {part.id: part for part in assignment.parts}
        self._cases = {case.id: case for part in assignment.parts for case in part.cases}
        self._subjects = {
            build: _Subject(Built(assignment.setting, build, model)) for build in assignment.builds
        }

    def _subject(self, one: Input) -> _Subject:
        return self._subjects[self._parts[one.part].build]

    def _call(self, one: Input) -> Call | None:
        if one.id not in self._cases:
            oracle = self._parts[one.part].oracle
            assert oracle and one.given is not None
            case = make_case(oracle, self._assignment.folder, one.id, one.given)
            if not case:
                return None
            self._cases[one.id] = case
        call = self._subject(one).built.call(self._cases[one.id])
        return call if isinstance(call, Call) else None

    def _fault(self, result: CaseResult) -> str | None:
        """A convention that costs nothing catches nobody."""
        costs = self._assignment.costs.by_kind
        return next((found.message for found in result.findings if costs.get(found.kind.value, 1)), None)

    def _trial(self, one: Input, call: Call) -> Trial:
        subject = self._subject(one)
        machine = subject.machine
        machine.begin(call.job)
        jumps = set(machine.moves(call.job.limits.instructions))
        lines = frozenset(subject.lines[at] for at, _ in jumps if at in subject.lines)
        ways = frozenset(
            (subject.branches[at], then == at + 4) for at, then in jumps if at in subject.branches
        )
        fault = self._fault(subject.built.judge.judge(call, machine.dump()))
        return Trial(one, machine.executed, lines, frozenset() if one.given else ways, fault)

    def suite_trials(self, part: str) -> list[Trial]:
        """Run the model on the part's own cases, hidden ones too."""
        inputs = [Input(case.id, part) for case in self._parts[part].cases]
        return [self._trial(one, call) for one in inputs if (call := self._call(one))]

    def fresh_trials(self, batch: Batch) -> list[Trial]:
        """Run the model on inputs from the part's strategy."""
        part, count, seed = batch
        drawn = draw_inputs(strategies_of(self._assignment)[part], count, (seed, part))
        inputs = [Input(f"{part}-{literal_digest(given)[:6]}", part, given) for given in drawn]
        return [self._trial(one, call) for one in inputs if (call := self._call(one))]

    def fate(self, ordeal: Ordeal) -> Fate:
        """Run a mutant on its inputs, until one shows that it is wrong."""
        mutant, inputs = ordeal
        machines: dict[_Subject, Machine] = {}
        for one in inputs:
            subject = self._subject(one)
            if subject not in machines:
                assembly, code = assemble(subject.with_slip(mutant))
                if assembly.errors:
                    return Fate(assembles=False)
                machines[subject] = Machine(code)
            call = self._call(one)
            assert call
            if self._fault(subject.built.judge.judge(call, machines[subject].run(call.job))):
                return Fate(killer=one)
        if machines:
            return Fate()
        holder = next(one for one in self._subjects.values() if mutant.line in one.lines.values())
        return Fate(assembles=not assemble(holder.with_slip(mutant))[0].errors)


@contextmanager
def open_bench(folder: Path, model: Sources) -> Iterator[Bench]:
    """What each process of the pool works at."""
    yield Bench(folder, model)
