"""What a MIPS assignment has beyond any other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment.model import Assignment, Case, Part
from grader.layout.base import draw_value
from grader.layout.bitmap import PictureChecker, bitmap_in
from grader.layout.image import Garbage
from grader.layout.numbers import Number
from grader.layout.program import Text
from grader.layout.raw import Raw, as_text, as_word
from grader.mips.conversation import Conversation
from grader.mips.job import Limits, Read, Unit
from grader.mips.linking import Build
from grader.mips.script import Script
from grader.mips.settings import USUAL, Settings
from grader.mips.staff import sources_among
from grader.mips.suite.scripts import draw_script
from grader.mips.suite.signature import Signature
from grader.results.drawing import Drawing
from grader.results.model import CaseInfo
from grader.results.picture import read_picture

if TYPE_CHECKING:
    from grader.mips.suite.call import Call
    from grader.mips.suite.oracle import Oracle


class Step(NamedTuple):
    """One step of a story, and how it must leave the arguments that are compared."""

    arguments: Mapping[int, Raw]
    """The words that the step's function is given, by position."""
    label: str
    leaves: Mapping[str, Raw]


class Story(NamedTuple):
    """A case step by step. The first entry is the state before any step."""

    function: str
    noun: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Ban:
    """What is listed is banned, and so is anything that is not among `only`, if that is given."""

    listed: frozenset[str | int] = frozenset()
    only: frozenset[str | int] | None = None

    def __contains__(self, name: object) -> bool:
        return name in self.listed or (self.only is not None and name not in self.only)

    def __bool__(self) -> bool:
        return bool(self.listed) or self.only is not None


@dataclass(frozen=True)
class SourceRule:
    """What a program's source may not hold. `says` is what a student who breaks it is told."""

    id: str
    says: str
    directives: Ban
    labels: tuple[str, ...]
    registers: Ban
    """In every spelling."""
    base_registers: Ban
    instructions: Ban
    pseudo_instructions: Ban
    syscalls: Ban


@dataclass(frozen=True)
class Conditions:
    """What holds for every call."""

    limits: Limits
    heap_is_garbage: bool
    preserved_registers: tuple[int, ...]
    garbage: Garbage = Garbage.USUAL
    files: tuple[tuple[str, bytes], ...] = ()
    """Staff's data files, which every run can open."""
    settings: Settings = USUAL
    is_limit_stated: bool = False
    """Otherwise a case with a script may run for more instructions, the longer that is."""


@dataclass(frozen=True)
class Setting:
    """What every solution's programs are made and judged in, the model's too."""

    conditions: Conditions
    rules: tuple[SourceRule, ...]
    functions: tuple[str, ...]
    """Every label that is called or must be called."""
    provided: Mapping[str, bytes]
    """Staff's files, by their paths."""

    @cached_property
    def provided_sources(self) -> dict[str, str]:
        """The texts of those that a program can include, or be linked with."""
        return sources_among(self.provided)


