"""Finds out from the model solution what a driver tests, and whether it prints its own verdicts."""

import posixpath
import re
from dataclasses import replace

from grader.c.building.builder import Driver, Recipe
from grader.c.building.library import LibraryBuilder
from grader.c.checks.allocations import allocations_made, launch_failing, launches_failing
from grader.c.checks.base import Answer, Library, NamedCheck, Question, Refusal
from grader.c.checks.driving import DriverCheck, examine_driven
from grader.c.checks.effects import effects_of
from grader.c.checks.running import Trial
from grader.c.checks.testing import TestCheck, TestProgram, TestsMemoryCheck, verdicts_in
from grader.c.checks.verdict_lines import Ending, Line
from grader.c.launcher import Launch, Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.outline import without_prose
from grader.c.source import Source


class DriverQuestion(Question):
    """It becomes one case, or one for each test."""

    def __init__(self, driver: Driver, trial: Trial) -> None:
        self._driver, self._trial = driver, trial
        own = {function.name for function in Source({**driver.included, **driver.units}).functions}
        self._words = frozenset(re.findall(r"\w+", without_prose(driver.text))) - own
        included = {posixpath.basename(name) for name in re.findall(r'"([^"\n]+\.c)"', driver.text)}
        own_files = frozenset(map(posixpath.basename, (*driver.units, *driver.included)))
        self.library = Library(self._words | included, own_files)

    def ask(self, model: Launcher) -> Answer:
        """A test that the model solution skips is left out."""
        model.require_built()
        driver, trial = self._fitted_to(model), self._trial
        launch = launch_failing(model, Recipe(driver), trial.for_model, trial.failing)
        examine_driven(model, driver, launch, Scrutiny())
        answer: Answer = {"tested": list(driver.tested), "framework": list(driver.framework)}
        if not (lines := verdicts_in(launch.heard)):
            if "UnityMain" in self._words:
                raise Refusal(
                    "Unity's fixtures name their tests only with -v. Give it in a case's `arguments`"
                )
            return answer | self._effects(launch) | self._other_failures(model, driver, launch)
        if trial.failing == "each":
            raise Refusal("a driver with tests of its own cannot fail `each` allocation. Give a number")
        if not (tests := [[line.name, line.number] for line in lines if line.ending is not Ending.SKIPPED]):
            raise Refusal("every test of the driver is skipped. Switch some on")
        return answer | {"tests": tests}

    def _effects(self, launch: Launch) -> Answer:
        return effects_of(launch, self._trial.inputs) | {"voice": launch.heard.stdout}

    def _other_failures(self, model: Launcher, driver: Driver, asked: Launch) -> Answer:
        """A case that states its output gets none."""
        trial, recipe = self._trial, Recipe(driver)
        if not trial.failing or trial.effects.stdout is not None:
            return {}
        distinct = [self._effects(asked)]
        for launch in launches_failing(model, recipe, trial.for_model):
            if launch.heard.has_ended and not launch.run.fault and self._effects(launch) not in distinct:
                distinct.append(self._effects(launch))
        return {"others": distinct[1:], "allocations": allocations_made(model, recipe, trial.for_model)}

    def _whole_check(self, driver: Driver, answer: Answer) -> DriverCheck:
        trial = self._trial.completed(answer)
        if trial.effects.exit_code is None:
            trial = replace(trial, effects=replace(trial.effects, exit_code=answer.get("exit_code")))
        voice = None if trial.effects.compare == "pattern" else answer.get("voice")
        others = tuple(self._whole_check(driver, other) for other in answer.get("others", ()))
        return DriverCheck(driver, trial, voice, others, answer.get("allocations", 0))

    def _fitted_to(self, model: Launcher) -> Driver:
        builder = model.builder
        assert isinstance(builder, LibraryBuilder)
        offered = {one.name for one in builder.source.functions if not one.is_static}
        units = builder.only_for(self._driver)
        stems = {name.removesuffix(".c") for name in units}
        headers = [name for name in model.provided if name.endswith(".h") and name.startswith(tuple(stems))]
        return replace(
            self._driver, tested=tuple(sorted(offered & self._words)), framework=(*units, *headers)
        )

    def checks(self, answer: Answer) -> list[NamedCheck]:
        """With a check of memory, a program's tests get one more case for that."""
        if not answer and self._trial.effects.is_empty:
            raise Refusal(
                "nothing says what the driver should do. Name a `model`, or give a case an `expect`"
            )
        tested, framework = tuple(answer.get("tested", ())), tuple(answer.get("framework", ()))
        driver = replace(self._driver, tested=tested, framework=framework)
        if "tests" not in answer:
            return [NamedCheck(self._whole_check(driver, answer))]

        tests = [Line(name, Ending.PASSED, number=number) for name, number in answer["tests"]]
        program = TestProgram(driver, self._trial, tests)
        checks = [
            NamedCheck(
                TestCheck(program, index),
                test.name.removeprefix("TEST(") or f"test-{test.number}",
                test.name if test.number else "",
            )
            for index, test in enumerate(tests)
        ]
        if self._trial.checks_memory:
            stem = posixpath.basename(driver.name).removesuffix(".c")
            checks.append(
                NamedCheck(TestsMemoryCheck(program), f"{stem}-memory", "Its use of memory in all the tests.")
            )
        return checks
