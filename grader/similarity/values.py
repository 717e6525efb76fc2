"""Gives one form to all the ways of working out the same value."""

import operator
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from grader.similarity import steps
from grader.similarity.flow import Flow
from grader.similarity.steps import ADD, BRANCH, COPY, EQUAL, JUMP, LESS, MULTIPLY, OR, SHIFT, SUBTRACT, XOR
from grader.support.words import signed

Source = int | tuple[int, ...]
"""A constant, or the steps whose value it may have. Without any, it comes from outside."""

COMMUTATIVE = frozenset((ADD, MULTIPLY, OR, XOR, steps.AND, EQUAL, BRANCH))
_FOLDED = {ADD: operator.add, MULTIPLY: operator.mul, OR: operator.or_, XOR: operator.xor}
_NEUTRAL = {ADD: 0, MULTIPLY: 1, OR: 0, XOR: 0, EQUAL: 0, steps.SHIFT_RIGHT: 0, steps.AND: -1}
_ROUNDS, _MOST_SOURCES = 2, 24


class Value(NamedTuple):
    """What one step works out. A copy is left only where it gives a variable a constant."""

    operation: str
    sources: Sequence[Source]


@cache
def _without_sources(operation: str) -> Value:
    return Value(operation, ())


def _as_written(flow: Flow, index: int) -> Value:
    """But for the idioms that can be told only before copies are seen through."""
    step = flow.steps[index]
    if index not in flow.webs:  # it has no operands, or is dead code
        return _without_sources(step.operation)
    operands = zip(step.operands, flow.webs[index], strict=True)
    sources = [one if isinstance(one, int) else tuple(web[:_MOST_SOURCES]) for one, web in operands]
    if len(sources) != 2:
        return Value(step.operation, sources)
    if step.operation in (XOR, SUBTRACT) and step.operands[0] == step.operands[1]:
        return Value(COPY, [0])
    if step.operation in (LESS, EQUAL, XOR):
        for tested, other in (sources, sources[::-1]):
            if other in (0, 1) and _is_outcome(flow, tested):  # which way a test comes out is left unsaid
                return Value(COPY, [tested])
    return Value(step.operation, sources)


def _is_outcome(flow: Flow, source: Source) -> bool:
    return isinstance(source, tuple) and len(source) == 1 and flow.steps[source[0]].operation in (LESS, EQUAL)


class Values(list[Value]):
    """The value of each step, by the step's index."""

    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self += (_as_written(flow, index) for index in range(len(flow.steps)))
        for _ in range(_ROUNDS):  # a value may be set further down than it is used
            for index in flow.webs:
                operation, sources = self[index]
                if sources:
                    self[index] = self._simplest(operation, list(map(self._seen_through, sources)))

    def _seen_through(self, source: Source) -> Source:
        if isinstance(source, int):
            return source
        if len(source) == 1 and self[source[0]].operation != COPY:
            return source
        found, waiting, seen = [], list(source), set[int]()
        while waiting and len(seen) < _MOST_SOURCES:
            if (index := waiting.pop()) not in seen:
                seen.add(index)
                operation, inner = self[index]
                if operation == COPY and isinstance(inner[0], tuple) and inner[0]:
                    waiting += inner[0]
                else:
                    found.append(index)
        if len(found) == 1 and self[found[0]].operation == COPY:
            return self[found[0]].sources[0]
        return tuple(sorted(found))

    def _only(self, source: Source) -> Value | None:
        return self[source[0]] if isinstance(source, tuple) and len(source) == 1 else None

    def _is_settled(self, source: Source) -> bool:
        if isinstance(source, int):
            return True
        return bool(source) and all(self[index].operation == steps.TRUTH for index in source)

    def _simplest(self, operation: str, sources: list[Source]) -> Value:
        if operation == BRANCH:
            return self._test_of(sources)
        if len(sources) != 2:
            return Value(operation, sources)
        return self._of_two(operation, *sources)

    def _test_of(self, sources: list[Source]) -> Value:
        """A branch on two values asks if they are equal."""
        if all(map(self._is_settled, sources)):
            return Value(JUMP, [])
        tested = self._only(sources[0]) if len(sources) == 1 else None
        if tested and tested.operation in (EQUAL, SUBTRACT, XOR):
            return Value(BRANCH, tested.sources)
        if len(sources) == 2:
            return self._of_two(BRANCH, *sources)
        return Value(BRANCH, sources)

    def _of_two(self, operation: str, left: Source, right: Source) -> Value:
        if isinstance(left, int) and isinstance(right, int) and operation in (LESS, EQUAL):
            return Value(COPY, [int(left < right if operation == LESS else left == right)])
        if isinstance(left, int) and operation in COMMUTATIVE:
            left, right = right, left
        elif isinstance(left, int) and operation == LESS:  # 4 < x is the same test as x < 5
            return self._with_constant(LESS, right, left + 1)
        if left == 0 and operation == SUBTRACT:
            return self._with_constant(MULTIPLY, right, -1)
        if left == right and operation in (ADD, OR, steps.AND) and left != ():
            operation, right = MULTIPLY, 2 if operation == ADD else 1
        if isinstance(right, int):
            return self._with_constant(operation, left, right)
        return Value(operation, [left, right])

    def _with_constant(self, operation: str, other: Source, constant: int) -> Value:
        if operation == SUBTRACT:
            operation, constant = ADD, -constant
        elif operation == SHIFT:
            operation, constant = MULTIPLY, 1 << constant % 32
        if operation in _FOLDED:
            fold, inner = _FOLDED[operation], self._only(other)
            if isinstance(other, int):
                return Value(COPY, [signed(fold(other, constant))])
            if inner and inner.operation == operation and isinstance(inner.sources[-1], int):
                other, constant = inner.sources[0], signed(fold(inner.sources[-1], constant))
        if constant == 0 and operation in (MULTIPLY, steps.AND):
            return Value(COPY, [0])
        if _NEUTRAL.get(operation) == constant:
            return Value(COPY, [other])
        return Value(operation, [other, constant])
