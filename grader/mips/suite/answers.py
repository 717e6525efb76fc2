"""Reads what a case expects out of a model solution's run."""

from collections.abc import Callable
from dataclasses import replace

from grader.declaration.reading import Reader, UnreadableError, is_unset, numbers_among
from grader.layout.base import Scalar, Spot
from grader.layout.files import Files, text_of_bytes
from grader.layout.inspection import AS_GIVEN
from grader.layout.numbers import Number
from grader.layout.pointers import Within
from grader.layout.raw import Raw
from grader.mips.conversation import Conversation
from grader.mips.job import Dump
from grader.mips.judge.values import result_word
from grader.mips.suite.call import Call
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.signature import RESULT_REGISTERS


def with_answers(call: Call, dump: Dump, changes: Changes, is_garbage: Callable[[int], bool]) -> MipsCase:
    """The call's case, expecting what the run left. Raises UnreadableError."""
    case = _Answers(call, dump, changes, is_garbage).case()
    if case.signature.comparison:
        output = Conversation(dump.stdout, case.stdin, dump.reads).output
        case = replace(case, returns={case.signature.output_name: output, **case.returns}, reads=dump.reads)
    if case.signature.is_program:
        case = replace(case, returns={**case.returns, "exit_code": dump.exit_code})
    return case


class _Answers:
    """The results in registers, and whatever changed in memory and in files."""

    def __init__(self, call: Call, dump: Dump, changes: Changes, is_garbage: Callable[[int], bool]) -> None:
        self._call, self._dump, self._changes, self._is_garbage = call, dump, changes, is_garbage
        self._signature, self._memory = call.case.signature, call.inspection(dump)
        results = self._signature.results
        self._words = {
            name: result_word(name, layout, dump.registers, dump.floats)
            for name, layout in results.items()
            if name in RESULT_REGISTERS
        }
        plain = {name: word for name, word in self._words.items() if not results[name].is_in_memory}
        self._numbers = numbers_among(self._signature.arguments, call.case.given) | numbers_among(
            results, plain
        )

    def case(self) -> MipsCase:
        handed_over = [name for name in self._changes.judged if self._is_handed_over(name)]
        reader = self._reader()
        leaves = self._leaves(reader, [name for name in self._changes.judged if name not in handed_over])
        layouts, returns = dict(self._signature.results), {}
        for name, word in self._words.items():
            if layouts[name].is_in_memory and (
                spot := self._inside(word, layouts[name], reader, handed_over)
            ):
                layouts[name] = Within(spot.block)
                returns[name] = layouts[name].encode(spot)
            else:
                returns[name] = reader.from_word(layouts[name], word, None, f"${name}", self._numbers)
        return replace(
            self._call.case,
            signature=replace(self._signature, results=layouts),
            returns=returns,
            leaves=leaves | self._written_files(),
            handed_over=(*handed_over, *self._changes.free),
        )

    def _reader(self) -> Reader:
        return Reader(self._memory, self._is_garbage)

    def _read_argument(self, reader: Reader, name: str) -> Raw:
        layout, given = self._signature.arguments[name], self._call.case.given.get(name)
        return reader.from_word(layout, self._call.arguments[name], given, name, self._numbers)

    def _leaves(self, reader: Reader, names: list[str]) -> dict[str, Raw]:
        """A number that it sets may be the length of something that comes later."""
        leaves = {}
        for name in sorted(names, key=lambda name: not _is_one_number(self._signature.arguments[name])):
            if not is_unset(raw := self._read_argument(reader, name)):
                leaves[name] = raw
                self._numbers |= numbers_among(self._signature.arguments, {name: raw})
        return {name: leaves[name] for name in names if name in leaves}

    def _is_handed_over(self, name: str) -> bool:
        """A list or a tree that is changed and returned may start elsewhere, so only the result is judged.

        It is judged too if the result is a part that was split off, or the node that was put in it.
        """
        results = self._signature.results
        linked = [result for result in self._words if results[result].is_linked]
        if not self._signature.arguments[name].is_linked or not linked:
            return False
        word, first = self._words[linked[0]], self._call.arguments[name]
        if not word or not first or word == first:
            return True
        old, new = self._reader(), self._reader()
        try:
            is_changed = self._read_argument(old, name) != self._call.case.given[name]
        except UnreadableError:
            return True
        new.from_word(results[linked[0]], word, None, "the result", self._numbers)
        is_new_node = word in old.nodes and not self._call.image.block_at(word)
        is_split = old.nodes.keys().isdisjoint(new.nodes) and len(old.nodes) > 1
        return not (is_changed and (is_new_node or is_split))

    def _inside(self, word: int, layout: Scalar, reader: Reader, handed_over: list[str]) -> Spot | None:
        """The place in an argument that a result points to. None if it is judged by its value."""
        block = self._call.image.block_at(word)
        is_changed = bool(block and block.argument in self._changes.judged)
        if place := reader.nodes.get(word) or (reader.targets.get(word) if is_changed else None):
            return Spot(place, 0, place)
        if not block or block.argument in handed_over:
            return None
        if is_changed and block.address not in (*reader.nodes, *reader.targets):  # it has been taken out
            if layout.is_linked and self._leads_into(layout, word, reader):
                return Spot(AS_GIVEN + block.place, 0, f"what was {block.place}")
            return None
        place = reader.nodes.get(block.address) or reader.targets.get(block.address) or block.place
        offset = word - block.address
        return Spot(place, offset, place + (block.field_at(offset) if offset else ""))

    def _leads_into(self, layout: Scalar, word: int, known: Reader) -> bool:
        """Whether a node still links to some that are in use."""
        walk = self._reader()
        walk.from_word(layout, word, None, "the result", self._numbers)
        return not walk.nodes.keys().isdisjoint(known.nodes)

    def _written_files(self) -> dict[str, Raw]:
        written = {
            name: text_of_bytes(data)
            for name, data in sorted(self._dump.files.items())
            if data != self._call.job.files.get(name)
        }
        return {"files": written} if written and isinstance(self._signature.arguments["files"], Files) else {}


def _is_one_number(layout: Scalar) -> bool:
    return isinstance(getattr(layout, "target", None), Number)
