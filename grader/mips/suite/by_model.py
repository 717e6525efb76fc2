"""Expected values from running a model solution.

The model is run, its answers are read, and it is then judged against them like any other solution: under the
usual garbage, under other garbage, under none, and with its heap moved. So whatever it is allowed to leave, a
student is too.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.assignment.remembered import Remembered
from grader.declaration.ranges import Ranges
from grader.declaration.reading import UnreadableError, declared_size, numbers_among
from grader.intake.submission import Sources
from grader.layout.bitmap import bitmap_in
from grader.layout.image import Garbage
from grader.layout.numbers import Number
from grader.layout.pointers import Pointer, Variable
from grader.layout.saving import Saver
from grader.mips.built import Built
from grader.mips.job import Dump
from grader.mips.judge.verdict import Verdict
from grader.mips.linking import exports_of
from grader.mips.names import names_in
from grader.mips.simulator.machine import Machine
from grader.mips.suite.answers import with_answers
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.frozen import as_plain, from_plain, saved_signature
from grader.mips.suite.landmarks import landmarks_due
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.oracle import Oracle, Refusal, Values
from grader.mips.suite.relinking import Relinking, may_relink, relinking_of
from grader.mips.suite.signature import UNDECLARED_ARGUMENTS, Signature
from grader.mips.suite.variables import VariableError, memory_of
from grader.results.model import CONVENTIONS, Finding, Kind
from grader.support.digests import literal_digest

_UNSIZED_BUFFER_BYTES = 4096
_SLOW_INSTRUCTIONS = 5_000
_HEAP_SHIFT, _COMPACT_HEAP_SHIFT = 0x1238, 0x18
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
    def undone(self) -> tuple[Built, Machine]:
        """Its driver, with a file whose functions only return."""
        build, setting = self.built.build, self.built.setting
        assert build.driver
        lacking = names_in(build.driver.unit.lines).needed
        staffs = build.driver.staff_sources(setting.provided_sources)
        lacking -= {name for text in staffs.values() for name in exports_of(text)}
        texts = dict.fromkeys(build.files, b"") | {
            build.files[0]: "".join(f"{name}: jr $ra\n" for name in sorted(lacking)).encode()
        }
        built = Built(
            setting, build, Sources(build.files[0], Path(), texts, chosen={name: name for name in texts})
        )
        return built, Machine(built.code)

    @cached_property
    def machine(self) -> Machine:
        """The builtin engine's, which gives the same dumps as any other."""
        return Machine(self.built.code)

    @cached_property
    def with_shifted_heap(self) -> Machine:
        """A machine on which sbrk gives other addresses, as it would to a solution that allocates more."""
        is_compact = self.built.code.settings.memory_map.is_compact
        return Machine(self.built.code, _COMPACT_HEAP_SHIFT if is_compact else _HEAP_SHIFT)


