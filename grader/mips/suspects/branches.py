"""Finds the branch that decided a wrong result, by forcing each to go the other way once."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from grader.mips.suspects.bench import Bench, Probe
from grader.mips.suspects.lead import Lead, failing_cases
from grader.mips.suspects.lines import Line
from grader.mips.suspects.oddities import addresses_as_numbers
from grader.mips.suspects.path import Path, compared, histories
from grader.support.text import sentences

_MOST_FLIPS = 4


class Branches:
    """For the cases of one part that still fail."""

    def __init__(self, bench: Bench, failing: Sequence[Probe]) -> None:
        self._bench, self._failing = bench, failing
        self._path_of = cache(partial(Path, bench))

    def leads(self, target: Probe, lines: Sequence[Line], out_of: int, most_work: int) -> Iterator[Lead]:
        """The latest in the run come first. The part has `out_of` failing cases."""
        path = self._path_of(target)
        yield from addresses_as_numbers(path, lines, target)
        tests = [line for line in lines if line.is_test and path.visits(line.end - 4)]
        tests.sort(key=lambda line: -path.visits(line.end - 4)[0])
        flips = 0
        for line in tests:
            if flips == _MOST_FLIPS or self._bench.work >= most_work:
                return
            if (step := self._deciding_step(target, line)) is not None:
                flips += 1
                others = (
                    probe
                    for probe in self._failing
                    if probe is not target and line.address in probe.times_run
                )
                mended = 1 + sum(self._deciding_step(probe, line) is not None for probe in others)
                yield from self._leads_at(line, target, step, mended, out_of)

    def _deciding_step(self, probe: Probe, line: Line) -> int | None:
        path, branch = self._path_of(probe), line.end - 4
        if any(kept.start <= branch < kept.end for kept in self._bench.kept):
            return None
        for step in path.visits(branch):
            machine = self._bench.restart(probe)
            machine.advance(step)
            machine.force_branch(is_taken=path.addresses[step + 1] == line.end)
            if self._bench.finish(probe):
                return step
        return None

    def _leads_at(self, line: Line, target: Probe, step: int, mended: int, out_of: int) -> Iterator[Lead]:
        operands = self._path_of(target).operands(line, step)
        outcome = f"the other way, {failing_cases(mended, out_of)} {'passes' if mended == 1 else 'pass'}"
        strength = 0.25 + 0.3 * mended / len(self._failing)
        if len(operands) != 2:
            yield Lead(line.location, f"if this branch goes {outcome}", strength)
            return
        seen = f"in {target.id} this {compared(operands)}; {outcome}"
        yield Lead(line.location, sentences(seen, *histories(operands)), strength)
        for operand in operands:
            if operand.origin:
                why = f"this gave the value that line {line.location.line} compared in {target.id}"
                yield Lead(operand.origin, f"{why}; {outcome}", 0.6 * strength)

    def last_seen(self, target: Probe, line: Line) -> str:
        """What a branch saw when a failing case last ran it. Empty if that is not known."""
        path = self._path_of(target)
        visits = path.visits(line.end - 4) if line.is_test else []
        if not visits or len(operands := path.operands(line, visits[0])) != 2:
            return ""
        return sentences(f"In {target.id} it last {compared(operands)}", *histories(operands))
