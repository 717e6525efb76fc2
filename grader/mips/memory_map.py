"""Which addresses MARS lets a program use. Addresses here are unsigned."""

from grader.mips.machine import DATA_END, EXTERN_START, STACK_END, STACK_START, TEXT_END, TEXT_START

KERNEL_TEXT_START = 0x80000000
KERNEL_DATA_START = 0x90000000
EXCEPTION_HANDLER = 0x80000180
DEVICE_REGISTERS = range(0xFFFF0000, 0xFFFF0010)
JUST_BELOW_STACK = range(STACK_START - 3, STACK_START)

_TEXT = (range(TEXT_START, TEXT_END), range(KERNEL_TEXT_START, KERNEL_TEXT_START + 0x400000))
# An access is judged by its first byte, and the last bytes of two regions cannot be the first.
_DATA = (
    range(EXTERN_START, DATA_END),
    range(STACK_START, STACK_END - 3),
    range(KERNEL_DATA_START, KERNEL_DATA_START + 0x400000),
    range(DEVICE_REGISTERS.start, 0xFFFFFFFF),
)


def is_instruction_address(address: int) -> bool:
    """Whether it is aligned and in user or kernel text, even if no instruction is there."""
    return address % 4 == 0 and (address in _TEXT[0] or address in _TEXT[1])


def data_region_of(address: int) -> range | None:
    """The addresses at which a load or a store may start, around this one. None if it is not one of them."""
    for region in _DATA:
        if address in region:
            return region
    return None


def is_data_address(address: int) -> bool:
    """Whether a load or a store may start here. Alignment is checked elsewhere."""
    return data_region_of(address) is not None


def is_data_range(address: int, size: int) -> bool:
    """Whether all `size` bytes lie in one region of data."""
    return any(address in region and address + size <= (region.stop + 3) // 4 * 4 for region in _DATA)
