"""Where everything lies in the core's own memory. core.wat uses these names too.

Most of it is never touched, and so takes no real memory.
"""

from enum import IntEnum

from grader.mips import machine
from grader.mips.memory_map import DEFAULT

TEXT_WORDS = DEFAULT.text.stop // 4
"""From address 0, which takes in all the text of a compact memory."""
KERNEL_TEXT_START, KERNEL_TEXT_WORDS = DEFAULT.kernel_text.start, len(DEFAULT.kernel_text) // 4
FIRST_KERNEL_INDEX = TEXT_WORDS + 1
"""Each of the two ends in an empty slot, which stops a run that gets there."""
MOST_FRAMES = 3 * 1024 + 16
"""Enough for every page of the data, the stack, the kernel's data and the devices."""
MOST_STEPS_RECORDED = 1 << 16
"""At a time."""


class Reason(IntEnum):
    """Why the core has stopped. For all but a pause, the instruction at HERE has not run."""

    PAUSE = 0
    LOAD = 1
    STORE = 2
    SYSCALL = 3
    OVERFLOW = 4
    TRAP = 5
    BREAK = 6
    ODD_PAIR = 7
    NO_LABEL = 8
    UNORDERED = 9


# The state: a word each.
ZERO, RA, HI, LO = (4 * register for register in (0, machine.RA, machine.HI, machine.LO))
V0, A0, A1, A2 = (4 * register for register in (machine.V0, machine.A0, machine.A0 + 1, machine.A0 + 2))
FLOATS = 4 * machine.REGISTER_COUNT
FLAGS, FLAG_COUNT = FLOATS + 4 * 32, 8
_WORDS = FLAGS + 4 * FLAG_COUNT
BAD_ADDRESS, STATUS, CAUSE, EXCEPTION_ADDRESS = range(_WORDS, _WORDS + 16, 4)
NOWHERE = _WORDS + 16
"""Takes what is written to $zero, or to a register that does not exist."""
HERE, LAST, LEFT, RESUME_AT, REASON = range(_WORDS + 20, _WORDS + 40, 4)
IS_SET = 1
"""Is added to an instruction's address wherever 0 stands for none, since code may lie at address 0."""
ADDRESS, PLACE, SIZE = range(_WORDS + 40, _WORDS + 52, 4)
"""Those of the latest load or store. After a syscall, ADDRESS is its service."""
STORES_END, RECORD_END = _WORDS + 52, _WORDS + 56
"""While RECORD_END is 0, nothing is recorded."""
OFFERED_HEAP, OFFERED_HEAP_END = _WORDS + 60, _WORDS + 64
# offers.py writes these six at once, in this order.
OFFERED_FILE, OFFERED_SIZE, BYTES_OFFERED, BYTES_TAKEN = range(_WORDS + 68, _WORDS + 84, 4)
GIVES_NOTHING, RESULT_FOR_NOTHING = _WORDS + 84, _WORDS + 88
DELAY, DELAYED_TARGET = _WORDS + 92, _WORDS + 96
"""How many more instructions must end before a delayed branch is taken, and where it goes."""
OFFERED_BYTES, MOST_BYTES_OFFERED = _WORDS + 100, 1024
STATE_END = OFFERED_BYTES + MOST_BYTES_OFFERED

SBRK, READ = 9, 14
"""The services that are offered."""

# A slot holds one instruction. An operand is the place of a register, and there is one number at most.
SLOT_BYTES = 16
OPERATION, FIRST_OPERAND, NUMBER, TIMES_RUN = 0, 2, 8, 12

# A page's entry has a window of addresses that may be used, and how far from there its frame lies.
PAGE_ENTRY_BYTES = 16
WINDOW_START, WINDOW_BYTES, DISTANCE = 0, 4, 8

STEP_BYTES = 16
_FRAME_BYTES = MOST_FRAMES * machine.PAGE_BYTES

FRAMES = machine.PAGE_BYTES
"""The pages that the run has touched, in that order."""
TO_SHADOW = _FRAME_BYTES + FRAMES
"""This far beyond each word is the address of the last instruction to store there, with IS_SET, or 0."""
STORES = FRAMES + TO_SHADOW + _FRAME_BYTES
"""The address and the place of each word that was stored to."""
RECORD = STORES + 2 * _FRAME_BYTES
PAGE_TABLE = RECORD + MOST_STEPS_RECORDED * STEP_BYTES
SLOTS = PAGE_TABLE + (1 << 32) // machine.PAGE_BYTES * PAGE_ENTRY_BYTES
END = SLOTS + (FIRST_KERNEL_INDEX + KERNEL_TEXT_WORDS + 1) * SLOT_BYTES


def slot_for(address: int) -> int:
    """The place of the slot for an address in either text."""
    if address < KERNEL_TEXT_START:
        return SLOTS + address // 4 * SLOT_BYTES
    return SLOTS + ((address - KERNEL_TEXT_START) // 4 + FIRST_KERNEL_INDEX) * SLOT_BYTES
