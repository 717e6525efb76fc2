"""Reads an assignment's `declare` and `bitmap`."""

from grader.declaration.layouts import Layouts, lay_out
from grader.declaration.model import DeclarationError
from grader.layout.bitmap import Bitmap
from grader.layout.pointers import Variable
from grader.mips.memory_map import MemoryMap
from grader.mips.screen import Screen
from grader.mips.suite.schema import BitmapSection
from grader.mips.suite.scripts import SCRIPT_NAMES
from grader.mips.suite.signature import RESULT_REGISTERS, SURROUNDINGS
from grader.support.document import Document

_HEAP_FREE_OF_CASES = 0x200000


def read_declarations(document: Document, text: str, memory: MemoryMap) -> Layouts:
    """Raises AssignmentError at the line of the declaration."""
    if not text.strip():
        return Layouts()
    from grader.declaration.parse import parse_declarations  # tree-sitter is not needed otherwise

    try:
        declarations = parse_declarations(text)
        layouts = lay_out(declarations, RESULT_REGISTERS)
        for name, variable in layouts.variables.items():
            if problem := why_no_room(name, variable, memory):
                raise DeclarationError(problem, declarations.variables[name].line)
    except DeclarationError as error:
        # A block of text starts on the line below its key.
        raise document.error(["declare"], str(error), error.line if "\n" in text else 0) from None
    return layouts


def with_bitmap(document: Document, layouts: Layouts, section: BitmapSection, memory: MemoryMap) -> Layouts:
    """It is one more variable. Raises AssignmentError."""
    if problem := Screen(section.width, section.height, section.base).problem_in(memory):
        raise document.error(["bitmap"], problem)
    if section.name in (*layouts.variables, *SURROUNDINGS, *SCRIPT_NAMES, "arguments", "output", "notes"):
        raise document.error(
            ["bitmap", "name"], f"something else is called {section.name}. Rename the bitmap"
        )
    variable = Variable(Bitmap(section.width, section.height), section.base)
    if problem := why_no_room(section.name, variable, memory):
        raise document.error(["bitmap", "base"], problem)
    return layouts._replace(variables={**layouts.variables, section.name: variable})


def why_no_room(name: str, variable: Variable, memory: MemoryMap) -> str | None:
    """Why a variable cannot be at its fixed address, if it has one."""
    address, size = variable.address, variable.target.size(None)
    if address is None:
        return None
    if not size:
        return f"{name} is at a fixed address, so it needs a fixed size"
    if address % min(variable.target.alignment, 4):
        return f"{name} is not aligned at 0x{address:08x}"
    is_for_cases = memory.heap_start + _HEAP_FREE_OF_CASES <= address < memory.stack.stop
    if is_for_cases or not memory.is_data_range(address, size):
        places = f"0x{memory.data.start:08x}, or 0x{memory.devices.start:08x}"
        return f"{name} does not fit at 0x{address:08x}. Use MARS's data from {places}"
    return None
