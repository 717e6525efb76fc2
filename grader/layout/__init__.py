"""The types with which a reference says how its values lie in memory. See docs/assignments.md."""

from grader.layout.base import GARBAGE, NotationError
from grader.layout.containers import Array, Struct
from grader.layout.drawing import Cell
from grader.layout.function import Function, Steps
from grader.layout.linked_list import LENGTH, LINK, LinkedList
from grader.layout.scalars import Output, Pointer, Word
from grader.layout.strings import File, String, TextFile

__all__ = [
    "GARBAGE",
    "LENGTH",
    "LINK",
    "Array",
    "Cell",
    "File",
    "Function",
    "LinkedList",
    "NotationError",
    "Output",
    "Pointer",
    "Steps",
    "String",
    "Struct",
    "TextFile",
    "Word",
]
