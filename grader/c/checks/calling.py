"""A call of a declared function."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.c.building.builder import Driver, Recipe
from grader.c.checks.allocations import judge_each_run
from grader.c.checks.base import Check, Shown
from grader.c.checks.driving import require_written, scrutiny_of
from grader.c.checks.running import Trial
from grader.c.declared.differences import difference
from grader.c.declared.driver import driver_for
from grader.c.declared.report import Aftermath, read_report
from grader.c.declared.signature import RESULT, Signature
from grader.c.declared.statements import backs_of
from grader.c.declared.tokens import tokens_of
from grader.c.launcher import Launch, Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.outline import Named
from grader.c.program import own_name
from grader.c.run import Inputs
from grader.c.verdicts import CannotTell, Wrong
from grader.layout.base import draw_value
from grader.layout.linked_list import Chain
from grader.layout.numbers import Number
from grader.layout.raw import UNSET, Raw, as_word
from grader.layout.tree import Tree
from grader.results.model import Kind

GARBAGE = "\xa5\x5b"
"""The byte in memory that is not set. The model solution is run with another too."""
_SHOWN_RESULT = f"${RESULT}"


@dataclass(frozen=True)
class CallCheck(Check):
    """An input that is read afterwards must be as it was, unless something else is `expected` of it."""

    signature: Signature
    declared: tuple[str, ...]
    """All of the assignment's functions."""
    trial: Trial
    given: Mapping[str, Raw]
    changes: tuple[str, ...]
    fates: Mapping[str, int]
    expected: Mapping[str, Raw] = field(default_factory=dict)
    is_fresh: bool = False
    """Whether the result must share no memory with the arguments."""
    is_borrowed: bool = False
    """Whether it must be text that lies in one of them, and not a copy."""
    is_inner: bool = False
    """Whether the result may be a node in the middle of a list or a tree, which links back."""

    def recipe(self, launcher: Launcher) -> Recipe:
        """Raises a Verdict if the student's code cannot be called as it is declared."""
        launcher.require_built()
        source, name = launcher.builder.source, self.signature.name
        own = own_name(source, name, apart_from=self.declared)
        home = next(function.at for function in source.functions if function.name == own)
        defined = {found.name for found in (*source.globals, *source.constants)}
        for variable in (*self.given, *self.changes):
            if variable in self.signature.variables and variable not in defined and not launcher.provided:
                raise Wrong(f"there is no variable {variable}", kind=Kind.MISSING_FUNCTION)
        recipe = Recipe(driver_for(self.signature, home.file, own, self.declared))
        if errors := launcher.builder.build(recipe).errors:
            if errors[0].at:
                raise Wrong(errors[0].text, errors[0].at, Kind.BUILD)
            raise CannotTell(
                f"{own} cannot be called as it is declared in the assignment: {errors[0].text}", home
            )
        return recipe

    def inputs(self, garbage: str = GARBAGE[0]) -> Inputs:
        """The C library fills what malloc gives with the same garbage."""
        trial = self.trial
        growing = (*self.changes, *self.fates)
        tokens = tokens_of(self.signature, self.given, self.fates, growing, not trial.checks_memory)
        environment = {
            "GRADER_GARBAGE": str(ord(garbage)),
            "MALLOC_PERTURB_": str(ord(garbage) ^ 0xFF),
            "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",  # its cache skips that
        }
        return replace(
            trial.for_student, files={**trial.inputs.files, "grader-given": tokens}, environment=environment
        )

    def aftermath(self, launcher: Launcher, driver: Driver | None, launch: Launch) -> Aftermath:
        """Raises Wrong for a crash or a limit."""
        assert driver
        require_written(driver, launch)
        if launch.run.fault:
            launcher.examine(launch, Scrutiny())
        return read_report(launch.run.report or "", self.signature, self.fates)

    def judge(self, launcher: Launcher) -> None:
        """Raises CannotTell in place of Wrong if the student keeps something where no case can set it."""
        recipe = self.recipe(launcher)
        try:
            judge_each_run(
                launcher,
                recipe,
                self.inputs(),
                self.trial.failing,
                lambda launch: self._judge_run(launcher, recipe, launch),
            )
        except Wrong as wrong:
            for record in self.signature.given_records:
                if extra := launcher.builder.source.fields_beside([member.name for member in record.members]):
                    message = f"its struct has the field {extra.name}, which the case cannot set: {wrong}"
                    raise CannotTell(message, extra.at) from None
            if wrong.kind is not Kind.MISSING_FUNCTION and (shared := self._shared_global(launcher)):
                message = (
                    f"it shares the variable {shared.name} with code that the case does not run: {wrong}"
                )
                raise CannotTell(message, shared.at) from None
            raise

    def _shared_global(self, launcher: Launcher) -> Named | None:
        """One that is not declared, and that main or another function may be meant to set first."""
        source = launcher.builder.source
        reached = source.reach([own_name(source, self.signature.name, apart_from=self.declared)])
        elsewhere = {name for one in source.functions if one.name not in reached for name in one.uses}
        shared = (reached & elsewhere) - self.signature.variables.keys()
        return next((variable for variable in source.globals if variable.name in shared), None)

    def _judge_run(self, launcher: Launcher, recipe: Recipe, launch: Launch) -> None:
        scrutiny = scrutiny_of(self.trial)._replace(drivers_unset_values=False)
        try:
            self._judge_values(self.aftermath(launcher, recipe.driver, launch), launch)
            self.trial.judge(launch)
        except Wrong as wrong:
            # A fault of memory at the student's own line says more than the value that it led to.
            if not launch.run.fault:
                self._prefer_a_line(launcher, launch, scrutiny._replace(leaks=False), wrong)
            raise
        launcher.examine(launch, scrutiny)

    def _prefer_a_line(self, launcher: Launcher, launch: Launch, scrutiny: Scrutiny, wrong: Wrong) -> None:
        try:
            launcher.examine(launch, scrutiny)
        except Wrong as cause:
            if cause.at:
                cause.values = wrong.values
                raise

    def _judge_values(self, aftermath: Aftermath, launch: Launch) -> None:
        name, must_exit = self.signature.name, self.trial.effects.exit_code is not None
        if aftermath.has_returned == must_exit:
            if must_exit:
                raise Wrong(f"expected {name} to end the program, but it returns", kind=Kind.RETURN_VALUE)
            raise Wrong(
                f"{name} ends the program, with the status {launch.run.exit_code}, and does not return"
            )
        faults, values = [], {}
        for place, layout in self.signature.layouts.items():
            if place not in aftermath.after:
                continue
            actual = aftermath.after[place]
            fault = None
            if place in self.expected:
                fault = difference(layout, self.expected[place], actual, place)
            elif place != RESULT and (change := difference(layout, aftermath.before[place], actual, place)):
                fault = f"{place} must be left as it was: {change}"
            if fault:
                faults.append(Wrong(fault, kind=Kind.RETURN_VALUE if place == RESULT else Kind.MEMORY))
                values[_shown_name(place)] = draw_value(layout, _as_long_as(self.expected.get(place), actual))
        if faults:
            faults[0].values = values
            raise faults[0]
        self._judge_place_of_result(aftermath)

    def _judge_place_of_result(self, aftermath: Aftermath) -> None:
        result = self.signature.layouts.get(RESULT)
        if aftermath.is_inner and not self.is_inner and isinstance(result, Chain | Tree):
            message = f"expected the {backs_of(result)[0]} of the node that is returned to be NULL"
            raise Wrong(message, kind=Kind.RETURN_VALUE)
        if self.is_borrowed and not aftermath.shared:
            message = "the result must point into what the function was given, but it is a copy"
            raise Wrong(message, kind=Kind.RETURN_VALUE)
        if self.is_fresh and aftermath.shared:
            message = "the result must have memory of its own, but it points into what the function was given"
            raise Wrong(message, kind=Kind.RETURN_VALUE)

    def shown(self) -> Shown:
        """Numbers are spelled out in the call, and every other value is drawn."""
        layouts, spelled, given = self.signature.layouts, [], {}
        for name in self.signature.inputs:
            layout, is_argument = layouts[name], name in self.signature.arguments
            if is_argument and isinstance(layout, Number):
                spelled.append(f"{name} = {layout.cell(as_word(self.given[name])).text}")
                continue
            if is_argument:
                spelled.append(name)
            if name in self.given:
                given[name] = draw_value(layout, self.given[name])
        expected = {_shown_name(name): draw_value(layouts[name], raw) for name, raw in self.expected.items()}
        return Shown(
            f"{self.signature.name}({', '.join(spelled)})", given, expected | self.trial.effects.drawings()
        )


def _shown_name(name: str) -> str:
    return _SHOWN_RESULT if name == RESULT else name


def _as_long_as(expected: Raw, actual: Raw) -> Raw:
    """Spare room is not drawn."""
    if isinstance(expected, list) and isinstance(actual, list) and expected[-1:] == [UNSET]:
        return [*actual[: len(expected) - 1], UNSET]
    return actual
