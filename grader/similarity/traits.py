"""Describes each step by where its operands come from and what leads to it, and never by a name."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from grader.similarity.flow import Block, Flow
from grader.similarity.steps import BRANCH, CALL, COPY, JUMP, LABEL, RETURN, STORE, Step
from grader.similarity.values import COMMUTATIVE, Source, Values
from grader.support.location import Location

MEANING, WORDING = range(2)
"""The views."""

_EFFECTS = (BRANCH, CALL, RETURN, STORE)
_LANDMARKS = (BRANCH, CALL)
"""Statements can be shuffled between two of these, but hardly across one."""
_DEPTH, _MOST_LANDMARKS, _MOST_BLOCKS_SEARCHED = 3, 4, 12
_RUN_LENGTHS = (4, 8)


class Trait(NamedTuple):
    """One description of one step."""

    key: int
    function: int
    at: Location


@lru_cache(maxsize=1 << 14)
def _number(word: object) -> int:
    """Python's own hash of a text differs from one process to the next."""
    return crc32(repr(word).encode())


def traits_of(steps: Sequence[Step]) -> list[list[Trait]]:
    """In two views: what the steps do, which outlasts rewriting, and how they are written."""
    flow = Flow(steps)
    return [list(_of_meaning(flow)), list(_of_wording(flow))]


def _of_wording(flow: Flow) -> Iterator[Trait]:
    """Runs of steps as they were written. They tell apart work that a hand-out has left one way to do."""
    steps, words, functions = flow.steps, [], []
    for block in flow.blocks:
        for index in block.steps:
            step = steps[index]
            shape = [one if isinstance(one, int) else one == step.result for one in step.operands]
            words.append(_number((step.operation, step.spelling, *map(str, shape))))
            functions.append(block.function or 0)
    for length in _RUN_LENGTHS:
        for start in range(len(words) - length + 1):
            if functions[start] == functions[start + length - 1]:
                middle = start + length // 2
                yield Trait(hash(tuple(words[start : start + length])), functions[start], steps[middle].at)


def _of_meaning(flow: Flow) -> Iterator[Trait]:
    """A step whose result nothing needs has none."""
    steps, values = flow.steps, Values(flow)
    live = _live(values)
    levels = [{index: _first_name(steps[index], values, index) for index in live}]
    for _ in range(_DEPTH):
        levels.append({index: _deeper(values, index, levels[0], levels[-1]) for index in live})
    shallow = levels[1]

    earlier = _landmarks_by_step(flow, values)
    for block in flow.blocks:
        own = [index for index in block.steps if index in live and values[index].sources]
        if len(own) > 1:  # the block as a whole, in any order
            wholes = (hash(tuple(sorted(level[index] for index in own))) for level in levels[:2])
            yield from (Trait(key, block.function or 0, steps[own[0]].at) for key in wholes)
        for index in own:
            if values[index].operation == COPY:
                continue
            keys = {level[index] for level in levels[1:]}
            for landmark in earlier[index]:
                keys.add(hash((shallow[landmark], levels[2][index])))
                keys.update(
                    hash((shallow[one], shallow[landmark], shallow[index])) for one in earlier[landmark]
                )
            yield from (Trait(key, block.function or 0, steps[index].at) for key in keys)


def _live(values: Values) -> set[int]:
    waiting = [index for index, value in enumerate(values) if value.operation in _EFFECTS]
    live = set()
    while waiting:
        if (index := waiting.pop()) not in live:
            live.add(index)
            waiting += (
                one for source in values[index].sources if isinstance(source, tuple) for one in source
            )
    return live


def _first_name(step: Step, values: Values, index: int) -> int:
    operation, sources = values[index]
    constants = tuple(sorted(source for source in sources if isinstance(source, int)))
    return _number((operation, "" if operation in (BRANCH, JUMP, LABEL) else step.detail, constants))


def _deeper(values: Values, index: int, firsts: dict[int, int], names: dict[int, int]) -> int:
    def name_of(source: Source) -> int:
        if isinstance(source, int):
            return _number(source)
        return hash(frozenset([names[one] for one in source]))

    operation, sources = values[index]
    operands = list(map(name_of, sources))
    return hash((firsts[index], *(sorted(operands) if operation in COMMUTATIVE else operands)))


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
