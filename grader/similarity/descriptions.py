"""Describes each step by what it works out and where its operands come from, and never by a name."""

from functools import lru_cache
from zlib import crc32

from grader.similarity.flow import Flow, reached_from
from grader.similarity.steps import BRANCH, COPY, EFFECTS, JUMP, LABEL
from grader.similarity.values import COMMUTATIVE, Source, Values

DEEPEST = 8


@lru_cache(maxsize=1 << 14)
def number_for(word: object) -> int:
    """Python's own hash of a text differs from one process to the next."""
    return crc32(repr(word).encode())


class Descriptions:
    """Of the steps that something needs. Dead code has none."""

    def __init__(self, flow: Flow) -> None:
        self.flow, self.values = flow, Values(flow)
        effects = [index for index, value in enumerate(self.values) if value.operation in EFFECTS]
        self.live = reached_from(effects, self._sources)
        """The steps that work out a value that is needed. The copies by which it gets there are not."""
        described = reached_from(flow.needed, self._sources)
        self.levels = [{index: self._by_itself(index) for index in described}]
        """At each depth, a number for each step. Level 1 takes in its operands, and level 2 theirs."""
        self._add_levels()

    def of_result(self, index: int, depth: int) -> int:
        """A copy of a value is described as that value is."""
        operation, sources = self.values[index]
        originals = sources[0] if operation == COPY and isinstance(sources[0], tuple) else (index,)
        return _any_of({self.levels[depth][one] for one in originals})

    def _sources(self, index: int) -> list[int]:
        return [one for source in self.values[index].sources if isinstance(source, tuple) for one in source]

    def _by_itself(self, index: int) -> int:
        operation, sources = self.values[index]
        constants = tuple(sorted(source for source in sources if isinstance(source, int)))
        detail = "" if operation in (BRANCH, JUMP, LABEL) else self.flow.steps[index].detail
        return number_for((operation, detail, constants))

    def _add_levels(self) -> None:
        """Most of the time goes here, so an operand that many steps have is described once a level."""
        plans = [(index, by_itself, *self.values[index]) for index, by_itself in self.levels[0].items()]
        operands = {source for *_, sources in plans for source in sources}
        numbers: dict[Source, int] = {one: number_for(one) for one in operands if isinstance(one, int)}
        results = [one for one in operands if isinstance(one, tuple)]
        for _ in range(DEEPEST):
            deepest, level = self.levels[-1], {}
            for result in results:
                is_single = len(result) == 1
                numbers[result] = (
                    deepest[result[0]] if is_single else _any_of({deepest[one] for one in result})
                )
            for index, by_itself, operation, sources in plans:
                described = map(numbers.__getitem__, sources)
                level[index] = hash(
                    (by_itself, *(sorted(described) if operation in COMMUTATIVE else described))
                )
            self.levels.append(level)


def _any_of(numbers: set[int]) -> int:
    return numbers.pop() if len(numbers) == 1 else hash(frozenset(numbers))
