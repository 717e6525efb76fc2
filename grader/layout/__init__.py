"""The types with which a reference says how its values lie in memory. See docs/api.md."""

from grader.assignment.parameters import parameter
from grader.layout.base import GARBAGE, NotationError
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.function import Function, Steps
from grader.layout.linked_list import Chain, LinkedList
from grader.layout.nodes import LENGTH, LINK
from grader.layout.numbers import Byte, Char, Double, Float, Half, Word
from grader.layout.pointers import Output, Pointer, Within
from grader.layout.program import WholeProgram
from grader.layout.strings import Buffer, File, String, TextFile
from grader.layout.tree import Tree
from grader.results.drawing import Cell, Drawing

__all__ = [
    "GARBAGE",
    "LENGTH",
    "LINK",
    "Array",
    "Buffer",
    "Byte",
    "Cell",
    "Chain",
    "Char",
    "Double",
    "Drawing",
    "File",
    "Float",
    "Function",
    "Half",
    "LinkedList",
    "Matrix",
    "NotationError",
    "Output",
    "Pointer",
    "Steps",
    "String",
    "Struct",
    "TextFile",
    "Tree",
    "WholeProgram",
    "Within",
    "Word",
    "parameter",
]
