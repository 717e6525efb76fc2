"""The lines of source around a finding."""

from functools import lru_cache
from typing import NamedTuple

from grader.results.by_hand import LineComment
from grader.results.model import Finding, SubmissionResult, Suspect
from grader.support.text import printable, shorten

_LINES_AROUND = 2
_MOST_LINES = 16
_MOST_CHARACTERS = 200


class SourceLine(NamedTuple):
    """One line of an excerpt, shortened and safe to print. Numbers start at 1."""

    number: int
    text: str
    is_at_fault: bool


@lru_cache(maxsize=8)
def _lines(text: str) -> list[str]:
    return text.split("\n")


def excerpt(submission: SubmissionResult, finding: Finding | Suspect) -> list[SourceLine]:
    """Its span, or else a few lines on each side, without blank ones. Empty if it has no line to show."""
    if not finding.line or finding.file not in submission.sources:
        return []
    lines = _lines(submission.sources[finding.file])
    span = finding.span if isinstance(finding, Finding) else None
    first, last = span or (finding.line - _LINES_AROUND, finding.line + _LINES_AROUND)
    first = max(1, first, finding.line - _MOST_LINES + 1)
    shown = range(first, min(last, first + _MOST_LINES - 1) + 1)
    return _shown(lines, shown, range(finding.line, finding.line + 1))


def commented_lines(submission: SubmissionResult, comment: LineComment) -> list[SourceLine]:
    """All that a comment is on, and the line before."""
    own = range(comment.first, comment.last + 1)
    return _shown(
        _lines(submission.sources.get(comment.file, "")), range(max(1, own.start - 1), own.stop), own
    )


def _shown(lines: list[str], numbers: range, at_fault: range) -> list[SourceLine]:
    return [
        SourceLine(
            number, printable(shorten(text, _MOST_CHARACTERS).expandtabs(4).rstrip()), number in at_fault
        )
        for number, text in enumerate(lines[numbers.start - 1 : numbers.stop - 1], start=numbers.start)
        if text.strip()
    ]


def numbered(text: str) -> str:
    """A whole file, safe to print, with its number before each line."""
    lines = printable(text).expandtabs(4).removesuffix("\n").split("\n")
    return "\n".join(f"{number:5} | {line}" for number, line in enumerate(lines, start=1))
