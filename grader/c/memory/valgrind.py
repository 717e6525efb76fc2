"""Runs a command under valgrind, and reads its XML."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from xml.etree import ElementTree

from grader.c.memory.problems import Fault, Locate, Problem, Report, leak_of
from grader.c.runner.worker import TOOL_DESCRIPTOR, Command, Outcome
from grader.support.location import Location

_SLOWDOWN = 10
_MEMORY = 512 << 20
_FOUND_ERRORS = 87
_WORDS = (
    *("valgrind", "--xml=yes", f"--xml-fd={TOOL_DESCRIPTOR}", "--log-file=/dev/null", "--vgdb=no"),
    *("--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all"),
    *("--child-silent-after-fork=yes", "--read-inline-info=no", f"--error-exitcode={_FOUND_ERRORS}"),
)
_PLAIN_WORDS = {
    "not stack'd, malloc'd or (recently) free'd": "in no variable or block",
    " alloc'd": " from malloc",
    " free'd": " that was freed",
}
_FREED_BLOCK = re.compile(r"(?<!\(recently\)) free'd")
"""Valgrind has no kind for a use of freed memory. Only its account of the address tells."""
# InvalidJump is not among them: a wild jump is the crash itself, and not what led to it.
_FAULTS = {
    **dict.fromkeys(
        ("InvalidRead", "InvalidWrite", "InvalidAlignment", "InvalidSizeAndAlignment"), Fault.INVALID_ACCESS
    ),
    **dict.fromkeys(("UninitCondition", "UninitValue"), Fault.NEVER_SET),
    "InvalidFree": Fault.INVALID_FREE,
}


def under_valgrind(command: Command, tracks_origins: bool) -> Command:
    """Tracking where an unset value came from makes it twice as slow."""
    words = [*_WORDS, f"--track-origins={'yes' if tracks_origins else 'no'}", *command.words]
    return replace(
        command, words=words, seconds=command.seconds * _SLOWDOWN, memory=_MEMORY, collect=(), has_tool=True
    )


def read_report(outcome: Outcome, own_status: int, locate: Locate) -> Report:
    """A program can add to the report, or cut it short. The status still tells that there were errors."""
    problems = []
    for error in _elements(outcome.tool, b"error"):
        with suppress(ValueError):  # it is garbled
            problems.append(_problem(error, locate))
    is_cut = outcome.code == _FOUND_ERRORS != own_status and not problems
    has_ended = b"</valgrindoutput>" in outcome.tool and outcome.ending == "exited" and not is_cut
    return Report(
        problems,
        has_started=b"<state>RUNNING" in outcome.tool,
        is_finished=has_ended or outcome.ending == "waiting",
        fatal=next((_line(signal, locate) for signal in _elements(outcome.tool, b"fatal_signal")), None),
    )


def _elements(report: bytes, tag: bytes) -> Iterator[ElementTree.Element]:
    """One at a time, since a program that is killed leaves the report unfinished."""
    for piece in report.split(b"<%s>" % tag)[1:]:
        with suppress(ElementTree.ParseError):
            yield ElementTree.fromstring(
                f"<x>{piece.partition(b'</%s>' % tag)[0].decode(errors='replace')}</x>"
            )


def _line(element: ElementTree.Element, locate: Locate, stack: int = 1) -> Location | None:
    frames = (
        (frame.findtext("file", ""), frame.findtext("line", ""))
        for frame in element.iterfind(f"stack[{stack}]/frame")
    )
    return next(filter(None, (locate(file, int(line)) for file, line in frames if line.isdecimal())), None)


def _problem(error: ElementTree.Element, locate: Locate) -> Problem:
    kind, at, about = error.findtext("kind", ""), _line(error, locate), error.findtext("auxwhat", "")
    if kind.startswith("Leak_"):
        return _leak(error, at)
    fault = _FAULTS.get(kind, Fault.OTHER)
    if fault is Fault.NEVER_SET:
        source = "memory from malloc" if "heap" in about else "a variable" if "stack" in about else "a value"
        message = f"this uses {source} that was never set (it is uninitialised)"
        return Problem(fault, message, at, _line(error, locate, stack=2), is_on_heap="heap" in about)
    action = "invalid free" if fault is Fault.INVALID_FREE else _action(error)
    if fault is not Fault.INVALID_FREE and _FREED_BLOCK.search(about):
        fault = Fault.USE_AFTER_FREE
    return Problem(fault, f"{action}: {_in_plain_words(about)}" if about else action, at)


def _leak(error: ElementTree.Element, at: Location | None) -> Problem:
    size = int(error.findtext("xwhat/leakedbytes", "0"))
    blocks = int(error.findtext("xwhat/leakedblocks", "0"))
    leak = leak_of(size, blocks, at, error.findtext("kind") in ("Leak_StillReachable", "Leak_PossiblyLost"))
    if any("fopen" in (name.text or "") for name in error.iterfind("stack/frame/fn")):
        return leak._replace(message="the file that is opened here is never closed with fclose")
    return leak


def _action(error: ElementTree.Element) -> str:
    what = error.findtext("what") or error.findtext("xwhat/text") or "an invalid access"
    return what[0].lower() + what[1:]


def _in_plain_words(address: str) -> str:
    address = re.sub(r"^Address 0x\w+", "the address", address)
    for written, plain in _PLAIN_WORDS.items():
        address = address.replace(written, plain)
    return address
