"""Reads what a case expects out of a model solution's run."""

from collections.abc import Callable
from dataclasses import replace

from grader.declaration.reading import Reader, is_unset, numbers_among
from grader.layout.base import Scalar, Spot
from grader.layout.detached import Detached
from grader.layout.files import Files, text_of_bytes
from grader.layout.inspection import code_in
from grader.layout.linked_list import Chain
from grader.layout.numbers import Number, Word
from grader.layout.pointers import Within
from grader.layout.raw import Raw
from grader.layout.tree import Tree
from grader.mips.conversation import Conversation
from grader.mips.job import Dump, Ending
from grader.mips.judge.notes import notes_played
from grader.mips.judge.values import result_word
from grader.mips.suite.call import Call
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.relinking import Relinking
from grader.mips.suite.signature import RESULT_REGISTERS


def with_answers(
    call: Call, dump: Dump, changes: Changes, relinking: Relinking, is_garbage: Callable[[int], bool]
) -> MipsCase:
    """The call's case, expecting what the run left. Raises UnreadableError."""
    case = _Answers(call, dump, changes, relinking, is_garbage).case()
    if case.signature.comparison:
        output = Conversation(dump.stdout, case.stdin, dump.reads).output
        case = replace(case, returns={case.signature.output_name: output, **case.returns}, reads=dump.reads)
    if case.signature.note_fields:
        case = replace(case, returns={**case.returns, "notes": notes_played(case, dump)})
    return _with_ending(case, dump) if case.signature.is_program else case


def _with_ending(case: MipsCase, dump: Dump) -> MipsCase:
    is_running = dump.ending is Ending.STOPPED
    is_open = bool(case.script) and case.signature.may_end_or_run_on
    return replace(
        case,
        returns={**case.returns, "exit_code": None if is_running or is_open else dump.exit_code},
        may_run_on=is_running or is_open,
        must_run_on=is_running and not is_open,
    )


class _Answers:
    """The results in registers, and whatever changed in memory and in files."""

    def __init__(
        self,
        call: Call,
        dump: Dump,
        changes: Changes,
        relinking: Relinking,
        is_garbage: Callable[[int], bool],
    ) -> None:
        self._call, self._dump, self._relinking = call, dump, relinking
        self._judged = [name for name in changes.judged if name not in relinking.handed_over]
        self._handed_over = (*relinking.handed_over, *changes.free)
        self._signature, self._memory = call.case.signature, call.inspection(dump)
        self._reader = Reader(self._memory, is_garbage)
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
        leaves = self._leaves()
        layouts, returns = dict(self._signature.results), {}
        for name, word in self._words.items():
            layouts[name], returns[name] = self._result(layouts[name], word, f"${name}")
        return replace(
            self._call.case,
            signature=replace(self._signature, results=layouts),
            returns=returns,
            leaves=leaves | self._written_files(),
            handed_over=self._handed_over,
        )

    def _leaves(self) -> dict[str, Raw]:
        """A number that it sets may be the length of something that comes later."""
        layouts, leaves = self._signature.arguments, {}
        for name in sorted(self._judged, key=lambda name: not _is_one_number(layouts[name])):
            word, given = self._call.arguments[name], self._call.case.given.get(name)
            raw = self._reader.from_word(layouts[name], word, given, name, self._numbers)
            if not is_unset(raw):
                leaves[name] = raw
                self._numbers |= numbers_among(layouts, {name: raw})
        return {name: leaves[name] for name in self._judged if name in leaves}

    def _result(self, layout: Scalar, word: int, place: str) -> tuple[Scalar, Raw]:
        """The type by which this case judges it, and its value. The arguments must have been read."""
        if layout.is_in_memory:
            if spot := self._inside(word, layout):
                return Within(spot.block), Within(spot.block).encode(spot)
            if code_in(word):
                return Word(), word
        block = self._call.image.block_at(word)
        is_taken_out = block and block.address == word and block.argument in self._judged
        if isinstance(layout, Chain | Tree) and is_taken_out and not self._relinking.splits:
            return Detached(layout.node), self._reader.item(layout.shape, word, place, self._numbers)
        return layout, self._reader.from_word(layout, word, None, place, self._numbers)

    def _inside(self, word: int, layout: Scalar) -> Spot | None:
        """The place in an argument that a result points to. None if it is judged by its value."""
        reader, block = self._reader, self._call.image.block_at(word)
        is_judged = bool(block and block.argument in self._judged)
        if place := reader.nodes.get(word) or (reader.targets.get(word) if is_judged else None):
            return Spot(place, 0, place)
        if not block or block.argument in self._relinking.handed_over:
            return None
        if layout.is_linked and block.argument in self._handed_over:  # nothing else would judge its nodes
            return None
        if is_judged and block.address not in (*reader.nodes, *reader.targets):  # it has been taken out
            return None
        place = reader.nodes.get(block.address) or reader.targets.get(block.address) or block.place
        offset = word - block.address
        return Spot(place, offset, place + (block.field_at(offset) if offset else ""))

    def _written_files(self) -> dict[str, Raw]:
        written = {
            name: text_of_bytes(data)
            for name, data in sorted(self._dump.files.items())
            if data != self._call.job.files.get(name)
        }
        return {"files": written} if written and isinstance(self._signature.arguments["files"], Files) else {}


def _is_one_number(layout: Scalar) -> bool:
    return isinstance(getattr(layout, "target", None), Number)
