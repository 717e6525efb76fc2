"""Layouts as plain data, so that cases can be judged without their reference."""

from collections.abc import Collection, Mapping
from typing import Any

from grader.layout.base import Type, library_class
from grader.layout.bitmap import Bitmap
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.detached import Detached
from grader.layout.files import File, Files
from grader.layout.linked_list import Chain, Last, LinkedList
from grader.layout.nodes import Role
from grader.layout.numbers import Byte, Char, Double, Float, Half, Word
from grader.layout.pointers import Output, Pointer, Variable, Within
from grader.layout.program import CommandLine, ExitCode, Text
from grader.layout.strings import Buffer, FixedText, String
from grader.layout.tree import Tree
from grader.results.drawing import Cell

# Each type keeps its constructor's arguments as attributes of the same names.
_ARGUMENTS: dict[type[Type], tuple[str, ...]] = {
    **dict.fromkeys((Word, Half, Byte), ("meanings", "signed")),
    **dict.fromkeys((Float, Double), ("tolerance",)),
    Pointer: ("target", "nullable", "constant"),
    Output: ("target", "nullable"),
    **dict.fromkeys((Chain, Tree, Detached), ("node",)),
    **dict.fromkeys((Char, String, File, Files, Text, CommandLine, ExitCode), ()),
    Last: ("of",),
    Within: ("argument",),
    Array: ("item", "length"),
    Matrix: ("item", "column_major", "rows", "columns"),
    Variable: ("target", "address"),
    FixedText: ("width",),
    Bitmap: ("width", "height"),
    Struct: ("fields",),
    Buffer: ("capacity",),
    LinkedList: ("header", "node"),
}
_TYPES = {kind.__name__: kind for kind in _ARGUMENTS}


class Saver:
    """A reference's own notation is code, so it is saved as its cells for the words that the cases use."""

    def __init__(self, words: Collection[int]) -> None:
        self._words = sorted(words)
        self.notations: list[dict[int, Cell]] = []

    def save(self, value: Any) -> Any:
        """A type, or a mapping that holds types, as data for JSON. Other values stay as they are."""
        if isinstance(value, Role):
            return {"role": value.value}
        if isinstance(value, Mapping):
            return {"pairs": [[key, self.save(item)] for key, item in value.items()]}
        if not isinstance(value, Type):
            return value
        kind = library_class(value)
        saved = {
            "type": kind.__name__,
            **{name: self.save(getattr(value, name)) for name in _ARGUMENTS[kind]},
        }
        if isinstance(value, Word) and type(value).cell is not getattr(kind, "cell", None):
            cells = {word: cell for word in self._words if (cell := value.cell(word)).look != "broken"}
            if cells not in self.notations:
                self.notations.append(cells)
            saved["notation"] = self.notations.index(cells)
        return saved


class _Noted(Word):
    def __init__(self, plain: Word, cells: Mapping[str, Any]) -> None:
        super().__init__(plain.meanings, plain.signed)
        self.width, self._cells = plain.width, cells

    def cell(self, word: int) -> Cell:
        return Cell(*self._cells[str(word)]) if str(word) in self._cells else super().cell(word)


def restore(saved: Any, notations: list[Any]) -> Any:
    """The reverse of `Saver.save`. `notations` are the saver's, as they come back from JSON."""
    if not isinstance(saved, dict):
        return saved
    if "role" in saved:
        return Role(saved["role"])
    if "pairs" in saved:
        return {key: restore(item, notations) for key, item in saved["pairs"]}
    kind = _TYPES[saved["type"]]
    arguments = {name: restore(saved[name], notations) for name in _ARGUMENTS[kind] if name in saved}
    layout = kind(**(arguments["fields"] if kind is Struct else arguments))
    if isinstance(layout, Word) and "notation" in saved:
        return _Noted(layout, notations[saved["notation"]])
    return layout
