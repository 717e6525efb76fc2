"""Where control can go among some steps, and which steps' results each one uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.similarity.disjoint_sets import DisjointSets
from grader.similarity.steps import BRANCH, ENTRY, JUMP, LABEL, RETURN, Step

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
        self._webs = DisjointSets(len(steps))
        sources = {index: found for block in self.blocks for index, found in self._sources_in(block)}
        webs = defaultdict(list)
        for index, step in enumerate(steps):
            if step.result:
                webs[self._webs.leader(index)].append(index)
        self.webs: dict[int, list[Sequence[int]]] = {
            index: [() if source is None else webs[self._webs.leader(source)] for source in found]
            for index, found in sources.items()
        }
        """By step, the web of each operand. It is empty for a constant, or for what nothing here sets."""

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

    def _sources_in(self, block: Block) -> Iterator[tuple[int, list[int | None]]]:
        """For each step, one that sets each of its operands."""
        latest: dict[str, int | None] = {}
        for index in block.steps:
            step = self.steps[index]
            for name in step.operands:
                if isinstance(name, str) and name not in latest:
                    latest[name] = self._joined(block, name)
            yield index, [latest[name] if isinstance(name, str) else None for name in step.operands]
            if step.result:
                latest[step.result] = index

    def _joined(self, block: Block, name: str) -> int | None:
        """Makes one web of all the steps whose value for that variable can reach the block."""
        first, seen, waiting = None, set[Block](), list(block.before)
        while waiting and len(seen) < _MOST_BLOCKS_SEARCHED:
            if (earlier := waiting.pop()) in seen:
                continue
            seen.add(earlier)
            if name not in earlier.sets:
                waiting += earlier.before
            elif first is None:
                first = earlier.sets[name]
            else:
                self._webs.join(earlier.sets[name], first)
        return first
