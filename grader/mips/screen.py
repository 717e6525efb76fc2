"""How MARS's bitmap display is set up."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.layout.bitmap import LONGEST_SIDE
from grader.mips.memory_map import MemoryMap

USUAL_BASE = 0x10010000
"""That with which MARS's tool opens."""
_HEADER_LINES = 100


class Screen(NamedTuple):
    """Its size is in the program's own pixels: the display's size, divided by the unit's."""

    width: int
    height: int
    base: int

    @property
    def addresses(self) -> range:
        """A word for each pixel."""
        return range(self.base, self.base + 4 * self.width * self.height)

    def problem_in(self, memory: MemoryMap) -> str | None:
        """Why it cannot be, if it cannot."""
        if not (1 <= self.width <= LONGEST_SIDE and 1 <= self.height <= LONGEST_SIDE):
            return f"a bitmap's width and height are from 1 to {LONGEST_SIDE}"
        if self.base % 4 or not memory.is_data_range(self.base, len(self.addresses)):
            return (
                f"a bitmap of {self.width} by {self.height} does not fit at 0x{self.base:08x}. "
                f"Use a word's address in the data, such as 0x{memory.global_pointer:08x}"
            )
        return None


def read_screen(written: str) -> Screen:
    """From `32x32@0x10008000`. Raises ValueError."""
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})(?:@0x([0-9a-f]{1,8}))?", written.lower())
    if not match:
        raise ValueError("write the width, the height and the base, as in 32x32@0x10008000")
    return Screen(int(match[1]), int(match[2]), int(match[3], 16) if match[3] else USUAL_BASE)


def stated_screen(lines: Iterable[str], memory: MemoryMap) -> Screen | None:
    """Games commonly open with a comment that gives the tool's settings, under the tool's own names."""
    header = [line.partition("#")[2] for line, _ in zip(lines, range(_HEADER_LINES), strict=False)]
    comments = "\n".join(header).lower()
    sides = []
    for side in ("width", "height"):
        unit, display = (
            re.search(rf"{what} {side}[^0-9\n]{{0,30}}([1-9][0-9]{{0,3}})\b", comments)
            for what in ("unit", "display")
        )
        if not unit or not display:
            return None
        sides.append(int(display[1]) // int(unit[1]))
    base = re.search(r"base address[^0-9\n]{0,30}(0x[0-9a-f]{8}|\$gp)", comments)
    if not base:
        return None
    screen = Screen(sides[0], sides[1], memory.global_pointer if base[1] == "$gp" else int(base[1], 16))
    return None if screen.problem_in(memory) else screen
