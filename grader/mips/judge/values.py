"""Compares the results in registers, and the values in memory, with what a case expects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.layout.base import Scalar, draw_value
from grader.layout.bitmap import bitmap_in
from grader.layout.detached import Detached
from grader.layout.inspection import Inspection, Problem
from grader.layout.pointers import Within
from grader.layout.raw import Broken, as_text
from grader.mips import machine
from grader.mips.job import Dump
from grader.mips.judge.checkers import fault_in_picture
from grader.mips.judge.verdict import Wrong
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsCase
from grader.mips.suite.signature import RESULT_REGISTERS
from grader.results.drawing import Drawing
from grader.results.finder import Finder
from grader.results.model import Kind
from grader.results.picture import read_picture
from grader.support.text import sentences

_PROBLEMS_SHOWN = 4
_MOST_STORES_REMEMBERED = 1000

WrongValue = tuple[str, Drawing, list[Wrong]]
"""A value's name, what it is, and how that differs."""


@dataclass(frozen=True)
class ValueJudge:
    """For runs that have ended as they should."""

    finding: Finder

    def _wrong(self, kind: Kind, problem: Problem, remark: str, register: str | None = None) -> Wrong:
        message = sentences(problem.fact, problem.advice, remark)
        finding = self.finding(kind, message, problem.location, register=register, address=problem.address)
        return Wrong(problem.fact, finding)

    def wrong_values(self, call: Call, dump: Dump) -> list[WrongValue]:
        """The results first, and then the arguments, variables and files."""
        if len(dump.stores) > _MOST_STORES_REMEMBERED:
            return list(self._compare(call, dump, call.inspection(dump)))
        # Right solutions mostly leave the very same words, and then one walk through them is enough.
        outcome = _outcome(call, dump)
        if outcome in call.right_outcomes:
            return []
        wrong = list(self._compare(call, dump, call.inspection(dump)))
        if not wrong:
            call.right_outcomes.append(outcome)
        return wrong

    def are_right(self, call: Call, dump: Dump, memory: Inspection) -> bool:
        """For a caller that has its own way to read the dump's memory."""
        return not any(self._compare(call, dump, memory))

    def _compare(self, call: Call, dump: Dump, memory: Inspection) -> Iterator[WrongValue]:
        """Whatever this reads of the dump must be in `_outcome`, or wrong work could pass for right."""
        signature = call.case.signature
        results = {name: signature.results[name] for name in call.case.returns if name in RESULT_REGISTERS}
        inner = [name for name, layout in results.items() if isinstance(layout, Within | Detached)]
        yield from self._wrong_results([name for name in results if name not in inner], call, dump, memory)
        yield from self._wrong_arguments(call, dump, memory)
        yield from self._wrong_results(inner, call, dump, memory)  # last, since nodes may have moved

    def _wrong_results(
        self, names: Sequence[str], call: Call, dump: Dump, memory: Inspection
    ) -> Iterator[WrongValue]:
        case = call.case
        for name in names:
            layout = case.signature.results[name]
            place = f"${name}"
            word = result_word(name, layout, dump.registers, dump.floats)
            before = result_word(name, layout, call.job.registers, call.job.floats)
            raw = layout.inspect_word(memory, word, None, case.returns[name], place)
            if problems := memory.take_problems():
                kind = (
                    Kind.MEMORY if layout.is_in_memory and not isinstance(raw, Broken) else Kind.RETURN_VALUE
                )
                unset = "The function never sets it" if word == before != 0 else ""
                findings = [
                    self._wrong(kind, problem, unset, None if problem.address else place)
                    for problem in problems[:_PROBLEMS_SHOWN]
                ]
                yield place, draw_value(layout, raw), findings

    def _wrong_arguments(self, call: Call, dump: Dump, memory: Inspection) -> Iterator[WrongValue]:
        case = call.case
        # Arguments that are right as given need no walk, unless a store or a result has touched them.
        is_untouched = (
            call.changeable.keys().isdisjoint(dump.stores) and not memory.has_claims and not dump.files
        )
        if case.changes_nothing and is_untouched:
            return
        for name, layout in case.signature.arguments.items():
            if name in case.leaves and case.checker and (bitmap := bitmap_in(layout)):
                picture = bitmap.load(memory, call.arguments[name])
                if fault := fault_in_picture(case, picture, read_picture(as_text(case.leaves[name]))):
                    yield name, picture.drawing(), [Wrong(fault, self.finding(Kind.MEMORY, fault))]
            elif name in case.leaves:
                raw = layout.inspect_word(memory, call.arguments.get(name, 0), None, case.leaves[name], name)
                if problems := memory.take_problems():
                    findings = []
                    for problem in problems[:_PROBLEMS_SHOWN]:
                        remark = "It is never stored to" if problem.address and not problem.location else ""
                        findings.append(
                            self._wrong(Kind.MEMORY, problem, sentences(remark, _start_of(name, case)))
                        )
                    yield name, draw_value(layout, raw), findings


def _outcome(call: Call, dump: Dump) -> object:
    """All of a dump that decides whether its values are right."""
    layouts = call.case.signature.results
    names = [name for name in call.case.returns if name in RESULT_REGISTERS]
    results = [result_word(name, layouts[name], dump.registers, dump.floats) for name in names]
    return (
        results,
        dump.heap_break,
        dump.files,
        {address: store.word for address, store in dump.stores.items()},
    )


def _start_of(name: str, case: MipsCase) -> str:
    """A student may well count on the values with which they declared a variable."""
    if name in case.signature.variables and name in case.blanks and name not in case.watched:
        return f"{name} holds garbage at the call, whatever .data says"
    return ""


def result_word(name: str, layout: Scalar, registers: Sequence[int], floats: Sequence[int]) -> int:
    """The bits of the result `name`, such as v0, among these registers."""
    if name == "f0":
        return floats[0] | (floats[1] << 32 if layout.size(None) == 8 else 0)
    return registers[machine.REGISTER_NUMBERS[f"${name}"]]
