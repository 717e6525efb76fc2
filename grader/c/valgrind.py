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


class Problem(NamedTuple):
    is_leak: bool
    is_about_freeing: bool
    """A leak, a wrong free, or a use of what was freed."""
    message: str
    at: Location | None
    """The innermost line that is the student's."""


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
    return next((_line(signal, locate) for signal in _elements(report, b"fatal_signal")), None)


def read_problems(report: bytes, locate: Locate) -> Iterator[Problem]:
    for error in _elements(report, b"error"):
        with suppress(ValueError):
            at = _line(error, locate)
            if error.findtext("kind", "").startswith("Leak_"):
                size, blocks = (
                    int(error.findtext(f"xwhat/leaked{unit}", "0")) for unit in ("bytes", "blocks")
                )
                amount = f"{count(size, 'byte')} in {count(blocks, 'block')}"
                if any("fopen" in (name.text or "") for name in error.iterfind("stack/frame/fn")):
                    yield Problem(True, True, "the file that is opened here is never closed with fclose", at)
                else:
                    yield Problem(True, True, f"memory that is allocated here is never freed ({amount})", at)
            else:
                what = error.findtext("what") or error.findtext("xwhat/text") or "an invalid access"
                what = "invalid free" if what.startswith("Invalid free") else what[0].lower() + what[1:]
                detail = re.sub(r"^Address 0x\w+", "the address", error.findtext("auxwhat", ""))
                for written, plain in _PLAIN_WORDS.items():
                    detail = detail.replace(written, plain)
                is_about_freeing = what == "invalid free" or "was freed" in detail
                yield Problem(False, is_about_freeing, ": ".join(filter(None, (what, detail))), at)
