"""Expected values from running a model solution.

The model is run, its answers are read, and it is then judged against them like any other solution: under the
usual garbage, under other garbage, and under none. So whatever it is allowed to leave, a student is too.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from grader.declaration.ranges import Ranges
from grader.declaration.reading import UnreadableError, declared_size, numbers_among
from grader.layout.image import Garbage
from grader.layout.pointers import Pointer, Variable
from grader.layout.saving import Saver
from grader.mips.built import Built
from grader.mips.engines.worker import UnsupportedError
from grader.mips.job import Dump
from grader.mips.judge.verdict import Verdict
from grader.mips.names import names_in
from grader.mips.simulator.machine import Machine
from grader.mips.suite.answers import with_answers
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.frozen import as_plain, from_plain, saved_signature
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.oracle import Oracle, Refusal, Values
from grader.mips.suite.remembered import Remembered
from grader.mips.suite.signature import UNDECLARED_ARGUMENTS, Signature
from grader.mips.suite.variables import VariableError, memory_of
from grader.results.model import CONVENTIONS, Finding, Kind
from grader.support.digests import literal_digest

_UNSIZED_BUFFER_BYTES = 4096
_SLOW_INSTRUCTIONS = 5_000
_ADVICE = {
    Kind.STRAY_WRITE: "Mend it, declare a larger size, or list that under `changes` or `may_change`",
    Kind.PRESERVED_REGISTER: "Mend it, or take that register out of `preserved_registers`",
    Kind.LIMIT: "Mend it or the case, or raise `limits`",
}


@dataclass(frozen=True)
class Model:
    """A model solution, assembled for one part."""

    built: Built
    costs: Mapping[str, object]
    """By kind of finding. It may break a convention that costs nothing."""
    declarations: str
    """They also say how its answers are read."""

    @cached_property
    def digest(self) -> str:
        """Of all that decides its answers, apart from a part and its case."""
        return literal_digest(
            self.built.program, self.built.build, self.built.judge.conditions, self.costs, self.declarations
        )

    @cached_property
    def machine(self) -> Machine:
        """The builtin engine's, which gives the same dumps as any other."""
        return Machine(self.built.code)


