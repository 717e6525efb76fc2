"""Reads valgrind's XML."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from grader.support.location import Location
from grader.support.text import count

REPORT = "grader-valgrind.xml"
COMMAND = (
    *("valgrind", "--xml=yes", f"--xml-file={REPORT}", "--log-file=/dev/null", "--vgdb=no"),
    *("--leak-check=full", "--show-leak-kinds=all", "--child-silent-after-fork=yes", "--read-inline-info=no"),
)

_PLAIN_WORDS = {
    "not stack'd, malloc'd or (recently) free'd": "in no variable or block",
    " alloc'd": " from malloc",
    " free'd": " that was freed",
}
_FREED_BLOCK = re.compile(r"(?<!\(recently\)) free'd")
"""Valgrind has no kind for a use of freed memory. Only its account of the address tells."""
_INVALID_OPERATIONS = (
    "InvalidRead",
    "InvalidWrite",
    "InvalidFree",
    "InvalidAlignment",
    "InvalidSizeAndAlignment",
)
"""InvalidJump is not among them: a wild jump is the crash itself, and not what led to it."""


class Problem(NamedTuple):
    """One error in valgrind's report."""

    kind: str
    """Valgrind's own, such as InvalidRead or Leak_DefinitelyLost."""
    message: str
    at: Location | None
    """The innermost line that is the student's."""
    touches_freed_block: bool = False

    @property
    def is_leak(self) -> bool:
        """A block that is still reachable at the end counts too."""
        return self.kind.startswith("Leak_")

    @property
    def is_invalid_free(self) -> bool:
        """A free or realloc of what is not a live block."""
        return self.kind == "InvalidFree"

    @property
    def is_invalid_operation(self) -> bool:
        """It explains a crash better than, say, the use of a value that was never set."""
        return self.kind in _INVALID_OPERATIONS

    @property
    def is_about_freeing(self) -> bool:
        """A leak, a wrong free, or a use of what was freed."""
        return self.is_leak or self.is_invalid_free or self.touches_freed_block


Locate = Callable[[str, int], Location | None]


def _elements(report: bytes, tag: bytes) -> Iterator[ElementTree.Element]:
    """One at a time, since a program that is killed leaves the file unfinished."""
    for piece in report.split(b"<%s>" % tag)[1:]:
        with suppress(ElementTree.ParseError):
            yield ElementTree.fromstring(
                f"<x>{piece.partition(b'</%s>' % tag)[0].decode(errors='replace')}</x>"
            )


def _line(element: ElementTree.Element, locate: Locate) -> Location | None:
    frames = (
        (frame.findtext("file", ""), frame.findtext("line", ""))
        for frame in element.iterfind("stack[1]/frame")
    )
    return next(filter(None, (locate(file, int(line)) for file, line in frames if line.isdecimal())), None)


def fatal_line(report: bytes, locate: Locate) -> Location | None:
    """The student's line at which a signal ended the run. None if none did, or no line is theirs."""
    return next((_line(signal, locate) for signal in _elements(report, b"fatal_signal")), None)


def read_problems(report: bytes, locate: Locate) -> Iterator[Problem]:
    """In the report's order. An error that is cut short or garbled is passed over."""
    for error in _elements(report, b"error"):
        with suppress(ValueError):
            yield _problem(error, locate)


def _problem(error: ElementTree.Element, locate: Locate) -> Problem:
    problem = Problem(error.findtext("kind", ""), "", _line(error, locate))
    if problem.is_leak:
        return problem._replace(message=_leak_message(error))
    address = error.findtext("auxwhat", "")
    action = "invalid free" if problem.is_invalid_free else _action(error)
    return problem._replace(
        message=f"{action}: {_in_plain_words(address)}" if address else action,
        touches_freed_block=bool(_FREED_BLOCK.search(address)),
    )


def _leak_message(error: ElementTree.Element) -> str:
    size = int(error.findtext("xwhat/leakedbytes", "0"))
    blocks = int(error.findtext("xwhat/leakedblocks", "0"))
    if any("fopen" in (name.text or "") for name in error.iterfind("stack/frame/fn")):
        return "the file that is opened here is never closed with fclose"
    return f"memory that is allocated here is never freed ({count(size, 'byte')} in {count(blocks, 'block')})"


def _action(error: ElementTree.Element) -> str:
    what = error.findtext("what") or error.findtext("xwhat/text") or "an invalid access"
    return what[0].lower() + what[1:]


def _in_plain_words(address: str) -> str:
    address = re.sub(r"^Address 0x\w+", "the address", address)
    for written, plain in _PLAIN_WORDS.items():
        address = address.replace(written, plain)
    return address


def is_finished(report: bytes) -> bool:
    """False if valgrind is absent or was killed, so that a lack of errors proves nothing."""
    return b"</valgrindoutput>" in report
