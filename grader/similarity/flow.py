"""Where control can go among some steps, and which steps' results each one uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from grader.similarity.disjoint_sets import DisjointSets
from grader.similarity.steps import BRANCH, EFFECTS, ENTRY, JUMP, LABEL, RETURN, Operand, Step

_MOST_BLOCKS_SEARCHED = 150


@dataclass(eq=False)
class Block:
    """Steps that run one after another, by their indexes."""

    steps: list[int] = field(default_factory=list)
    before: list["Block"] = field(default_factory=list)
    after: list["Block"] = field(default_factory=list)
    sets: dict[str, int] = field(default_factory=dict)
    """By variable, the last step here that sets it."""
    function: int | None = None


class Flow:
    """A web is all the steps that set what is really one variable, whatever else its name is used for."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.blocks = list(self._split())
        self._link()
        self._number_functions()
        setters = {index: found for block in self.blocks for index, found in self._setters_in(block)}
        effects = [index for index, step in enumerate(steps) if step.operation in EFFECTS]
        self.needed = reached_from(effects, lambda index: chain(*setters.get(index, ())))
        """The steps that have an effect, and those whose results they rest on."""
        self.webs = self._webs(setters)
        """By needed step, each operand's web. It is empty for a constant, or for what nothing here sets."""

    def _webs(self, setters: Mapping[int, list[list[int]]]) -> dict[int, list[Sequence[int]]]:
        """Dead code that reads a register must not make one variable of all that the register has held."""
        sets = DisjointSets(len(self.steps))
        needed_setters = {index: found for index, found in setters.items() if index in self.needed}
        for possible in chain.from_iterable(needed_setters.values()):
            for other in possible[1:]:
                sets.join(other, possible[0])
        members: dict[int, list[int]] = defaultdict(list)
        web_of = {}
        for index in sorted(self.needed):
            web_of[index] = members[sets.leader(index)]
            web_of[index].append(index)
        return {
            index: [web_of[possible[0]] if possible else () for possible in by_operand]
            for index, by_operand in needed_setters.items()
        }

    def _split(self) -> Iterator[Block]:
        block = Block()
        for index, step in enumerate(self.steps):
            if step.operation in (ENTRY, LABEL) and block.steps:
                yield block
                block = Block()
            block.steps.append(index)
            if step.result:
                block.sets[step.result] = index
            if step.operation in (JUMP, BRANCH, RETURN):
                yield block
                block = Block()
        if block.steps:
            yield block

    def _link(self) -> None:
        firsts = {block: self.steps[block.steps[0]] for block in self.blocks}
        labelled = {first.detail: block for block, first in firsts.items() if first.operation == LABEL}
        for block, following in zip(self.blocks, [*self.blocks[1:], None], strict=False):
            last = self.steps[block.steps[-1]]
            if following and last.operation not in (JUMP, RETURN) and firsts[following].operation != ENTRY:
                block.after.append(following)
            if last.operation in (JUMP, BRANCH) and last.detail in labelled:
                block.after.append(labelled[last.detail])
            for successor in block.after:
                successor.before.append(block)

    def _number_functions(self) -> None:
        """A function is all that can be reached from a block to which nothing leads."""
        number = 0
        for root in sorted(self.blocks, key=self._as_root):
            waiting = [root] if root.function is None else []
            number += len(waiting)
            while waiting:
                block = waiting.pop()
                block.function = number - 1
                waiting += (successor for successor in block.after if successor.function is None)

    def _as_root(self, block: Block) -> tuple[bool, bool]:
        return self.steps[block.steps[0]].operation != ENTRY, bool(block.before)

    def _setters_in(self, block: Block) -> Iterator[tuple[int, list[list[int]]]]:
        """For each step that has operands, the steps that may have set each of them last."""
        latest: dict[Operand, list[int]] = {}
        for index in block.steps:
            step = self.steps[index]
            for operand in step.operands:
                if operand not in latest:
                    latest[operand] = _setters_before(block, operand) if isinstance(operand, str) else []
            if step.operands:
                yield index, [latest[operand] for operand in step.operands]
            if step.result:
                latest[step.result] = [index]


def _setters_before(block: Block, name: str) -> list[int]:
    found, seen, waiting = [], set[Block](), list(block.before)
    while waiting and len(seen) < _MOST_BLOCKS_SEARCHED:
        if (earlier := waiting.pop()) in seen:
            continue
        seen.add(earlier)
        if name in earlier.sets:
            found.append(earlier.sets[name])
        else:
            waiting += earlier.before
    return found


def reached_from(starts: Iterable[int], next_to: Callable[[int], Iterable[int]]) -> set[int]:
    """The starts themselves too."""
    reached, waiting = set(), list(starts)
    while waiting:
        if (index := waiting.pop()) not in reached:
            reached.add(index)
            waiting += next_to(index)
    return reached