class ModelOracle(Oracle):
    """Any fault of the model's may be the case's, so every refusal counts as unfair."""

    noun = "the model solution"

    def __init__(
        self, part: str, signature: Signature, changes: Changes, ranges: Ranges, model: Model
    ) -> None:
        super().__init__(part, signature, changes, ranges)
        self._model, self._built = model, model.built
        self.calls: set[str] = set()
        """The functions that it has reached in any case so far."""
        self.longest_run = 0
        """In instructions."""
        self.remembered: Remembered | None = None
        """It is set while the suite's own cases are read."""

    @property
    def labels(self) -> list[str]:
        """Those in its program that it has not been asked about."""
        return sorted(set(self._built.code.labels.values()) - set(self._built.code.functions))

    def may_leave_out(self, name: str) -> bool:
        """A buffer that it changes can start as garbage, and a variable can stay as the program has it."""
        layout = self.signature.arguments[name]
        is_blank = isinstance(layout, Pointer) and name in (*self.changes.judged, *self.changes.free)
        is_spare = isinstance(layout, Variable) or layout is UNDECLARED_ARGUMENTS.get(name)
        return is_blank or is_spare or super().may_leave_out(name)

    def complete(self, draft: MipsCase, values: Values) -> MipsCase:
        """Run the model, unless its answer is remembered."""
        question = self._question(draft)
        if known := self.remembered and self.remembered.get(question):
            plain, calls, instructions = known
            case = from_plain(plain, self.part, self.signature)
        else:
            case, dump = self._answer(draft)
            calls, instructions = sorted(dump.calls), dump.instructions
            if self.remembered and instructions > _SLOW_INSTRUCTIONS:
                self.remembered.put([as_plain(case, self.signature), calls, instructions], question)
        self.calls.update(calls)
        self.longest_run = max(self.longest_run, instructions)
        return case

    def _question(self, draft: MipsCase) -> object:
        return [
            self._model.digest,
            saved_signature(self.signature, Saver(())),
            self.changes,
            as_plain(draft, self.signature),
        ]

    def _answer(self, draft: MipsCase) -> tuple[MipsCase, Dump]:
        try:
            return self._complete(self._with_blanks(draft))
        except UnreadableError as error:
            raise self._refusal(draft, f"it {error}") from None
        except VariableError as error:
            raise self._refusal(draft, str(error)) from None
        except UnsupportedError as error:
            raise self._refusal(draft, f"it uses {error.feature}, which no case can judge") from None

    def _refusal(self, case: MipsCase, why: str) -> Refusal:
        return Refusal(f"the model solution fails '{case.id}': {why}", is_unfair=True)

    def _with_blanks(self, draft: MipsCase) -> MipsCase:
        """Anything that may change is handed over for now, since nothing is expected of it yet."""
        layouts, driver = self.signature.arguments, self._built.build.driver
        numbers = numbers_among(layouts, draft.given)
        drivers_own = names_in(driver.unit.lines).defined if driver else set()
        blanks, watched = {}, []
        for name in (*self.changes.judged, *self.changes.free):
            layout = layouts[name]
            is_labelled = isinstance(layout, Variable) and layout.address is None
            if (
                name in draft.given
                or not isinstance(layout, Pointer)
                or (is_labelled and name in self.changes.free)
            ):
                continue
            size = declared_size(layout.target, numbers)
            if is_labelled and name in drivers_own:
                watched.append(name)
                size = size or len(memory_of(name, self._built.code) or ())
            blanks[name] = _UNSIZED_BUFFER_BYTES if size is None else size
        handed_over = (*self.changes.judged, *self.changes.free)
        return replace(
            draft,
            blanks=blanks,
            watched=tuple(watched),
            handed_over=handed_over,
            borrows=True,
            has_plain_devices=True,
        )

    def _complete(self, draft: MipsCase) -> tuple[MipsCase, Dump]:
        has_garbage = not draft.signature.is_program or draft.blanks.keys() - set(draft.watched)
        kinds = list(Garbage) if has_garbage else [Garbage.USUAL]
        runs = {garbage: self._run(draft, garbage) for garbage in kinds}
        call, dump = runs[Garbage.USUAL]
        if not self._built.judge.has_ended(call, dump):
            raise self._fault(call, self._built.judge.verdict(call, dump))
        self._require_declared(call, dump)

        answered = with_answers(call, dump, self.changes, _still_garbage(runs), self._built)
        case = replace(answered, borrows=False)
        if not self._verdict(case, Garbage.USUAL, dump)[1].result.passed:
            case = answered
        for garbage, (_, other_dump) in runs.items():
            call, verdict = self._verdict(case, garbage, other_dump)
            if self._faults(verdict):
                raise self._fault(call, verdict, garbage)
        return case, dump

    def _call(self, case: MipsCase, garbage: Garbage) -> Call:
        return prepare_call(case, replace(self._built.judge.conditions, garbage=garbage), self._built.code)

    def _run(self, case: MipsCase, garbage: Garbage) -> tuple[Call, Dump]:
        call = self._call(case, garbage)
        return call, self._model.machine.run(call.job)

    def _verdict(self, case: MipsCase, garbage: Garbage, dump: Dump) -> tuple[Call, Verdict]:
        call = self._call(case, garbage)
        return call, self._built.judge.verdict(call, dump)

    def _faults(self, verdict: Verdict) -> list[Finding]:
        findings = verdict.result.findings
        return [
            found
            for found in findings
            if found.kind not in CONVENTIONS or self._model.costs[found.kind.value]
        ]

    def _require_declared(self, call: Call, dump: Dump) -> None:
        """Or nothing would judge the very work that the part is about."""
        memory = call.inspection(dump)
        for name, layout in self.signature.variables.items():
            room = memory_of(name, self._built.code) if layout.address is None else None
            if room and name not in call.case.handed_over and memory.has_changed(room.start, len(room)):
                advice = "List it under the part's `changes`, or `may_change` if it is not to be judged"
                raise self._refusal(call.case, f"it changes {name}. {advice}")

    def _fault(self, call: Call, verdict: Verdict, garbage: Garbage = Garbage.USUAL) -> Refusal:
        public = replace(call, case=replace(call.case, hidden=False))
        (explained,) = self._built.explain([public], [verdict])
        fault, *_ = self._faults(verdict._replace(result=explained))
        hints = [found for found in explained.findings if found.kind is Kind.HINT and found.line]
        lines = list(map(spelled, [fault, *hints]))
        if garbage is not Garbage.USUAL and not verdict.result.passed:
            lead = "it gives another answer with other garbage in the registers and memory that are not given"
            return self._refusal(call.case, "\n  ".join([lead, *lines, "Mend it, or give what it reads"]))
        advice = _ADVICE.get(fault.kind, "Mend it, or the case")
        return self._refusal(call.case, "\n  ".join([*lines, advice]))


def spelled(finding: Finding) -> str:
    """In one line, with its file and line."""
    return f"{finding.file}:{finding.line}: {finding.message}" if finding.line else finding.message


def _still_garbage(runs: Mapping[Garbage, tuple[Call, Dump]]) -> Callable[[int], bool]:
    """A byte is garbage if two runs began with different values there, and each left its own alone."""
    if Garbage.INVERTED not in runs:
        return lambda address: False
    (usual, dump), (inverted, other_dump) = runs[Garbage.USUAL], runs[Garbage.INVERTED]
    memory, other_memory = usual.inspection(dump), inverted.inspection(other_dump)

    def is_garbage(address: int) -> bool:
        differences = usual.initial_word(address & ~3) ^ inverted.initial_word(address & ~3)
        if not differences >> 8 * (address % 4) & 0xFF:
            return False
        return not memory.has_changed(address, 1) and not other_memory.has_changed(address, 1)

    return is_garbage
