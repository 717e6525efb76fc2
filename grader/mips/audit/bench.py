"""Runs cases on a model solution and on its mutants. Each of an audit's processes has a bench of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.mips.assembler.assemble import assemble
from grader.mips.audit.mutants import Mutant
from grader.mips.authoring.inputs import Given, draw_inputs, make_case
from grader.mips.engines.worker import UnsupportedError
from grader.mips.job import Program
from grader.mips.judge.case import CaseJudge
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.load import load_mips
from grader.results.finder import Finder
from grader.results.model import CaseResult
from grader.support.digests import literal_digest
from grader.support.document import Document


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
    lines: frozenset[int]
    jumps: frozenset[tuple[int, int]]
    """Each instruction's address with that of the one which ran next."""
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


class Bench:
    """One process's own copy of the assignment and the model, with the cases that it has made so far."""

    def __init__(self, folder: Path, program: Program) -> None:
        self._assignment = assignment = load_mips(Document(folder / ASSIGNMENT_FILE))
        self._parts = {part.id: part for part in assignment.parts}
        self._cases = {case.id: case for part in assignment.parts for case in part.cases}
        self._program = program
        assembly, code = assemble(program)
        self._model = Machine(code)
        self._lines = {statement.address: statement.written_line for statement in code.statements}
        self._judge = CaseJudge(assignment.conditions, assembly.static_data, Finder(lambda _: ""))

    def _call(self, one: Input) -> Call | None:
        if one.id not in self._cases:
            part = self._parts[one.part]
            assert part.function and one.given is not None
            case = make_case(part.function, part.changes, self._assignment.folder, one.id, one.given)
            if not case:
                return None
            self._cases[one.id] = case
        return prepare_call(self._cases[one.id], self._assignment.conditions)

    def _fault(self, result: CaseResult) -> str | None:
        """A convention that costs nothing catches nobody."""
        costs = self._assignment.costs.by_kind
        return next((found.message for found in result.findings if costs.get(found.kind.value, 1)), None)

    def _trial(self, one: Input, call: Call) -> Trial:
        machine, jumps = self._model, set()
        machine.begin(call.job)
        while not machine.stop:
            machine.advance(1)
            jumps.add((machine.last, machine.address))
        lines = frozenset(self._lines[at] for at, _ in jumps if at in self._lines)
        fault = self._fault(self._judge.judge(call, machine.dump()))
        return Trial(one, machine.executed, lines, frozenset(() if one.given else jumps), fault)

    def suite_trials(self, part: str) -> list[Trial]:
        """Run the model on the part's own cases, hidden ones too."""
        inputs = [Input(case.id, part) for case in self._parts[part].cases]
        return [self._trial(one, call) for one in inputs if (call := self._call(one))]

    def fresh_trials(self, batch: Batch) -> list[Trial]:
        """Run the model on inputs from the part's strategy."""
        part, count, seed = batch
        assert self._assignment.reference
        drawn = draw_inputs(self._assignment.reference.strategies()[part], count, (seed, part))
        inputs = [Input(f"{part}-{literal_digest(given)[:6]}", part, given) for given in drawn]
        return [self._trial(one, call) for one in inputs if (call := self._call(one))]

    def fate(self, ordeal: Ordeal) -> Fate:
        """Run a mutant on its inputs, until one shows that it is wrong."""
        mutant, inputs = ordeal
        (unit,) = self._program.units
        lines = (*unit.lines[: mutant.line], mutant.text, *unit.lines[mutant.line + 1 :])
        assembly, code = assemble(replace(self._program, units=(replace(unit, lines=lines),)))
        if assembly.errors:
            return Fate(assembles=False)
        machine = Machine(code)
        for one in inputs:
            call = self._call(one)
            assert call
            try:
                if self._fault(self._judge.judge(call, machine.run(call.job))):
                    return Fate(killer=one)
            except UnsupportedError:
                return Fate(killer=one)
        return Fate()


@contextmanager
def open_bench(folder: Path, program: Program) -> Iterator[Bench]:
    """What each process of the pool works at."""
    yield Bench(folder, program)
