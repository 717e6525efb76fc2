"""Where things lie in memory, and which addresses a program may use. Addresses here are unsigned."""

from dataclasses import dataclass, replace
from functools import cached_property


@dataclass(frozen=True)
class MemoryMap:
    """An access is judged by its first byte, so a region may end a few bytes short of a word."""

    text: range
    data: range
    """The static data and the heap."""
    stack: range
    kernel_text: range
    kernel_data: range
    devices: range
    """It starts with the keyboard's and the display's four words."""
    extern_start: int
    global_pointer: int
    static_start: int
    heap_start: int
    stack_pointer: int

    @property
    def is_compact(self) -> bool:
        """Then every address fits in an instruction, and the heap and the stack share their room."""
        return self.stack.start in self.data

    @property
    def exception_handler(self) -> int:
        """Where a fault or an interrupt goes, if there is code there."""
        return self.kernel_text.start + 0x180

    @property
    def likely_stack(self) -> range:
        """For advice. In a compact memory, the upper half of what the stack shares with the heap."""
        return self.stack[len(self.stack) // 2 :] if self.is_compact else self.stack

    @cached_property
    def _regions(self) -> tuple[range, ...]:
        return self.data, range(self.stack.start, self.stack.stop - 3), self.kernel_data, self.devices

    def is_instruction_address(self, address: int) -> bool:
        """Whether it is aligned and in user or kernel text, even if no instruction is there."""
        return address % 4 == 0 and (address in self.text or address in self.kernel_text)

    def region_of(self, address: int) -> range | None:
        """The addresses at which a load or a store may start, around this one. None if it is not one."""
        for region in self._regions:
            if address in region:
                return region
        return None

    def is_data_address(self, address: int) -> bool:
        """Whether a load or a store may start here. Alignment is checked elsewhere."""
        return self.region_of(address) is not None

    def is_data_range(self, address: int, size: int) -> bool:
        """Whether all `size` bytes lie in one region of data."""
        region = self.region_of(address)
        return region is not None and address + size <= (region.stop + 3) // 4 * 4


DEFAULT = MemoryMap(
    text=range(0x00400000, 0x00800000),
    data=range(0x10000000, 0x10400000),
    stack=range(0x7FC00000, 0x80000000),
    kernel_text=range(0x80000000, 0x80400000),
    kernel_data=range(0x90000000, 0x90400000),
    devices=range(0xFFFF0000, 0xFFFFFFFF),
    extern_start=0x10000000,
    global_pointer=0x10008000,
    static_start=0x10010000,
    heap_start=0x10040000,
    stack_pointer=0x7FFFEFFC,
)
SPIM = replace(DEFAULT, stack=range(0x7FFC0000, 0x80000000), heap_start=0x10020000)
DATA_AT_ZERO = MemoryMap(
    text=range(0x3000, 0x3FFC),
    data=range(0x0000, 0x2FFF),
    stack=range(0x2000, 0x3000),
    kernel_text=range(0x4000, 0x4FFC),
    kernel_data=range(0x5000, 0x7EFF),
    devices=range(0x7F00, 0x7FFF),
    extern_start=0x1000,
    global_pointer=0x1800,
    static_start=0x0000,
    heap_start=0x2000,
    stack_pointer=0x2FFC,
)
TEXT_AT_ZERO = replace(
    DATA_AT_ZERO,
    text=range(0x0000, 0x0FFC),
    data=range(0x1000, 0x3FFF),
    stack=range(0x3000, 0x4000),
    static_start=0x2000,
    heap_start=0x3000,
    stack_pointer=0x3FFC,
)
