"""Gathers what the marking screen shows of one student and one criterion."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from grader.app.desk.code import from_starter
from grader.app.desk.marker import bank_of
from grader.app.desk.route import Stop
from grader.policy.marking.outcome import Placed, conflicts_of, for_other_work, placed_on
from grader.report.notes import needs_of
from grader.results.journal import Comment, Override, Slot, Topic
from grader.results.model import Finding, PartResult
from grader.web.listing import highlighted
from grader.web.visit import Visit

_MOST_FINDINGS_AT_A_LINE = 3


class Annotation(NamedTuple):
    """Something that the grader saw at a line."""

    kind: str
    message: str


class Screen:
    """The address may choose a `file` by its number, a `line`, or a difference to `show`."""

    def __init__(self, visit: Visit, stop: Stop) -> None:
        self._visit, self._desk, self._book = visit, visit.desk, visit.desk.book
        self.stop, self.work, self.result = stop, stop.work, stop.work.result
        self.criterion = self._desk.classroom.criteria[stop.criterion]
        self.mask = visit.mask(self.work)
        self.spans = self._desk.likeness.spans(*stop)
        self.files = list(self.result.sources)
        self.file = self._chosen_file()
        self.conflicts = conflicts_of(self._book, self.work.id)
        self.stale = for_other_work(self._book, self.work.id, self.work.tag)
        self.placed = placed_on(self._book, self.work.id)

    def _chosen_file(self) -> str | None:
        numbered = {str(number): file for number, file in enumerate(self.files, start=1)}
        if chosen := numbered.get(self._visit.query.get("file", "")):
            return chosen
        if self.result.build_errors and self.result.build_errors[0].file in self.files and not self.spans:
            return self.result.build_errors[0].file
        if self.spans:
            return self.spans[0].file
        if self.part and (seen := next(iter(self._seen_in(self.part)), None)):
            return seen[0] if seen[0] in self.files else self.result.file
        return self.result.file if self.result.file in self.files else next(iter(self.files), None)

    @cached_property
    def part(self) -> PartResult | None:
        """If the criterion is one."""
        return next((part for part in self.result.parts if part.id == self.criterion.id), None)

    @property
    def lines(self) -> list[Markup]:
        """Of the chosen file."""
        return highlighted(self.file, self.mask(self.result.sources[self.file])) if self.file else []

    @cached_property
    def focus(self) -> set[int]:
        """The lines in that file that the criterion is about."""
        return {line for span in self.spans if span.file == self.file for line in span.lines or ()}

    @property
    def cursor(self) -> int:
        """Where it starts."""
        asked, seen = self._visit.query.get("line", ""), self.annotations.get(self.file or "", {})
        return int(asked) if asked.isdecimal() and len(asked) < 9 else min(self.focus or seen, default=1)

    def _seen_in(self, part: PartResult) -> Iterator[tuple[str, int, Annotation]]:
        for suspect in part.suspects:
            yield suspect.file, suspect.line, Annotation("suspect", f"{part.id}: {suspect.why}")
        firsts = (case.findings[0] for case in part.failures)
        yield from _at_lines([*part.findings, *firsts], f"{part.id}: ")

    @cached_property
    def annotations(self) -> dict[str, dict[int, list[Annotation]]]:
        """By file and line."""
        found: dict[str, dict[int, list[Annotation]]] = defaultdict(lambda: defaultdict(list))
        parts = sorted(self.result.parts, key=lambda part: part is not self.part)
        seen = [*_at_lines(self.result.findings), *(one for part in parts for one in self._seen_in(part))]
        for file, line, annotation in dict.fromkeys(seen):
            if len(found[file][line]) < _MOST_FINDINGS_AT_A_LINE:
                found[file][line].append(annotation)
        return found

    @cached_property
    def comments(self) -> dict[str, dict[int, list[Placed]]]:
        """By file, and by the last line that each is on."""
        found: dict[str, dict[int, list[Placed]]] = defaultdict(lambda: defaultdict(list))
        for placed in self.placed:
            if placed.slot not in self.stale:
                found[placed.placement.file][placed.placement.last].append(placed)
        return found

    @property
    def comment_points(self) -> float:
        """Each comment counts once."""
        return sum(points for _, points in {(one.comment.text, one.comment.points) for one in self.placed})

    @property
    def bank(self) -> list[tuple[str, Comment]]:
        """This criterion's comments come first, and each keeps its place, so that its key can be learnt."""
        return sorted(bank_of(self._desk).items(), key=lambda item: item[1].criterion != self.criterion.id)

    @property
    def difference_names(self) -> list[str]:
        """Of those that can be shown."""
        names = [f"attempt {attempt.number}" for attempt in reversed(self.result.earlier)]
        if self.result.replacement and self.result.replacement.difference:
            names.append("the latest attempt")
        return [*names, "the starter"] if self._desk.classroom.results.starter and self.files else names

    @property
    def difference(self) -> list[str] | None:
        """None unless the address asks for one."""
        name, result = self._visit.query.get("show"), self.result
        if name not in self.difference_names:
            return None
        stored = {f"attempt {attempt.number}": attempt.difference for attempt in result.earlier}
        if result.replacement:
            stored["the latest attempt"] = result.replacement.difference
        lines = stored[name] if name in stored else from_starter(self._desk.classroom.results.starter, result)
        return list(map(self.mask, lines))

    def mark(self, criterion: str) -> str | None:
        """As it was written."""
        return self._book.value(Slot(Topic.MARK, self.work.id, criterion), str)

    @property
    def remark(self) -> str:
        """For this criterion."""
        return "\n".join(self._book.values(Slot(Topic.REMARK, self.work.id, self.criterion.id), str))

    @property
    def overrides(self) -> dict[str, Override]:
        """By part. The total's has no name."""
        slots = self._book.slots(Topic.OVERRIDE, self.work.id)
        return {slot.name: override for slot in slots if (override := self._book.value(slot, Override))}

    @property
    def paths(self) -> list[str]:
        """Where its files are in the download."""
        files = self._desk.classroom.results.files
        return [self.mask(one.path) for one in files if one.submission == self.work.id and not one.is_clutter]

    @property
    def exceptions(self) -> list[str]:
        """What the last report said needs a person."""
        routine = self._desk.classroom.overview.waits
        notes = (need.note for member in self.work.members for need in needs_of(member))
        return [self.mask(note) for note in dict.fromkeys(notes) if note not in routine]

    @property
    def automatic_score(self) -> float:
        """What the cases earned, before any marker."""
        return sum(part.automatic_score for part in self.result.parts)


def _at_lines(findings: Iterable[Finding], prefix: str = "") -> Iterator[tuple[str, int, Annotation]]:
    for found in findings:
        if found.file and found.line:
            yield found.file, found.line, Annotation(found.kind.value, prefix + found.message)
