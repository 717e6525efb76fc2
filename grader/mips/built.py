"""One of a submission's programs, linked and assembled, or the reason why it cannot run."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from grader.intake.entries import needs_review
from grader.intake.submission import Sources
from grader.mips.assembler.assemble import Code, assemble
from grader.mips.diagnosis.diagnoser import Diagnoser
from grader.mips.diagnosis.settings import SettingsAdviser
from grader.mips.engines.cross_check import assembly_difference
from grader.mips.includes import IncludeError
from grader.mips.job import Assembly, AssemblyProblem, Program
from grader.mips.judge.case import CaseJudge
from grader.mips.judge.part import missing_function
from grader.mips.judge.source_rules import check_source_rules
from grader.mips.judge.verdict import Verdict
from grader.mips.linking import Build, MissingFileError, link
from grader.mips.names import names_in, read_line
from grader.mips.recorder import record
from grader.mips.screen import stated_screen
from grader.mips.settings import Settings
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.model import MipsCase, Setting
from grader.mips.suite.variables import VariableError
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding, Kind
from grader.results.recording import Recording
from grader.support.errors import AssignmentError, is_debugging, log_failure
from grader.support.location import Location
from grader.support.text import name_odd_characters

_PROBLEMS_SHOWN = 10
_log = logging.getLogger(__name__)


def _on_builtin(program: Program) -> Assembly:
    return assemble(program)[0]


def _line_at(setting: Setting, build: Build, sources: Sources, location: Location) -> str:
    if location.file in sources.originals:
        return sources.line(location)
    texts = {**setting.provided_sources, **(build.driver.texts if build.driver else {})}
    return "".join(texts.get(location.file, "").split("\n")[location.line - 1 : location.line])


class Built:
    """`assemble_on` is the engine that gives the verdicts. The builtin one explains them, if it agrees."""

    def __init__(
        self,
        setting: Setting,
        build: Build,
        sources: Sources,
        assemble_on: Callable[[Program], Assembly] = _on_builtin,
    ) -> None:
        self.build, self.setting, self._sources = build, setting, sources
        # Not a method: that would make a cycle, and keep each program's memory until the next sweep.
        self._line = partial(_line_at, setting, build, sources)
        self._finding = Finder(self._line)
        self.program: Program | None = None
        self.code, self._assembly, self._missing_file = Code(), Assembly(), ""
        self._engines_agree = True
        settings = setting.conditions.settings
        try:
            self.program = link(build, sources, setting.provided_sources, setting.functions, settings)
        except IncludeError as error:
            self._assembly = Assembly(errors=(error.problem,))
        except MissingFileError as error:
            self._missing_file = str(error)
        else:
            verdict = assemble_on(self.program)
            own, self.code = assemble(self.program)
            self._engines_agree = not assembly_difference(own, verdict)
            self._assembly = own if self._engines_agree else verdict
        self.judge = CaseJudge(setting.conditions, self._assembly.static_data, self._finding)

    @property
    def can_be_rerun(self) -> bool:
        """Whether the builtin engine has the very program that gave the verdicts."""
        return self._engines_agree and bool(self.code.instructions)

    def is_own(self, location: Location) -> bool:
        """Whether the line is the student's, and not staff's."""
        return location.file in self._sources.originals

    @cached_property
    def errors(self) -> list[Finding]:
        """Why none of it can run: a file or a label that is missing, or errors in assembling."""
        if self._missing_file:
            return [
                Finding(
                    Kind.MISSING_FUNCTION, f"there is no file {self._missing_file}. Hand it in with the rest"
                )
            ]
        problems, driver = self._assembly.errors, self.build.driver
        if not problems or not driver or not self.program:
            return self._as_findings(Kind.ASSEMBLY, problems)
        if label := self._label_lacking(problems[0].location):
            return [self._missing(label)]
        if not driver.is_hidden:
            return self._as_findings(Kind.ASSEMBLY, problems)
        # A message could quote the driver, so only what the student's files say by themselves is shown.
        alone = (Built(self.setting, Build((name,)), self._sources) for name in self.build.files)
        plain = [error for built in alone for error in built.errors]
        shown = [error for error in self._as_findings(Kind.ASSEMBLY, problems) if error in plain]
        advice = "Check that it has every label and macro that the hand-out names"
        return shown or [Finding(Kind.ASSEMBLY, f"it does not assemble with a hidden driver. {advice}")]

    def _label_lacking(self, location: Location | None) -> str | None:
        """The label that a line of the driver's needs, and no file has."""
        assert self.program
        if not location or self.is_own(location):
            return None
        defined = names_in(self.program.listing.lines).defined
        line = read_line(self._line(location))
        is_call = line.head.lower() in ("jal", "j", "la", ".globl")
        return next((name for name in line.names if is_call and name not in defined), None)

    def _missing(self, label: str) -> Finding:
        assert self.program
        own = [text for text, origin in self.program.listing if self.is_own(origin)]
        return missing_function(label, own, self.setting.functions)

    def why_not_run(self, label: str | None) -> Finding | None:
        """None if it assembles, and has the label at which a part starts."""
        if self.errors:
            return self.errors[0]
        return self._missing(label) if label and label not in self._assembly.functions else None

    def call(self, case: MipsCase) -> Call | Finding:
        """A finding says why the case's variables cannot be set. Raises NotGradableError."""
        conditions = self.setting.conditions
        if not self._engines_agree and (prepare_call(case, conditions).image.variables or case.borrows):
            raise needs_review("MARS lays out this program's data in a way that the grader cannot follow")
        try:
            return prepare_call(case, conditions, self.code)
        except VariableError as error:
            assert self.program
            lines = (origin for text, origin in self.program.listing if read_line(text).label == error.name)
            return self._finding(Kind.MISSING_FUNCTION, str(error), next(filter(self.is_own, lines), None))

    @cached_property
    def machine(self) -> Machine:
        """For running its cases again, whichever engine gave the verdicts."""
        return Machine(self.code)

    @cached_property
    def _diagnoser(self) -> Diagnoser:
        return Diagnoser(self.machine, self.judge, self._sources.originals.__contains__)

    def explain(self, calls: Sequence[Call], verdicts: Sequence[Verdict]) -> list[CaseResult]:
        """The verdicts stand without their explanation, so a fault in explaining must not cost a grade."""
        try:
            if self._engines_agree:
                adviser = SettingsAdviser(self.code, self._finding, self._passes_under)
                return adviser.advised(calls, verdicts, self._diagnoser.explain(calls, verdicts))
        except Exception:
            if is_debugging():
                raise
            log_failure(_log, "the failures could not be explained")
        return [verdict.result for verdict in verdicts]

    def _passes_under(self, settings: Settings, case: MipsCase) -> bool:
        conditions = replace(self.setting.conditions, settings=settings)
        other = Built(replace(self.setting, conditions=conditions), self.build, self._sources)
        if other.why_not_run(case.signature.label):
            return False
        try:
            call = other.call(case)
        except AssignmentError:  # the case's values may not fit in another memory
            return False
        return isinstance(call, Call) and other.judge.judge(call, Machine(other.code).run(call.job)).passed

    def recording(self, call: Call) -> Recording | None:
        """Where nothing is judged, the display is set up as the program's own comments say."""
        if not self._engines_agree or not self.program:
            return None
        signature = call.case.signature
        screen = signature.screen
        if not any(name in call.case.leaves for name in signature.bitmaps):
            screen = stated_screen(self.program.listing.lines, call.memory_map) or screen
        return record(self.code, call.job, screen)

    def broken_rules(self) -> list[Finding]:
        """Those that the source alone shows."""
        if not self.program:
            return []
        listing, rules = self.program.listing, self.setting.rules
        return check_source_rules(listing, self.code.statements, rules, self._finding, self.is_own)

    def hints(self) -> list[Finding]:
        """From the cases that have been explained, and then the assembler's warnings."""
        driver = self.build.driver
        if driver and driver.is_hidden:
            return []
        warnings = [one for one in self._assembly.warnings if not one.location or self.is_own(one.location)]
        return [*self._diagnoser.hints, *self._as_findings(Kind.HINT, warnings)]

    def _as_findings(self, kind: Kind, problems: Sequence[AssemblyProblem]) -> list[Finding]:
        return [
            self._finding(kind, name_odd_characters(problem.message), problem.location, problem.column)
            for problem in problems[:_PROBLEMS_SHOWN]
        ]
