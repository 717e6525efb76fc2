"""A check in one screen: the scores, the costliest cause of failure, and what to do next."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from grader.report.causes import Cause, causes_of
from grader.report.comparison import where
from grader.report.feedback import open_doubts, print_feedback, unmet_requirements
from grader.report.score_table import print_scores, print_total
from grader.results.model import UNBUILT, Finding, Kind, PartResult, Results, Suspect
from grader.support.text import count, points, printable

_PARTS_LISTED, _CAUSES_LISTED = 4, 3

# What gives way first when there is no room.
_ALWAYS, _EVIDENCE, _OTHER_CAUSES, _DETAIL, _SPACE = range(5)


class _Block(NamedTuple):
    lines: Sequence[Text]
    rank: int = _ALWAYS


def print_first_screen(console: Console, results: Results, rows: int) -> None:
    """The full account, if that fits in so many rows. `results` hold one submission, which has a score."""
    screen = _Screen(console, results)
    lines = [*screen.printed(lambda into: print_feedback(into, results)), *screen.next_step(is_whole=True)]
    if len(lines) > rows:
        lines = _fitted(list(screen.blocks()), rows)
    for line in lines:
        console.print(line, soft_wrap=True)


def _fitted(blocks: Sequence[_Block], rows: int) -> list[Text]:
    kept: set[int] = set()
    for index in sorted(range(len(blocks)), key=lambda index: blocks[index].rank):
        if blocks[index].rank == _ALWAYS or len(blocks[index].lines) <= rows:
            kept.add(index)
            rows -= len(blocks[index].lines)
    return [line for index in sorted(kept) for line in blocks[index].lines]


class _Screen:
    def __init__(self, console: Console, results: Results) -> None:
        self._console, self._results = console, results
        (self._submission,) = results.submissions
        self._causes = causes_of(self._submission)
        self._unmet = unmet_requirements(self._submission)

    def printed(self, show: Callable[[Console], None]) -> list[Text]:
        with self._console.capture() as capture:
            show(self._console)
        return [Text.from_ansi(line) for line in capture.get().splitlines()]

    def _wrapped(self, text: Text | str, most_rows: int, indent: int = 0) -> list[Text]:
        width = self._console.width - indent
        lines = list((Text(text) if isinstance(text, str) else text).wrap(self._console, width))
        if len(lines) > most_rows:
            lines[most_rows - 1].truncate(width - 3)
            lines[most_rows - 1].rstrip()
            lines[most_rows - 1].append("...")
        for line in lines:
            line.rstrip()
        return [Text(" " * indent) + line for line in lines[:most_rows]]

    def _row(self, text: Text) -> Text:
        text.truncate(self._console.width, overflow="crop")
        return text

    def _code(self, label: str, place: str, source: str | None) -> Text:
        return self._row(
            Text.assemble((label, "yellow"), (f"{place}: ", "dim"), " ".join((source or "").split()))
        )

    def blocks(self) -> Iterator[_Block]:
        yield from self._scores()
        yield _Block([Text()], _DETAIL)
        if errors := self._submission.build_errors:
            yield _Block([Text(f"It {UNBUILT[errors[0].kind]}, so it could not be run.", "bold")])
        if self._causes:
            yield from self._cause(self._causes[0])
        for number, finding in enumerate([*errors, *self._unmet][:_CAUSES_LISTED]):
            is_main = not number and not self._causes
            yield _Block(self._finding(finding, 4 if is_main else 2), _ALWAYS if is_main else _OTHER_CAUSES)
        yield from self._the_rest()
        yield _Block([Text()], _SPACE)
        total = self.printed(lambda into: print_total(into, self._results))
        yield from (_Block(total[:1]), _Block(total[1:], _OTHER_CAUSES))
        yield _Block(self.next_step(is_whole=False))

    def _scores(self) -> Iterator[_Block]:
        """Only the parts that have lost the most get a row, unless all fit."""
        submission = self._submission
        parts = listed = submission.parts
        has_more_to_say = self._causes or self._unmet or submission.build_errors
        if len(parts) > (_PARTS_LISTED + 2 if has_more_to_say else 3 * _PARTS_LISTED):
            lost = [part for part in parts if not _is_full(part) and not part.is_blank]
            most = sorted(lost, key=lambda part: part.score - part.max_score)[:_PARTS_LISTED]
            listed = tuple(part for part in parts if part in most and not submission.build_errors)
        if listed or submission.deductions:
            table = self.printed(lambda into: print_scores(into, submission, listed, is_brief=True))
            yield _Block([self._row(row) for row in table])
        others = [part for part in parts if part not in listed and not submission.build_errors]
        losing = [part for part in others if not _is_full(part) and not part.is_blank]
        groups = {
            "Also losing points": [
                f"{part.id} {points(part.score)}/{points(part.max_score)}" for part in losing
            ],
            "Not begun": [part.id for part in others if part.is_blank],
            "Full marks": [part.id for part in others if _is_full(part)],
        }
        for title, names in groups.items():
            if names:
                lines = self._wrapped(f"{title}: {', '.join(names)}", most_rows=2)
                yield _Block(lines, _OTHER_CAUSES if title == "Full marks" else _EVIDENCE)

    def _cause(self, cause: Cause) -> Iterator[_Block]:
        part, case, finding = cause.example
        yield _Block([self._row(Text(f"Fix this first: {part.id} ({_extent(cause)})", "bold"))])
        verdict = Text.assemble(
            ("RIGHT RESULT, BUT " if case.passed else "FAILED ", "red"), (case.id, "bold")
        )
        yield _Block([self._row(verdict)])
        if call := self._results.cases[case.id].call:
            yield _Block([self._row(Text(printable(call)))], _DETAIL)
        yield _Block(self._message(finding, most_rows=3))
        yield _Block(self._place(finding), _DETAIL if cause.suspects else _ALWAYS)
        for note in finding.notes[:2]:
            said = f"line {note.line}: {note.message}" if note.line else note.message
            yield _Block(self._wrapped(said, most_rows=2, indent=2), _DETAIL)
        for number, suspect in enumerate(cause.suspects):
            line = self._code(
                "or else: " if number else "suspect: ", f"{suspect.file}:{suspect.line}", suspect.source
            )
            yield _Block([line], _OTHER_CAUSES if number else _ALWAYS)
            if not number and suspect.why != f"in {case.id}: {finding.message}":
                yield _Block(self._wrapped(suspect.why, most_rows=3, indent=2), _EVIDENCE)
        for hint in [found for found in case.findings if found.kind is Kind.HINT][:1]:
            yield _Block(self._finding(hint, most_rows=3), _DETAIL if cause.example.mended_by else _EVIDENCE)

    def _message(self, finding: Finding, most_rows: int) -> list[Text]:
        label = (f"{finding.kind.value}: ", "cyan" if finding.kind is Kind.HINT else "red")
        return self._wrapped(Text.assemble(label, finding.message), most_rows)

    def _place(self, finding: Finding) -> list[Text]:
        return [self._code("  ", where(finding), finding.source)] if finding.line else []

    def _finding(self, finding: Finding, most_rows: int) -> list[Text]:
        return self._message(finding, most_rows) + self._place(finding)

    def _the_rest(self) -> Iterator[_Block]:
        for number, cause in enumerate(self._causes[1 : 1 + _CAUSES_LISTED]):
            part, _, finding = cause.example
            place: Suspect | Finding = cause.suspects[0] if cause.suspects else finding
            at = f", line {place.line}" if place.line else ""
            row = Text.assemble(("Then: ", "bold"), f"{part.id}{at} ({_extent(cause)}): {finding.message}")
            yield _Block(self._wrapped(row, most_rows=1), _DETAIL if number else _OTHER_CAUSES)
        if doubts := open_doubts(self._submission):
            yield _Block(
                self._wrapped(f"A marker will decide: {doubts[0].message}", most_rows=2), _OTHER_CAUSES
            )
        hints = [found for found in self._submission.findings if found.kind is Kind.HINT]
        if hints and not self._causes:
            yield _Block(self._finding(hints[0], most_rows=3), _DETAIL)

    def next_step(self, is_whole: bool) -> list[Text]:
        """Nothing, for full marks. If the screen `is_whole`, it has left nothing out."""
        step, option = self._next_step()
        if not is_whole:
            step = f"{step} {option}" if step else "To see every hint, add --all."
        return self._wrapped(Text.assemble(("Next: ", "bold"), step), most_rows=2) if step else []

    def _line_of(self, place: Suspect | Finding) -> str:
        is_plain = list(self._submission.sources) == [place.file]
        return f"line {place.line}" if is_plain else f"line {place.line} of {place.file}"

    def _next_step(self) -> tuple[str, str]:
        """What to do, and how to see more."""
        submission, everything = self._submission, "For everything, add --all."
        if self._causes and self._causes[0].example.case.has_details and not submission.build_errors:
            _, case, finding = self._causes[0].example
            place: Suspect | Finding = next(iter(self._causes[0].suspects), finding)
            step = f"look at {self._line_of(place)}." if place.line else f"work through {case.id} by hand."
            return step, f"For more, add --all or --case {case.id}"
        if first := next(iter([*submission.build_errors, *self._unmet]), None):
            return (
                f"mend {self._line_of(first)}." if first.line else "mend that, and check again.",
                everything,
            )
        if blank := next((part for part in submission.parts if part.is_blank), None):
            return f"begin {blank.id}.", ""
        if self._causes:
            return "only hidden cases fail, so look for inputs that the public ones leave out.", everything
        return "", ""


def _is_full(part: PartResult) -> bool:
    return part.score == part.max_score and not part.open_cases


def _extent(cause: Cause) -> str:
    cases = len({sighting.case.id for sighting in cause.sightings})
    return f"{count(cases, 'case')}, {points(cause.points)} {'point' if cause.points == 1 else 'points'}"
