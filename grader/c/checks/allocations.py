"""Runs a case with one of the student's allocations failing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from grader.c.building.builder import Recipe
from grader.c.building.harness import FAILING_ALLOCATION
from grader.c.launcher import Launch, Launcher
from grader.c.run import Inputs
from grader.c.verdicts import CannotTell, Wrong

Failing = int | Literal["each"] | None
"""Which allocation fails, counted from 1."""

MOST_FAILING = 100


def launch_failing(launcher: Launcher, recipe: Recipe, inputs: Inputs, failing: Failing) -> Launch:
    """For `each`, the first. If there are fewer allocations than that, the last one fails."""
    if failing is None:
        return launcher.launch(recipe, inputs)
    number = 1 if failing == "each" else failing
    launch = _launch(launcher, recipe, inputs, number)
    if 0 < launch.heard.allocations < number:
        return _launch(launcher, recipe, inputs, launch.heard.allocations)
    return launch


def judge_each_run(
    launcher: Launcher, recipe: Recipe, inputs: Inputs, failing: Failing, judge: Callable[[Launch], None]
) -> None:
    """There is one run, unless `each` allocation is to fail in turn."""
    launch = launch_failing(launcher, recipe, inputs, failing)
    if failing is None:
        judge(launch)
        return
    _judge_failed(launch, judge)
    if failing == "each":
        for launch in launches_failing(launcher, recipe, inputs, first=2):
            _judge_failed(launch, judge)


def launches_failing(launcher: Launcher, recipe: Recipe, inputs: Inputs, first: int = 1) -> Iterator[Launch]:
    """One for each allocation in turn."""
    for number in range(first, MOST_FAILING + 1):
        launch = _launch(launcher, recipe, inputs, number)
        if launch.heard.allocations < number:
            return
        yield launch


def allocations_made(launcher: Launcher, recipe: Recipe, inputs: Inputs) -> int:
    """How many there are if none fails. It counts no further than one past MOST_FAILING."""
    return _launch(launcher, recipe, inputs, MOST_FAILING + 1).heard.allocations


def _launch(launcher: Launcher, recipe: Recipe, inputs: Inputs, number: int) -> Launch:
    environment = {**inputs.environment, FAILING_ALLOCATION: str(number)}
    return launcher.launch(recipe._replace(fails_allocations=True), replace(inputs, environment=environment))


def _judge_failed(launch: Launch, judge: Callable[[Launch], None]) -> None:
    try:
        judge(launch)
    except Wrong as wrong:
        if number := launch.heard.allocations:
            wrong.args = (f"when allocation {number} returns NULL, {wrong}",)
        elif not launch.run.fault:
            raise CannotTell(f"it allocates nothing, so no allocation could fail: {wrong}") from None
        raise
