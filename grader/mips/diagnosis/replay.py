"""Finds the first step of a long call, such as a game's move, after which the memory is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.layout.base import draw_value
from grader.layout.inspection import Problem
from grader.mips.job import Dump, Ending
from grader.mips.machine import A0, RA
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call
from grader.mips.suite.model import Step, Story
from grader.results.drawing import Drawing
from grader.results.finder import Finder
from grader.results.model import Kind, Replay, ReplayStep
from grader.support.text import sentences
from grader.support.words import WORD_MASK


class _Visit(NamedTuple):
    """One of the student's calls to the function that makes a step."""

    arguments: tuple[int, ...]
    before: Dump
    after: Dump


def replay(machine: Machine, call: Call, story: Story, finder: Finder) -> Replay | None:
    """None if the student's code never starts on the steps."""
    visits = _visits(machine, call, story.function)
    if not story.steps or not (visit := next(visits, None)):
        return None
    dump, previous = visit.before, None
    for number, step in enumerate(story.steps):
        remark = ""
        if previous:
            matches = visit and all(
                word == step.arguments.get(index, word) for index, word in enumerate(visit.arguments)
            )
            # A solution may leave out the call for a step that changes nothing.
            if visit and (matches or step.leaves != previous.leaves):
                remark = "" if matches else f", for which {story.function} was given other arguments"
                dump, visit = visit.after, next(visits, None)
            elif step.leaves != previous.leaves:
                remark = f", for which {story.function} was never called"
        title = f"{story.noun} {number} of {len(story.steps) - 1}" if number else ""
        if dump.ending is not Ending.RETURNED:
            return _replay_until(call, story, number, f"{title}, {step.label}, never finishes", {})
        actual, problems = _differences(call, step, dump)
        if actual:
            when = f"after {title}, {step.label}{remark}" if number else f"before the first {story.noun}"
            found = _replay_until(
                call, story, number, f"{' and '.join(actual)} first went wrong {when}", actual
            )
            message, location = sentences(problems[0].fact, problems[0].advice), problems[0].location
            moment = f"after {title}" if number else when
            return replace(
                found, finding=finder(Kind.MEMORY, f"{moment}, {message}", location) if location else None
            )
        previous = step
    return Replay(f"everything is right after each {story.noun}, so look at what happens after the last")


def _visits(machine: Machine, call: Call, function: str) -> Iterator[_Visit]:
    entry, limit = machine.code.functions.get(function), call.job.limits.instructions
    machine.begin(call.job)
    while entry and not machine.advance(limit, until=entry):
        arguments = tuple(word & WORD_MASK for word in machine.registers[A0 : A0 + 4])
        before = machine.dump()
        machine.advance(limit, until=machine.registers[RA])
        yield _Visit(arguments, before, machine.dump())


def _differences(call: Call, step: Step, dump: Dump) -> tuple[dict[str, Drawing], list[Problem]]:
    memory = call.inspection(dump)
    actual, problems = {}, []
    for name, layout in call.case.signature.arguments.items():
        if name in step.leaves:
            raw = layout.inspect_word(memory, call.arguments[name], None, step.leaves[name], name)
            if found := memory.take_problems():
                problems += found
                actual[name] = draw_value(layout, raw)
    return actual, problems


def _replay_until(call: Call, story: Story, last: int, summary: str, actual: dict[str, Drawing]) -> Replay:
    layouts = call.case.signature.arguments
    steps = tuple(
        ReplayStep(
            f"after {story.noun} {number}: {step.label}" if number else f"before the first {story.noun}",
            {name: layouts[name].draw(raw) for name, raw in step.leaves.items()},
        )
        for number, step in enumerate(story.steps[: last + 1])
    )
    return Replay(summary, steps, actual)
