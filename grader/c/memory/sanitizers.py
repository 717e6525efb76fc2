"""Runs a command under AddressSanitizer and the check of array bounds, and reads what they say."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from grader.c.memory.problems import Fault, Locate, Problem, Report, leak_of
from grader.c.runner.worker import Command, Outcome
from grader.support.location import Location
from grader.support.text import count

# Other undefined behaviour, such as an overflow in a hash, is no fault of memory.
FLAGS = ("-fsanitize=address,bounds", "-fno-sanitize-recover=all", "-w")
# Where addresses are very random, older sanitizers fail on a program that can be loaded anywhere.
LINK_FLAGS = (*FLAGS, "-no-pie")

_SLOWDOWN = 5
_REPEATS_OF_A_RECURSION = 10
_ROOM_FOR_A_REPORT = 1 << 20
_FOUND_ERRORS = 86
_OPTIONS = f"exitcode={_FOUND_ERRORS}:print_stacktrace=1:print_legend=0:color=never"
_ADDRESS_OPTIONS = (
    "allocator_may_return_null=1:detect_stack_use_after_return=1:detect_odr_violation=0:handle_abort=1"
)

_BOUNDS = re.compile(
    r"^(.+?):(\d+):(\d+): runtime error: index (-?\d+) out of bounds for type '.*?\[(\d+)\]", re.M
)
_ERROR = re.compile(r"==ERROR: (?:Address|Leak)Sanitizer: (attempting \S+|\S+)")
_FRAME = re.compile(r"^ +#\d+ 0x\w+ in (\S+) (\S+?):(\d+)", re.M)
_ACCESS = re.compile(r"^(READ|WRITE) of size", re.M)
_ON_STACK = re.compile(r"\[(\d+), (\d+)\) '(\w+)'.* <== Memory access")
_GLOBAL = re.compile(r"global variable '(\w+)'.* of size (\d+)")
_BLOCK = re.compile(r" (\d+)-byte region")
_LEAK = re.compile(r"leak of (\d+) byte\(s\) in (\d+) object")
_ARRAY = re.compile(r"\w+(?:\[[^\]]*\]|(?:\.|->)\w+)*$")
_OUTSIDE = (
    "stack-buffer-overflow",
    "stack-buffer-underflow",
    "dynamic-stack-buffer-overflow",
    "global-buffer-overflow",
)
_PLAIN_FAULTS = {
    "heap-use-after-free": (Fault.USE_AFTER_FREE, "this uses a block that was freed"),
    "attempting double-free": (Fault.INVALID_FREE, "invalid free: this block was freed already"),
    "attempting free": (
        Fault.INVALID_FREE,
        "invalid free: this address is not the start of a block from malloc",
    ),
    "stack-use-after-return": (Fault.OVERRUN, "this uses a local variable of a function that has returned"),
    "stack-use-after-scope": (Fault.OVERRUN, "this uses a local variable after the end of its block"),
}


def under_sanitizers(command: Command, finds_leaks: bool) -> Command:
    """For a command whose program was built with FLAGS. They reserve far more addresses than they use."""
    environment = {
        "ASAN_OPTIONS": f"{_OPTIONS}:{_ADDRESS_OPTIONS}:detect_leaks={int(finds_leaks)}",
        "UBSAN_OPTIONS": _OPTIONS,
    }
    return replace(
        command,
        seconds=command.seconds * _SLOWDOWN,
        memory=0,
        output_bytes=command.output_bytes + _ROOM_FOR_A_REPORT,
        collect=(),
        environment={**command.environment, **environment},
    )


def read_report(
    outcome: Outcome, own_status: int, locate: Locate, line_at: Callable[[Location], str]
) -> Report:
    """They stop at the first error. A program may hide their words, but not the status that they give."""
    said = (outcome.stderr or outcome.stdout).decode(errors="replace")  # a terminal shows both as one
    if outcome.ending != "exited" or outcome.code != _FOUND_ERRORS:
        has_ended = outcome.ending in ("exited", "waiting") and outcome.code == own_status
        return Report(has_started=True, is_finished=has_ended)
    if bounds := _BOUNDS.search(said):
        return Report([_out_of_bounds(bounds, locate, line_at)], has_started=True)
    if not (error := _ERROR.search(said)):
        is_own = own_status == _FOUND_ERRORS
        return Report(has_started=True, is_finished=is_own, is_silenced=not is_own)
    said = said[error.end() :]
    first_stack = said.lstrip().partition("\n\n")[0] if error[1] != "detected" else said
    frames = [
        (name, at) for name, file, line in _FRAME.findall(first_stack) if (at := locate(file, int(line)))
    ]
    at = frames[0][1] if frames else None
    if error[1] == "stack-overflow":
        return Report([_stack_full(frames)], has_started=True, fatal=at)
    if problem := _problem(error[1], said, at):
        return Report([problem], has_started=True, is_finished=problem.fault is Fault.LEAK)
    return Report(has_started=True, fatal=at)


def _out_of_bounds(match: re.Match[str], locate: Locate, line_at: Callable[[Location], str]) -> Problem:
    file, line, column, index, length = match.groups()
    at = locate(file, int(line))
    named = _ARRAY.search(line_at(at)[: int(column) - 1].rstrip()[-200:]) if at else None
    array = f"the array {named[0]}" if named else "this array"
    message = f"index {index} is outside {array}, whose indexes go from 0 to {int(length) - 1}"
    return Problem(Fault.OVERRUN, message, at)


def _problem(kind: str, said: str, at: Location | None) -> Problem | None:
    """None for a crash that it cannot explain."""
    verb = "writes" if (access := _ACCESS.search(said)) and access[1] == "WRITE" else "reads"
    if kind in _PLAIN_FAULTS:
        return Problem(*_PLAIN_FAULTS[kind], at)
    if kind in _OUTSIDE:
        return Problem(Fault.OVERRUN, f"this {verb} outside {_variable_in(said)}", at)
    if kind == "heap-buffer-overflow":
        size = f" of {count(int(block[1]), 'byte')}" if (block := _BLOCK.search(said)) else ""
        return Problem(Fault.INVALID_ACCESS, f"this {verb} outside a block{size} from malloc", at)
    if kind == "detected" and (leak := _LEAK.search(said)):
        return leak_of(int(leak[1]), int(leak[2]), at)
    return None


def _variable_in(said: str) -> str:
    if local := _ON_STACK.search(said):
        return f"the variable {local[3]}, which has {count(int(local[2]) - int(local[1]), 'byte')}"
    if outer := _GLOBAL.search(said):
        return f"the variable {outer[1]}, which has {count(int(outer[2]), 'byte')}"
    return "an array or a string"


def _stack_full(frames: list[tuple[str, Location]]) -> Problem:
    """A call that is on the stack many times over is the one that never stops."""
    if not frames:
        return Problem(Fault.STACK_FULL, "the stack is full", None)
    (name, at), times = Counter(frames).most_common(1)[0]
    if times < _REPEATS_OF_A_RECURSION:
        return Problem(
            Fault.STACK_FULL, "the stack is full. Is a local array too large? Use malloc for it", at
        )
    message = f"endless recursion: {name} calls on until the stack is full. Does it reach its base case?"
    return Problem(Fault.STACK_FULL, message, at)
