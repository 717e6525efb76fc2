"""The exceptions with which an instruction ends a run."""

from grader.mips.job import Cause, Ending, Fault

# The MIPS cause codes, which an exception handler can read.
ADDRESS_LOAD = 4
ADDRESS_STORE = 5
SYSCALL = 8
BREAKPOINT = 9
OVERFLOW = 12
TRAP = 13
FLOATING_POINT = 15
# These two reach above the code, to the bits of pending interrupts.
KEYBOARD = 0x40
DISPLAY = 0x80


class Stop(Exception):
    """Why a run is over. It has a `fault` only if the ending is one."""

    def __init__(self, ending: Ending, fault: Fault | None = None) -> None:
        self.ending = ending
        self.fault = fault


class Trap(Stop):
    """A fault that goes to the program's exception handler, if it has one."""

    def __init__(self, cause: Cause, value: int = 0, code: int | None = None) -> None:
        super().__init__(Ending.FAULT, Fault(cause, value))
        self.code = code


class Crash(Stop):
    """Where MARS itself dies of a Java exception, which no handler can catch."""

    def __init__(self, service: int | None = None) -> None:
        fault = Fault(Cause.OTHER) if service is None else Fault(Cause.FAILED_SYSCALL, service)
        super().__init__(Ending.FAULT, fault)
