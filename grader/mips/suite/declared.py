"""Reads an assignment's `declare`."""

from grader.declaration.layouts import Layouts, lay_out
from grader.declaration.model import DeclarationError
from grader.layout.pointers import Variable
from grader.mips.machine import EXTERN_START, HEAP_START
from grader.mips.memory_map import KERNEL_DATA_START, is_data_range
from grader.mips.suite.signature import RESULT_REGISTERS
from grader.support.document import Document

_FREE_OF_CASES = range(EXTERN_START, HEAP_START + 0x200000)


def read_declarations(document: Document, text: str) -> Layouts:
    """Raises AssignmentError at the line of the declaration."""
    if not text.strip():
        return Layouts()
    from grader.declaration.parse import parse_declarations  # tree-sitter is not needed otherwise

    try:
        declarations = parse_declarations(text)
        layouts = lay_out(declarations, RESULT_REGISTERS)
        for name, variable in layouts.variables.items():
            if problem := why_no_room((name, variable)):
                raise DeclarationError(problem, declarations.variables[name].line)
    except DeclarationError as error:
        # A block of text starts on the line below its key.
        raise document.error(["declare"], str(error), error.line if "\n" in text else 0) from None
    return layouts


def why_no_room(named: tuple[str, Variable]) -> str | None:
    """Why a variable cannot be at its fixed address, if it has one."""
    name, variable = named
    address, size = variable.address, variable.target.size(None)
    if address is None:
        return None
    if not size:
        return f"{name} is at a fixed address, so it needs a fixed size"
    if address % min(variable.target.alignment, 4):
        return f"{name} is not aligned at 0x{address:08x}"
    if not is_data_range(address, size) or not (address in _FREE_OF_CASES or address >= KERNEL_DATA_START):
        return f"{name} does not fit at 0x{address:08x}. Use MARS's data from 0x10000000, or 0xffff0000"
    return None
