"""The small facts about a program by which it is compared, in three views."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.similarity.descriptions import DEEPEST, Descriptions, number_for
from grader.similarity.flow import Block, Flow
from grader.similarity.steps import BRANCH, CALL, COPY, EFFECTS, Step
from grader.similarity.values import Values
from grader.support.location import Location

MEANING, WORDING, VARIABLES = range(3)
"""The views: what the code does, how it is spelled, and which variables its author keeps values in."""


class View(NamedTuple):
    """How a likeness in one view counts. The figures are fitted to benchmarks/similarity.py's trials."""

    importance: float
    sharpness: float
    """The higher it is, the less a partial match of two functions counts beside a whole one."""

    def evidence(self, weight: float, share: float) -> float:
        """Of two functions that have this weight in common, which is this share of them."""
        return self.importance * weight * math.pow(share, self.sharpness)


VIEWS = (
    View(importance=1, sharpness=2),  # meaning: honest functions often do nearly the same
    View(importance=0.6, sharpness=1),  # wording: a disguise leaves only scraps of it
    View(importance=2, sharpness=1.5),  # variables
)

_LANDMARKS = (BRANCH, CALL)
"""Statements can be shuffled between two of these, but hardly across one."""
_MOST_LANDMARKS, _MOST_BLOCKS_SEARCHED = 4, 12
_RUN_LENGTHS, _EFFECT_DEPTHS = (6, 14), (2, 5, DEEPEST)
_MOST_IN_TURN = 6


class Trait(NamedTuple):
    """One description of one step."""

    key: int
    function: int
    at: Location


def traits_of(steps: Sequence[Step]) -> list[list[Trait]]:
    """The traits of each view, in the order of VIEWS."""
    flow = Flow(steps)
    described = Descriptions(flow)
    return [list(_of_meaning(described)), list(_of_wording(flow)), list(_of_variables(described))]


def _of_wording(flow: Flow) -> Iterator[Trait]:
    """Runs of steps as they were written. They tell apart work that a hand-out has left one way to do."""
    steps, words, functions = flow.steps, [], []
    for block in flow.blocks:
        for index in block.steps:
            step = steps[index]
            shape = [one if isinstance(one, int) else one == step.result for one in step.operands]
            words.append(number_for((step.operation, step.spelling, *map(str, shape))))
            functions.append(block.function or 0)
    for length in _RUN_LENGTHS:
        for start in range(len(words) - length + 1):
            if functions[start] == functions[start + length - 1]:
                middle = start + length // 2
                yield Trait(hash(tuple(words[start : start + length])), functions[start], steps[middle].at)


def _of_meaning(described: Descriptions) -> Iterator[Trait]:
    """Each step by where its operands come from, and by the tests and calls that lead to it."""
    flow, values, live, levels = described.flow, described.values, described.live, described.levels
    steps = flow.steps
    earlier = _landmarks_by_step(flow, values)
    for block in flow.blocks:
        own = [index for index in block.steps if index in live and values[index].sources]
        if len(own) > 1:  # the block as a whole, in any order
            wholes = (hash(tuple(sorted(level[index] for index in own))) for level in levels[:2])
            yield from (Trait(key, block.function or 0, steps[own[0]].at) for key in wholes)
        for index in own:
            if values[index].operation == COPY:
                continue
            keys = {level[index] for level in levels[1:4]}
            if values[index].operation in EFFECTS:
                keys.update(_of_effect(described, index, earlier))
            yield from (Trait(key, block.function or 0, steps[index].at) for key in keys)


def _of_effect(described: Descriptions, index: int, earlier: Mapping[int, list[int]]) -> Iterator[int]:
    """A test, call, store or return stands for a whole statement, so it is described to a greater depth."""
    shallow = described.levels[1]
    deep = [described.levels[depth][index] for depth in _EFFECT_DEPTHS]
    yield from deep
    for landmark in earlier[index]:
        for key in deep:
            yield hash((shallow[landmark], key))
        for before in earlier[landmark]:
            yield hash((shallow[before], shallow[landmark], shallow[index]))


def _of_variables(described: Descriptions) -> Iterator[Trait]:
    """Two who translate one algorithm still reuse their registers differently. Renaming does not hide how."""
    steps = described.flow.steps
    by_function: dict[int, list[int]] = defaultdict(list)
    for block in described.flow.blocks:
        by_function[block.function or 0] += (index for index in block.steps if index in described.flow.needed)
    for function, indexes in by_function.items():
        setters: dict[object, list[int]] = defaultdict(list)
        for index in indexes:
            if steps[index].kept_in:
                setters[steps[index].result].append(index)
        for key, index in (*_kept_together(described, setters), *_used(described, indexes, setters)):
            yield Trait(key, function, steps[index].at)


def _kept_together(described: Descriptions, setters: Mapping[object, list[int]]) -> Iterator[tuple[int, int]]:
    """Which values take turns in one variable, and in what kind of variable. Each key comes with its step."""
    for indexes in setters.values():
        values = sorted({described.of_result(index, 1): index for index in indexes}.items())
        for place, (value, index) in enumerate(values, start=1):
            for other, _ in values[place : place + _MOST_IN_TURN]:
                yield hash((value, other)), index
        for index in indexes:
            kind = number_for(described.flow.steps[index].kept_in)
            for depth in range(3):
                yield hash((described.of_result(index, depth), kind)), index


def _used(
    described: Descriptions, indexes: Sequence[int], setters: Mapping[object, list[int]]
) -> Iterator[tuple[int, int]]:
    """Whether each step overwrites an operand, and what else its operands' variables are used for."""
    contents = {
        variable: hash(frozenset(described.of_result(index, 0) for index in own))
        for variable, own in setters.items()
    }
    for index in indexes:
        if index not in described.live or not described.values[index].sources:
            continue
        step = described.flow.steps[index]
        if step.kept_in:
            for level in described.levels[1:3]:
                yield hash((level[index], step.result in step.operands)), index
        for operand in step.operands:
            if operand in contents:
                yield hash((described.levels[0][index], contents[operand])), index


def _landmarks_by_step(flow: Flow, values: Values) -> dict[int, list[int]]:
    earlier = {}
    for block in flow.blocks:
        landmarks = _landmarks_before(block, values)
        for index in block.steps:
            earlier[index] = landmarks
            if values[index].operation in _LANDMARKS:
                landmarks = [index]
    return earlier


def _landmarks_before(block: Block, values: Values) -> list[int]:
    """The nearest on each way there. There are none where many ways meet."""
    found, seen, waiting = [], set[Block](), list(block.before)
    while waiting and len(seen) < _MOST_BLOCKS_SEARCHED:
        if (other := waiting.pop()) not in seen:
            seen.add(other)
            own = [index for index in other.steps if values[index].operation in _LANDMARKS]
            found += own[-1:]
            waiting += [] if own else other.before
    return found if len(found) <= _MOST_LANDMARKS else []
