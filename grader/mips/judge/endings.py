"""Says in plain words why a run did not come back."""

from typing import NamedTuple

from grader.mips.job import Cause, Dump, Ending, Fault, Limits
from grader.mips.memory_map import MemoryMap
from grader.results.model import Kind
from grader.support.text import sentences
from grader.support.words import signed

_NEAR_NULL = 0x1000
_IF_ALIGNED = {Cause.UNALIGNED_LOAD: Cause.BAD_LOAD, Cause.UNALIGNED_STORE: Cause.BAD_STORE}
_ONLY_IN_MARS = (*range(30, 37), *range(40, 45), *range(50, 60))
_SYSCALL_ADVICE = {
    9: "sbrk was asked for a negative size, or the heap is full",
    13: "too many files are open",
    14: "the read has a bad length, or uses a file that failed to open",
    15: "the write has a bad length, or uses a file that failed to open",
    **dict.fromkeys((5, 6, 7, 8, 12), "there is no input of that kind to read"),
    50: "the dialog needs a line of input that says yes, no or cancel",
    **dict.fromkeys(range(51, 55), "the dialog needs a line of input, and there is none"),
}


class Explanation(NamedTuple):
    """Why a run did not come back."""

    kind: Kind
    fact: str
    advice: str = ""
    """It is general, so a known cause replaces it."""

    @property
    def message(self) -> str:
        """The fact, and then the advice."""
        return sentences(self.fact, self.advice)


def explain_ending(dump: Dump, limits: Limits, memory: MemoryMap) -> Explanation:
    """For any ending but a return."""
    if dump.fault:
        is_unknown = dump.fault.cause is Cause.UNKNOWN_SYSCALL
        advice = "Set $v0 just before the syscall" if is_unknown else ""
        if is_unknown and dump.fault.value in _ONLY_IN_MARS:
            advice = "That one is MARS's, and SPIM has only 1 to 17"
        return Explanation(Kind.CRASH, _what_faulted(dump.fault, memory), advice)
    return {
        Ending.EXITED: Explanation(
            Kind.NO_RETURN, "the function ended the whole program with an exit syscall", "Return with jr $ra"
        ),
        Ending.RAN_OFF_END: Explanation(
            Kind.NO_RETURN, "execution ran past the last instruction", "Return with jr $ra"
        ),
        Ending.STOPPED: Explanation(
            Kind.LIMIT,
            f"still running when the case stopped it in frame {dump.frames}, but it should have ended",
        ),
        Ending.STEP_LIMIT: Explanation(
            Kind.LIMIT,
            f"still running at the limit of {limits.instructions:,} instructions",
            "Look for an endless loop",
        ),
        Ending.OUTPUT_LIMIT: Explanation(
            Kind.LIMIT, f"wrote more than the limit of {limits.output_bytes:,} bytes"
        ),
        Ending.SYSCALL_LIMIT: Explanation(
            Kind.LIMIT, f"syscalls moved more than the limit of {limits.syscall_bytes:,} bytes"
        ),
        Ending.TIME_LIMIT: Explanation(
            Kind.LIMIT, "used more than the limit of processor time, in very large syscalls"
        ),
    }[dump.ending]


def _what_faulted(fault: Fault, memory: MemoryMap) -> str:
    if fault.cause in _IF_ALIGNED and not memory.is_data_address(fault.value):
        fault = Fault(_IF_ALIGNED[fault.cause], fault.value)  # that it is no address at all says more
    address, service = f"0x{fault.value:08x}", signed(fault.value)
    advice = _SYSCALL_ADVICE.get(service, "check its arguments")
    return {
        Cause.UNALIGNED_LOAD: f"tried to load from {address}, which is not aligned to the size of the load",
        Cause.UNALIGNED_STORE: f"tried to store to {address}, which is not aligned to the size of the store",
        Cause.BAD_LOAD: f"tried to load from {address}, {_why_bad(fault.value, memory)}",
        Cause.BAD_STORE: f"tried to store to {address}, {_why_bad(fault.value, memory)}",
        Cause.BAD_JUMP: f"jumped to {address}, which is not an instruction's address",
        Cause.OVERFLOW: "arithmetic overflow: the result does not fit in a signed word",
        Cause.BREAK: "reached a break, which is also how a division by zero or a mulo overflow ends",
        Cause.TRAP: "a trap instruction's condition was true",
        Cause.ODD_FLOAT_REGISTER: "a double needs an even-numbered float register",
        Cause.UNKNOWN_SYSCALL: f"there is no syscall {service}",
        Cause.FAILED_SYSCALL: f"syscall {service} failed: {advice}",
        Cause.INTERRUPT: "an interrupt came, but there is no handler. "
        f"Put one at `.ktext 0x{memory.exception_handler:08x}`, or leave interrupts off",
        Cause.NO_MAIN: "there is no label main in the .text segment, which is where SPIM starts",
        Cause.NO_LABEL: "reached an instruction that uses a label which is not defined",
        Cause.UNORDERED: "compared a float that is not a number (NaN)",
        Cause.OTHER: "MARS cannot carry out this instruction with these values",
    }[fault.cause]


def _why_bad(address: int, memory: MemoryMap) -> str:
    if address < _NEAR_NULL:
        return "which is a null pointer or a small number, not an address"
    if address in memory.text:
        return "which is in the text segment, where data cannot be (self-modifying code is off)"
    if memory.stack.start - _NEAR_NULL <= address < memory.stack.start:
        return "because the stack is full"
    if address in memory.data:
        return "which is beyond the static data, and all that sbrk has allocated"
    return "which is outside memory"
