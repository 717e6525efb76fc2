"""Checks the calls that a failing run makes of other graded functions.

A call's arguments become a case of the helper's own part, for which the reference or the model says what is
right. If they cannot, the caller asked wrongly. If the helper fails that case, it answered wrongly.
"""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path as FilePath
from typing import NamedTuple

from grader.layout.pointers import Output
from grader.mips.machine import RA
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.mips.suite.cases import CaseReader
from grader.mips.suite.model import MipsCase, MipsPart
from grader.mips.suite.schema import CaseSection
from grader.mips.suspects.arguments import ArgumentReader, InvalidError, UnknownError
from grader.mips.suspects.bench import Bench, Probe
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.path import Operand, Path
from grader.support.document import Document
from grader.support.errors import AssignmentError
from grader.support.words import WORD_MASK

_FOR_A_CASE, _FOR_AN_ITEM = 500, 25
"""In the bench's units of work."""


class WrongCall(NamedTuple):
    """It has a complaint, or else a failure."""

    line: Line
    helper: MipsPart
    complaint: str = ""
    """What is wrong with the arguments."""
    argument: Operand | None = None
    """The one that the complaint is about."""
    failure: Probe | None = None
    """The helper by itself, on those arguments."""


class HelperCheck:
    """For the `helpers`, by their addresses."""

    def __init__(
        self,
        bench: Bench,
        listing: Listing,
        helpers: Mapping[int, MipsPart],
        call_for: Callable[[MipsCase], object],
    ) -> None:
        self._bench, self._listing, self._helpers, self._call_for = bench, listing, helpers, call_for

    def first_wrong_call(self, target: Probe, scope: set[int], most_work: int) -> WrongCall | None:
        """Only the first and the last call from each line in `scope` are checked."""
        for step, line in sorted(self._calls(target, scope), key=lambda call: call[0]):
            if self._bench.work >= most_work:
                break
            machine = self._bench.restart(target)
            machine.advance(step + 1)
            self._bench.count_run()
            if machine.registers[RA] == line.end and (wrong := self._check(machine, target, line)):
                return wrong
        return None

    def _calls(self, target: Probe, scope: set[int]) -> Iterator[tuple[int, Line]]:
        lines = self._listing.among(scope.intersection(target.times_run))
        if calls := [line for line in lines if line.name == "jal" and line.last.target in self._helpers]:
            path = Path(self._bench, target)
            yield from ((step, line) for line in calls for step in path.visits(line.address))

    def _check(self, machine: Machine, target: Probe, line: Line) -> WrongCall | None:
        helper, given = self._helpers[line.last.target], {}
        signature, reader = helper.cases[0].signature, ArgumentReader(machine, target.call)
        if signature.homes.stack or signature.homes.floats or signature.variables:
            return None
        try:
            for name, register in signature.homes.registers.items():
                layout, word = signature.arguments[name], machine.registers[register] & WORD_MASK
                if isinstance(layout, Output):
                    reader.require_address(word, layout.target.alignment)
                else:
                    given[name] = reader.from_word(layout, word)
        except InvalidError as error:
            step = machine.executed - 1
            argument = Path(self._bench, target).operand(register, word, step)
            return WrongCall(line, helper, f"its argument {name} {error}", argument)
        except UnknownError:
            return None
        finally:
            self._bench.work += _FOR_A_CASE + _FOR_AN_ITEM * reader.items
        probe = self._probe_for(helper, CaseSection.model_construct(id=target.id, given=given))
        return WrongCall(line, helper, failure=probe) if probe and not probe.passes else None

    def _probe_for(self, helper: MipsPart, section: CaseSection) -> Probe | None:
        """None where nothing can say what is right. A right caller may well ask what no case would."""
        if not helper.oracle:
            return None
        try:
            reader = CaseReader(Document(FilePath("a call"), "{}"), helper.file.parent, helper.oracle)
            call = self._call_for(reader.read_case(section, [], set()))
        except AssignmentError:
            return None
        if not isinstance(call, Call):
            return None
        bench = self._bench
        result = bench.judge.judge(call, bench.machine.run(call.job))
        bench.count_run()
        return Probe(call, result, bench.judge)
