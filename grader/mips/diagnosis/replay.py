"""Finds the first step of a long call, such as a game's move, after which the memory is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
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
from grader.results.model import Finding, Kind, Replay, ReplayStep
from grader.support.text import sentences
from grader.support.words import WORD_MASK


class _Visit(NamedTuple):
    """One of the student's calls to the function that makes a step."""

    arguments: tuple[int, ...]
    before: Dump
    after: Dump


class _Moment(NamedTuple):
    """A step, and the state of the student's run that should match it."""

    step: Step
    dump: Dump
    remark: str
    """What was odd about the call for it, as a clause to append. Usually empty."""


def replay(machine: Machine, call: Call, story: Story, finder: Finder) -> Replay | None:
    """None if the student's code never starts on the steps."""
    visits = _visits(machine, call, story.function)
    if not story.steps or not (first := next(visits, None)):
        return None
    for number, (step, dump, remark) in enumerate(_moments(story, first, visits)):
        title = f"{story.noun} {number} of {len(story.steps) - 1}" if number else ""
        if dump.ending is not Ending.RETURNED:
            return _replay_until(call, story, number, f"{title}, {step.label}, never finishes", {})
        actual, problems = _differences(call, step, dump)
        if not actual:
            continue
        if number:
            when = f"after {title}"
            detail = f", {step.label}{remark}"
        else:
            when = f"before the first {story.noun}"
            detail = ""
        summary = f"{' and '.join(actual)} first went wrong {when}{detail}"
        found = _replay_until(call, story, number, summary, actual)
        return replace(found, finding=_finding(problems[0], when, finder))
    return Replay(f"everything is right after each {story.noun}, so look at what happens after the last")


def _moments(story: Story, first: _Visit, later: Iterator[_Visit]) -> Iterator[_Moment]:
    """Pairs each step with the student's call for it. The first step is the state before any call."""
    visit: _Visit | None = first
    dump = first.before
    yield _Moment(story.steps[0], dump, "")
    for previous, step in pairwise(story.steps):
        # A solution may leave out the call for a step that changes nothing.
        needs_call = step.leaves != previous.leaves
        remark = ""
        if visit is None:
            if needs_call:
                remark = f", for which {story.function} was never called"
        elif (matches := _has_arguments_of(visit, step)) or needs_call:
            if not matches:
                remark = f", for which {story.function} was given other arguments"
            dump = visit.after
            visit = next(later, None)
        yield _Moment(step, dump, remark)


def _has_arguments_of(visit: _Visit, step: Step) -> bool:
    """An argument that the step does not give can be anything."""
    return all(word == step.arguments.get(index, word) for index, word in enumerate(visit.arguments))


def _finding(problem: Problem, when: str, finder: Finder) -> Finding | None:
    if not problem.location:
        return None
    return finder(Kind.MEMORY, f"{when}, {sentences(problem.fact, problem.advice)}", problem.location)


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
