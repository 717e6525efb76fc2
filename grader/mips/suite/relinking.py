"""Tells what a function's result is to the lists and trees that it changes.

A declaration does not say. `node *f(node *head)` may return the list's new start, a node that it found or
took out, or a piece that it cut off. One run may fit several of these, so all of a part's runs decide.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from grader.declaration.reading import Reader, UnreadableError, numbers_among
from grader.layout.base import Scalar
from grader.layout.inspection import Inspection, code_in
from grader.layout.linked_list import Chain
from grader.layout.tree import Tree
from grader.mips.job import Dump
from grader.mips.judge.values import result_word
from grader.mips.suite.call import Call
from grader.mips.suite.model import Changes
from grader.mips.suite.oracle import Refusal
from grader.mips.suite.signature import Signature


class Relinking(NamedTuple):
    """How a part's results and linked arguments are judged."""

    handed_over: tuple[str, ...] = ()
    """The arguments whose new start is a result. They are judged through that result."""
    splits: bool = False
    """What it takes out is a list or a tree of its own, and not one node whose links mean nothing."""


def may_relink(signature: Signature, changes: Changes) -> bool:
    """Whether there is anything to tell."""
    return bool(changes.judged) and any(layout.is_linked for layout in signature.results.values())


def relinking_of(
    signature: Signature, changes: Changes, runs: Iterable[tuple[Call, Dump]], stated: Collection[str]
) -> Relinking:
    """From the model's runs. The `stated` names are those that a case has under `expect`. Raises Refusal."""
    seen = [_Run(call, dump) for call, dump in runs]
    handed_over = []
    for name in changes.judged:
        if not any(_has_same_nodes(signature.arguments[name], one) for one in signature.results.values()):
            continue
        stays = name in stated or any(run.keeps_start(name) for run in seen)
        if not stays:
            _require_plain(name, seen)
        if not stays or any(run.returns_start(name) for run in seen):
            handed_over.append(name)
    judged = [name for name in changes.judged if name not in handed_over]
    pieces = [size for run in seen for size in run.pieces(judged)]
    return Relinking(tuple(handed_over), splits=all(pieces) and max(pieces, default=0) > 1)


def _require_plain(name: str, runs: Sequence["_Run"]) -> None:
    """A cut after the first node looks just like deleting it, but only the cut leaves a list to judge."""
    if any(run.cuts_off_first(name) for run in runs) and not any(run.returns_first(name) for run in runs):
        raise Refusal(
            f"the model solution only ever cuts off the first node of {name}, so it is not clear whether "
            f"that is kept. State {name} under a case's `expect` if so, or else move it to `may_change`"
        )


def _has_same_nodes(argument: Scalar, result: Scalar) -> bool:
    if not isinstance(argument, Chain | Tree) or not isinstance(result, Chain | Tree):
        return False
    return list(argument.node) == list(result.node)


class _Run:
    """Which nodes one run leaves within reach of each argument and result."""

    def __init__(self, call: Call, dump: Dump) -> None:
        self._call, self._arguments = call, call.case.signature.arguments
        self._before, self._after = call.inspection(replace(dump, stores={})), call.inspection(dump)
        self._numbers = numbers_among(self._arguments, call.case.given)
        self._results: dict[int, set[int]] = {}
        for name, layout in call.case.signature.results.items():
            if layout.is_linked:
                word = result_word(name, layout, dump.registers, dump.floats)
                self._results[word] = set() if code_in(word) else self._reach(self._after, layout, word)
        self._returned = {node for nodes in self._results.values() for node in nodes}

    def _reach(self, memory: Inspection, layout: Scalar, word: int, name: str = "") -> set[int]:
        """The nodes that the word leads to, as far as they can be read."""
        reader = Reader(memory, lambda address: False)
        with suppress(UnreadableError):
            reader.from_word(layout, word, self._call.case.given.get(name), name, self._numbers)
        return set(reader.nodes)

    def _nodes(self, memory: Inspection, name: str) -> set[int]:
        return self._reach(memory, self._arguments[name], self._call.arguments.get(name, 0), name)

    def returns_first(self, name: str) -> bool:
        """A result leads to what was its first node."""
        return self._call.arguments[name] in self._returned

    def cuts_off_first(self, name: str) -> bool:
        """Its first node had others behind it, and now has none."""
        return len(self._nodes(self._before, name)) > len(self._nodes(self._after, name)) == 1

    def returns_start(self, name: str) -> bool:
        """A result has something before the old first node, or is that node with others dropped."""
        if not self.returns_first(name):
            return False
        is_behind = self._call.arguments[name] not in self._results
        return is_behind or not self._nodes(self._before, name) <= self._returned

    def keeps_start(self, name: str) -> bool:
        """The results leave out the first node, and yet the run has worked on what that leads to."""
        layout, left = self._arguments[name], self._nodes(self._after, name)
        assert isinstance(layout, Chain | Tree)
        if self.returns_first(name):
            return False
        if len(left) < 2:  # to clear the links of a node that is dropped is only tidy
            return False
        shape = layout.shape
        items = {shape.offset_of(field): kind.size(None) for field, kind in shape.fields.items()}
        links = dict.fromkeys(shape.links.values(), 4)
        return self._has_changed(left, items) or self._has_changed(left - self._returned, links)

    def _has_changed(self, nodes: Iterable[int], sizes: Mapping[int, int]) -> bool:
        return any(self._after.has_changed(node + at, size) for node in nodes for at, size in sizes.items())

    def pieces(self, judged: Iterable[str]) -> list[int]:
        """For each result that is taken out of these, its given nodes. 0 if it still links to the rest."""
        given = {node for name in judged for node in self._nodes(self._before, name)}
        left = {node for name in judged for node in self._nodes(self._after, name)}
        return [
            len(nodes & given) if nodes.isdisjoint(left) else 0
            for word, nodes in self._results.items()
            if word in given - left
        ]