class ModelOracle(Oracle):
    """Any fault of the model's may be the case's, so every refusal counts as unfair."""

    noun = "the model solution"

    def __init__(
        self,
        part: str,
        signature: Signature,
        changes: Changes,
        ranges: Ranges,
        model: Model,
        remembered: Remembered,
    ) -> None:
        super().__init__(part, signature, changes, ranges)
        self._model, self._built, self._remembered = model, model.built, remembered
        self._relinking = Relinking()
        self.calls: set[str] = set()
        """The functions that it has reached in any case so far."""
        self.longest_run = 0
        """In instructions."""

    @cached_property
    def _drivers_own(self) -> set[str]:
        driver = self._built.build.driver
        return names_in(driver.unit.lines).defined if driver else set()

    @property
    def labels(self) -> list[str]:
        """Those in its code that it has not been asked about."""
        code = self._built.code
        return sorted(
            {code.labels[at] for at in code.labels if at in code.instructions} - set(code.functions)
        )

    def may_leave_out(self, name: str) -> bool:
        """A buffer that it changes can start as garbage, and a variable can stay as the program has it."""
        layout = self.signature.arguments[name]
        is_blank = isinstance(layout, Pointer) and name in (*self.changes.judged, *self.changes.free)
        is_spare = isinstance(layout, Variable) or layout is UNDECLARED_ARGUMENTS.get(name)
        return is_blank or is_spare or super().may_leave_out(name)

    def survey(self, drafts: Iterable[MipsCase], stated: Collection[str]) -> None:
        """Find out what its results are to the lists that it changes. A run that fails is refused later."""
        if not may_relink(self.signature, self.changes):
            return
        runs = []
        for draft in drafts:
            with suppress(VariableError):
                runs.append(self._run(self._with_blanks(draft), Garbage.USUAL))
        ended = [run for run in runs if self._built.judge.has_ended(*run)]
        self._relinking = relinking_of(self.signature, self.changes, ended, stated)

    def complete(self, draft: MipsCase, values: Values) -> MipsCase:
        """Run the model, unless its answer is remembered."""
        question = [self._model.digest, saved_signature(self.signature, Saver(())), self.changes]
        question += [self._relinking, as_plain(draft, self.signature)]
        if known := self._remembered.get(question):
            plain, calls, instructions = known
            case = from_plain(plain, self.part, self.signature)
        else:
            case, dump = self._answer(draft)
            calls, instructions = sorted(dump.calls), dump.instructions
            if instructions > _SLOW_INSTRUCTIONS:
                self._remembered.put([as_plain(case, self.signature), calls, instructions], question)
        self.calls.update(calls)
        self.longest_run = max(self.longest_run, instructions)
        return case

    def passes_undone(self, cases: Sequence[MipsCase]) -> bool:
        """Whether a file whose functions only return would pass them all, under the part's driver."""
        built, machine = self._model.undone
        if built.errors:
            return False
        calls = map(built.call, cases)
        return all(
            isinstance(call, Call) and built.judge.judge(call, machine.run(call.job)).passed for call in calls
        )

    def silent(self) -> "ModelOracle":
        """The same, for a function that must print nothing."""
        oracle = copy(self)
        oracle.signature = self.signature.printing(None)
        return oracle

    def _answer(self, draft: MipsCase) -> tuple[MipsCase, Dump]:
        try:
            if draft.signature.is_program:
                return self._complete_program(self._with_blanks(draft))
            return self._complete(self._with_blanks(draft))
        except UnreadableError as error:
            raise self._refusal(draft, f"it {error}") from None
        except VariableError as error:
            raise self._refusal(draft, str(error)) from None

    def _refusal(self, case: MipsCase, why: str) -> Refusal:
        message = f"the model solution fails '{case.id}': {why}"
        numbers = numbers_among(self.signature.arguments, case.given)
        for name, raw in case.given.items():
            layout = self.signature.arguments[name]
            if not isinstance(layout, Pointer) or not isinstance(raw, list):
                continue
            if (declared_size(layout.target, numbers) or 0) > layout.target.size(raw):
                message += f"\n  The case gives {name} fewer items than its declared size says"
        return Refusal(message, is_unfair=True)

    def _with_blanks(self, draft: MipsCase) -> MipsCase:
        """Anything that may change is handed over for now, since nothing is expected of it yet."""
        layouts = self.signature.arguments
        numbers = numbers_among(layouts, draft.given)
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
            # A number keeps the value that the program gives it, such as the 0 that a sum starts from.
            keeps_value = is_labelled and (name in self._drivers_own or isinstance(layout.target, Number))
            if keeps_value or (isinstance(layout, Variable) and bitmap_in(layout)):
                watched.append(name)
                size = size or len(memory_of(name, self._built.code) or ())
            blanks[name] = layout.target.size(None) + _UNSIZED_BUFFER_BYTES if size is None else size
        handed_over = (*self.changes.judged, *self.changes.free)
        return replace(
            draft,
            blanks=blanks,
            watched=tuple(watched),
            handed_over=handed_over,
            borrows=True,
            may_run_on=draft.signature.is_program and bool(draft.script),
        )

    def _complete_program(self, draft: MipsCase) -> tuple[MipsCase, Dump]:
        """A program keeps its own data. Garbage is tried there only to see which items the model sets."""
        own_data = tuple(draft.blanks)
        if set(own_data) != set(draft.watched):
            with suppress(Refusal, UnreadableError):  # the run with its own data says why
                case, dump = self._complete(draft)
                return replace(case, watched=own_data), dump
        return self._complete(replace(draft, watched=own_data))

    def _complete(self, draft: MipsCase) -> tuple[MipsCase, Dump]:
        has_garbage = not draft.signature.is_program or draft.blanks.keys() - set(draft.watched)
        kinds = list(Garbage) if has_garbage else [Garbage.USUAL]
        runs = {garbage: self._run(draft, garbage) for garbage in kinds}
        call, dump = runs[Garbage.USUAL]
        if not self._built.judge.has_ended(call, dump):
            raise self._fault(call, self._built.judge.verdict(call, dump))
        self._require_declared(call, dump)

        answered = with_answers(call, dump, self.changes, self._relinking, _still_garbage(runs))
        if self._built.build.driver:
            answered = self._with_drivers_end(answered, call, dump)
        case = replace(answered, borrows=False)
        if not self._verdict(case, Garbage.USUAL, dump)[1].result.passed:
            case = answered
        for garbage, (_, other_dump) in runs.items():
            call, verdict = self._verdict(case, garbage, other_dump)
            if self._faults(verdict):
                raise self._fault(call, verdict, garbage)
        self._require_all_given(case)
        self._require_any_heap(case, dump)
        return case, dump

    def _with_drivers_end(self, case: MipsCase, call: Call, dump: Dump) -> MipsCase:
        """What shows that the driver got to its end. One that runs on has none."""
        if case.may_run_on:
            return case
        ends_in = dump.location.file if dump.location and not self._built.is_own(dump.location) else None
        landmarks = landmarks_due(self._built, self._model.machine, call.job)
        return replace(case, landmarks=landmarks, ends_in=ends_in)

    def _require_all_given(self, case: MipsCase) -> None:
        """A variable that the case leaves alone may hold something else in a student's file."""
        for name, layout in self.signature.variables.items():
            is_set = name in case.given or (name in case.blanks and name not in case.watched)
            room = memory_of(name, self._built.code) if layout.address is None else None
            if (
                is_set
                or bitmap_in(layout)
                or not room
                or name in self._drivers_own
                or room.start % min(layout.target.alignment, 4)
            ):
                continue
            spoilt = replace(
                case,
                blanks={**case.blanks, name: min(len(room), layout.target.size(None) or len(room))},
                watched=tuple(other for other in case.watched if other != name),
                handed_over=(*case.handed_over, name),
            )
            if not self._built.judge.judge(*self._run(spoilt, Garbage.USUAL)).passed:
                raise self._refusal(
                    case, f"its answer depends on what {name} starts as. Give {name} in the case"
                )

    def _require_any_heap(self, case: MipsCase, dump: Dump) -> None:
        """Unless the assignment itself puts a variable there, sbrk's addresses differ between solutions."""
        heap = range(self._built.code.settings.memory_map.heap_start, dump.heap_break)
        if not heap or any((layout.address or 0) in heap for layout in self.signature.variables.values()):
            return
        call = self._call(case, Garbage.USUAL)
        verdict = self._built.judge.verdict(call, self._model.with_shifted_heap.run(call.job))
        if not verdict.result.passed:
            lines = [
                "its answer depends on the addresses that sbrk gives, which differ between right solutions",
                f"With the heap moved: {verdict.fact}",
                "Print values and not addresses, and `declare` whatever holds an address as a pointer",
            ]
            raise self._refusal(case, "\n  ".join(lines))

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