@dataclass(frozen=True, eq=False, kw_only=True)
class MipsCase(Case):
    """One call of a function, or one run of a whole program."""

    signature: Signature
    given: Mapping[str, Raw]
    """Every argument but the buffers that hold garbage, and whichever variables it sets."""
    returns: Mapping[str, Raw]
    leaves: Mapping[str, Raw]
    """The arguments that may change, as they must be afterwards."""
    story: Callable[[], Story | None] | None = None
    handed_over: Sequence[str] = ()
    """The arguments that are the function's to use up, and so are not judged."""
    blanks: Mapping[str, int] = field(default_factory=dict)
    """The size of each buffer that it does not give, which holds garbage."""
    watched: Sequence[str] = ()
    """The blanks that are variables which keep the values that the program or its driver gave them."""
    borrows: bool = False
    """Its pointers may lead to any memory that it was given, or to the program's own data."""
    reads: Sequence[Sequence[int]] = ()
    """Where the model took input, as in a dump."""
    landmarks: int = 0
    """How many times, at the least, a call must return to its driver."""
    ends_in: str | None = None
    """The staff's file in which a run with a driver must end."""
    script: Script | None = None
    may_run_on: bool = False
    """A program that is still running when its script stops it is judged as it then stands."""
    must_run_on: bool = False
    checker: PictureChecker | None = None
    """It judges the bitmaps, in place of an exact comparison."""
    prepared: "dict[Conditions, Call]" = field(default_factory=dict, init=False, repr=False)
    """Its calls so far. They serve a whole class, and go when the case does."""

    @cached_property
    def changes_nothing(self) -> bool:
        """Whether every argument must be left as it was given."""
        return not self.checker and all(self.starts_as(name, raw) for name, raw in self.leaves.items())

    def starts_as(self, name: str, raw: Raw) -> bool:
        """Whether an argument or a variable would be right as `raw` if nothing changed it."""
        bitmap = bitmap_in(self.signature.arguments[name])
        if not bitmap or raw is None:
            return self.given.get(name) == raw
        if name not in self.given:
            return bitmap.is_black(raw)
        return not read_picture(as_text(raw)).differences(read_picture(as_text(self.given[name])))

    @property
    def is_idle(self) -> bool:
        """Would a function that returns at once pass?"""
        is_silent = all(
            name in (self.signature.output_name, "notes") and not raw for name, raw in self.returns.items()
        )
        return is_silent and self.changes_nothing

    @property
    def stdin(self) -> bytes:
        """What is typed."""
        is_input = isinstance(self.signature.arguments.get("stdin"), Text)
        return as_text(self.given.get("stdin", "")).encode() if is_input else b""

    @property
    def conversation(self) -> Conversation:
        """As it should go."""
        output = as_text(self.returns[self.signature.output_name])
        return Conversation(output.encode(), self.stdin, [Read(*read) for read in self.reads])

    def as_output(self, drawing: Drawing) -> Drawing:
        """Differences are marked only where every one of them counts."""
        return drawing if self.signature.comparison == "exact" else replace(drawing, shape="prose")

    def describe(self) -> CaseInfo:
        """Numbers are spelled out in the call, and every other value is drawn."""
        signature = self.signature
        spelled, given = [], {}
        for name, layout in signature.arguments.items():
            if isinstance(layout, Number):
                if name in self.given:
                    spelled.append(f"{name} = {layout.cell(as_word(self.given[name])).text}")
                continue
            if layout.is_passed:
                spelled.append(name)
            if name in self.given and (layout.is_passed or layout.is_in_memory or self.given[name]):
                given[name] = draw_value(layout, self.given[name])

        if self.script:
            given |= draw_script(self.script)

        call = "" if signature.is_program else f"{signature.name}({', '.join(spelled)})"
        return CaseInfo(self.part, self.hidden, self.about, call, given, self._expected())

    def _expected(self) -> dict[str, Drawing]:
        signature, expected = self.signature, {}
        for name, raw in self.returns.items():
            if name != "exit_code" or not self.may_run_on:
                expected[signature.result_place(name)] = draw_value(signature.results[name], raw)
        if signature.comparison:
            expected[signature.output_name] = self.as_output(self.conversation.drawing())
        for name, raw in self.leaves.items():
            is_example = self.checker and name in signature.bitmaps  # other pictures are right too
            title = f"{name}, in one right answer" if is_example else name
            expected[title] = draw_value(signature.arguments[name], raw)
        return expected


class Changes(NamedTuple):
    """The arguments that a function need not leave alone."""

    judged: tuple[str, ...] = ()
    """It must leave these as the reference does."""
    free: tuple[str, ...] = ()
    """It may leave anything in these."""


@dataclass(frozen=True, kw_only=True)
class MipsPart(Part):
    """The cases of one function, program or driver."""

    cases: tuple[MipsCase, ...]
    calls: tuple[str, ...]
    """The other functions that it must call."""
    changes: Changes
    build: Build
    oracle: "Oracle | None"
    """What works out new cases. None in a student's bundle without the reference."""

    @property
    def is_by_reference(self) -> bool:
        """Whether a reference in Python works out its cases."""
        return bool(self.oracle and self.oracle.is_reference)

    @property
    def label(self) -> str | None:
        """Where its cases start. None is the first instruction."""
        return self.cases[0].signature.label


@dataclass(frozen=True, kw_only=True)
class MipsAssignment(Assignment):
    """An assignment in MIPS."""

    parts: tuple[MipsPart, ...]
    setting: Setting
    builds: Mapping[Build, tuple[str, ...]]
    """Those of every part, whichever are selected, with the labels that each needs from the student."""
    suite: tuple[MipsPart, ...]
    """Every part, whichever are selected."""
    model_unit: Unit | None = None
    """The source of the model helpers."""
    evidence: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By case, the criteria whose marker is to see its recording."""
    checkers: Mapping[str, PictureChecker] = field(default_factory=dict)
    """The reference's, by name."""

    @property
    def handed_out(self) -> Mapping[str, str]:
        """The provided files."""
        return self.setting.provided_sources

    @property
    def conditions(self) -> Conditions:
        """What holds for every call."""
        return self.setting.conditions

    @property
    def functions(self) -> tuple[str, ...]:
        """Every label that is called or must be called, whichever parts are selected."""
        return self.setting.functions
