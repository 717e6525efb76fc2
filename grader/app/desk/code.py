"""Which of a student's code a criterion is about."""

from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.app.languages import reading_for
from grader.results.by_hand import Criterion
from grader.results.model import SubmissionResult
from grader.support.differences import difference
from grader.support.filenames import plain_name


class Span(NamedTuple):
    """A function, or a whole file if it has no `lines`."""

    file: str
    lines: range | None = None

    def text_in(self, sources: Mapping[str, str]) -> str:
        """Of the student's that it was found in."""
        text = sources[self.file]
        return "\n".join(text.split("\n")[self.lines.start - 1 : self.lines.stop - 1]) if self.lines else text


def names_for(criterion: Criterion) -> list[str]:
    """Without a `code` of its own: its id, and then each end of that, as `deal` is of `r6_deal`."""
    words = criterion.id.split("_")
    return list(criterion.code) or ["_".join(words[start:]) for start in range(len(words))]


def spans_for(criterion: Criterion, result: SubmissionResult, wanted: frozenset[str]) -> list[Span]:
    """Empty if the work has no such code. `wanted` has every criterion's names."""
    found = (list(_spans_named(name, result.sources, wanted)) for name in names_for(criterion))
    if criterion.code:
        return list(dict.fromkeys(span for spans in found for span in spans))
    return next(filter(None, found), [])


def _spans_named(name: str, sources: Mapping[str, str], wanted: frozenset[str]) -> Iterator[Span]:
    for file, text in sources.items():
        plain = plain_name(PurePosixPath(file))
        is_prose = not reading_for(file)
        if fnmatch(plain.name.casefold(), name.casefold()) or (is_prose and plain.stem.casefold() == name):
            yield Span(file)
        elif name in text and name in (functions := _functions(file, text, wanted)):
            yield Span(file, functions[name])


@lru_cache(maxsize=256)
def _functions(file: str, text: str, wanted: Collection[str]) -> dict[str, range]:
    reading = reading_for(file)
    return reading.functions(text, wanted) if reading else {}


def from_starter(starter: Mapping[str, str], result: SubmissionResult) -> list[str]:
    """A unified diff. A lone file is compared with the starter's, whatever it is called."""
    by_name = {PurePosixPath(name).name.casefold(): text for name, text in starter.items()}
    lines = []
    for file, text in result.sources.items():
        is_lone = len(starter) == 1 and file == result.file
        old = (
            next(iter(starter.values())) if is_lone else by_name.get(PurePosixPath(file).name.casefold(), "")
        )
        lines += difference(old, text, f"{file} (starter)", file)
    return lines
