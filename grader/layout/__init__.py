"""The types with which a reference says how its values lie in memory. See docs/api.md."""

from grader.assignment.parameters import parameter
from grader.layout.base import GARBAGE, NotationError
from grader.layout.bitmap import Bitmap
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.files import File, TextFile
from grader.layout.function import Function, Steps
from grader.layout.linked_list import Chain, Last, LinkedList
from grader.layout.nodes import BACK, LENGTH, LINK
from grader.layout.numbers import Byte, Char, Double, Float, Half, Word
from grader.layout.pointers import Output, Pointer, Variable, Within
from grader.layout.program import WholeProgram
from grader.layout.strings import Buffer, FixedText, String
from grader.layout.tree import Tree
from grader.results.drawing import Cell, Drawing

__all__ = [
    "BACK",
    "GARBAGE",
    "LENGTH",
    "LINK",
    "Array",
    "Bitmap",
    "Buffer",
    "Byte",
    "Cell",
    "Chain",
    "Char",
    "Double",
    "Drawing",
    "File",
    "FixedText",
    "Float",
    "Function",
    "Half",
    "Last",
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
    "Variable",
    "WholeProgram",
    "Within",
    "Word",
    "parameter",
]
