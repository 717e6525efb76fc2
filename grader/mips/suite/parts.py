"""Reads the cases of an assignment's parts, and refuses a part that could not tell right from wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grader.assignment.load import case_file, staff_path
from grader.assignment.remembered import Remembered
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources
from grader.intake.wanted import Wanted
from grader.mips.built import Built
from grader.mips.linking import Build
from grader.mips.names import names_in
from grader.mips.suite.by_model import Model, ModelOracle, spelled
from grader.mips.suite.by_reference import ReferenceOracle
from grader.mips.suite.cases import CaseReader
from grader.mips.suite.model import MipsCase, MipsPart, Setting
from grader.mips.suite.oracle import Oracle
from grader.mips.suite.pictures import Checkers
from grader.mips.suite.plan import Plan
from grader.mips.suite.schema import AssignmentFile, CaseSection
from grader.mips.suite.unjudged import NoOracle
from grader.support.document import Document
from grader.support.errors import AssignmentError, offer, suggest
from grader.support.output import output_fault


def reference_oracle(plan: Plan) -> Oracle | None:
    """None if the reference has no function for the part."""
    if not plan.function:
        return None
    return ReferenceOracle(plan.section.id, plan.signature, plan.changes, plan.ranges, plan.function)


def part_of(plan: Plan, cases: Sequence[MipsCase], file: Path, oracle: Oracle | None) -> MipsPart:
    """`file` is where its cases are written. A driver whose cases are all hidden is hidden too."""
    section, build = plan.section, plan.build
    if build.driver and all(case.hidden for case in cases):
        build = replace(build, driver=replace(build.driver, is_hidden=True))
    return MipsPart(
        id=section.id,
        points=Fraction(str(section.points)),
        cases=tuple(replace(case, hidden=True) if section.hidden else case for case in cases),
        file=file,
        calls=tuple(section.calls),
        changes=plan.changes,
        build=build,
        oracle=oracle,
    )


class PartReader:
    """The model solution is read only if a part needs it."""

    def __init__(self, document: Document, file: AssignmentFile, setting: Setting, wanted: Wanted) -> None:
        self._document, self._file, self.setting, self._wanted = document, file, setting, wanted
        self._folder = document.path.parent
        self._model_path = staff_path(self._folder, file.model)
        self._case_ids: set[str] = set()
        self._models: dict[Build, Model] = {}

    def read(self, plans: Sequence[Plan], known: Collection[str], checkers: Checkers) -> Iterator[MipsPart]:
        """Each with its expected values. The `known` functions and the checkers are the reference's."""
        oracle: Oracle | None
        for index, plan in enumerate(plans):
            if plan.section.only_runs:
                oracle = NoOracle(plan.section.id, plan.signature, plan.changes, plan.ranges)
                cases, file = self._cases(index, plan, oracle, checkers)
            elif oracle := reference_oracle(plan):
                self._check_helpers(index, plan, known)
                cases, file = self._cases(index, plan, oracle, checkers)
            else:
                by_model = self.model_oracle(index, plan)
                cases, file = self._cases(index, plan, by_model, checkers)
                self._check_runs(index, plan, by_model, cases)
                oracle, cases = _silent_if_it_can_be(plan, by_model, cases)
            self._check_strength(index, plan, oracle, cases)
            yield part_of(plan, cases, file, oracle)
        if self._models:
            self._remembered.save()

    @cached_property
    def _remembered(self) -> Remembered:
        return Remembered(self._folder)

    def _error(self, index: int, key: str, message: str) -> AssignmentError:
        return self._document.error(["parts", index, key], message)

    def _cases(
        self, index: int, plan: Plan, oracle: Oracle, checkers: Checkers
    ) -> tuple[Sequence[MipsCase], Path]:
        if plan.section.cases:
            own = case_file(self._document, index, plan.section.cases)
            return CaseReader(own, self._folder, oracle, checkers).read_file(self._case_ids), own.path
        only = CaseSection.model_construct(id=plan.section.id)
        reader = CaseReader(self._document, self._folder, oracle)
        return [reader.read_case(only, ["parts", index], self._case_ids)], self._document.path

    @cached_property
    def _model_sources(self) -> Sources:
        path = self._model_path
        if not path:
            message = "nothing says what is expected. Name a correct solution with `model`, or a `reference`"
            raise self._document.error(["reference"], message)
        if not path.exists():
            message = f"there is no model solution at {path}. Its path is from the course folder"
            raise self._document.error(["model"], message)
        try:
            return self._wanted.read_own(path)
        except NotGradableError as error:
            raise self._document.error(["model"], f"the model solution cannot be used: {error}") from None

    def model_oracle(self, index: int, plan: Plan) -> ModelOracle:
        """Raises AssignmentError if the model cannot run as that part, or breaks a rule."""
        if plan.build not in self._models:
            built = Built(self.setting, plan.build, self._model_sources)
            self._models[plan.build] = Model(built, self._file.costs.by_kind(), self._file.declare)
        model = self._models[plan.build]
        costly = {rule.id for rule in self._file.rules if rule.cost}
        broken = [found for found in model.built.broken_rules() if found.rule in costly]
        if why := model.built.why_not_run(plan.signature.label) or next(iter(broken), None):
            raise self._error(index, "id", f"the model solution fails {plan.section.id}: {spelled(why)}")
        return ModelOracle(
            plan.section.id, plan.signature, plan.changes, plan.ranges, model, self._remembered
        )

    def _check_runs(self, index: int, plan: Plan, oracle: ModelOracle, cases: Sequence[MipsCase]) -> None:
        """What only all of the model's runs together can show."""
        section = plan.section
        for name in section.calls:
            if name not in oracle.calls:
                message = f"the model solution's {section.id} never calls '{name}'."
                raise self._error(index, "calls", message + (offer(name, oracle.labels) or " Remove it."))
        if not plan.signature.is_program or not all(map(_asks_nothing, cases)):
            return
        if section.program:
            message = f"a program that does nothing passes every case of {section.id}. Add one that it fails"
            raise self._error(index, "cases", f"{message}, or list a variable under `changes`")
        if oracle.passes_undone(cases):
            message = f"functions that do nothing pass {section.driver}. Have it print what they do"
            raise self._error(index, "driver", f"{message}, or list a variable of its under `changes`")

    def _check_strength(self, index: int, plan: Plan, oracle: Oracle, cases: Sequence[MipsCase]) -> None:
        section = plan.section
        for name in section.changes:
            if all(
                case.starts_as(name, case.leaves.get(name)) and name not in case.handed_over for case in cases
            ):
                advice = "change it in place there" if plan.function else "add a case in which it changes"
                if name in plan.signature.bitmaps:
                    advice = "correct its address"
                message = f"{oracle.noun} changes '{name}' in no case. Move it to may_change, or {advice}"
                raise self._error(index, "changes", message)
        if all(case.is_idle for case in cases):
            message = f"a function that does nothing passes every case of {section.id}. Add one that it fails"
            raise self._error(index, "cases", message)

    def _check_helpers(self, index: int, plan: Plan, known: Collection[str]) -> None:
        """A misspelt helper would cost every student points, so the model must vouch for its name."""
        for name in plan.section.calls:
            if name in known:
                continue
            if not self._model_path:
                advice = (
                    offer(name, known)
                    or " If it is a helper that is not graded, name a `model` that defines it."
                )
                raise self._error(index, "calls", f"the reference has no function '{name}'.{advice}")
            if not self._model_path.exists():  # as in an export, which was checked when it was made
                continue
            program = Built(self.setting, plan.build, self._model_sources).program
            labels = names_in(program.listing.lines).defined if program else set()
            if name not in labels:
                message = f"neither the reference nor the model solution has '{name}'"
                raise self._error(index, "calls", f"{message}. {suggest(name, sorted(labels))}")


def _silent_if_it_can_be(
    plan: Plan, oracle: ModelOracle, cases: Sequence[MipsCase]
) -> tuple[Oracle, Sequence[MipsCase]]:
    """If the model's function prints in no case, printing is a matter of convention."""
    output = plan.signature.output_name
    if plan.signature.is_program or plan.section.compare or any(case.returns[output] for case in cases):
        return oracle, cases
    silent = []
    for case in cases:
        returns = {name: raw for name, raw in case.returns.items() if name != output}
        silent.append(replace(case, signature=case.signature.printing(None), returns=returns, reads=()))
    return oracle.silent(), silent


def _asks_nothing(case: MipsCase) -> bool:
    comparison, expected = case.signature.comparison, case.conversation
    assert isinstance(comparison, str), "only a reference has a checker"
    silence_passes = not output_fault(comparison, expected.output, "", "", expected.pauses)
    is_mute = silence_passes and not case.returns.get("notes")
    return is_mute and case.changes_nothing and not case.returns["exit_code"] and not case.must_run_on
