"""One student's feedback in the terminal: scores, the failure most worth fixing, and the rest in brief."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from grader.report.causes import Cause, blamed_part, causes_of
from grader.report.comparison import Panel, are_pictures, compare, compare_last_step, where
from grader.report.excerpt import excerpt
from grader.report.plain_drawing import draw_panels
from grader.report.terminal import print_table, print_wrapped, score_style
from grader.report.terminal_picture import picture_lines
from grader.results.model import UNBUILT, CaseInfo, CaseResult, Finding, Kind, Results, SubmissionResult
from grader.support.text import count, points, printable, shorten

_CAUSES_LISTED = 5
_FINDINGS_SHOWN = 3
_HINTS_SHOWN = 3


class Feedback:
    """Prints one scored submission. It remembers what it has shown, so as not to list a hint again."""

    def __init__(self, console: Console, submission: SubmissionResult, cases: dict[str, CaseInfo]) -> None:
        self._console, self._submission, self._cases = console, submission, cases
        self._shown: set[tuple[str, int | None]] = set()

    def print(self, in_full: bool) -> None:
        """Unless `in_full`, only the first cause is shown whole."""
        causes = causes_of(self._submission)
        self._scores(causes)
        if errors := self._submission.build_errors:
            self._section(f"It {UNBUILT[errors[0].kind]}, so it could not be run", errors[:_FINDINGS_SHOWN])
        self._causes(causes, in_full)
        self._requirements()
        self._hints(in_full)
        self._total()

    def _causes(self, causes: list[Cause], in_full: bool) -> None:
        for number, cause in enumerate(causes if in_full else causes[:1]):
            self._heading(f"{'Then' if number else 'Fix this first'}: {cause.example.part.id}")
            self._cause(cause)
        if not in_full and (others := causes[1:]):
            self._heading(f"Then: {count(len(others), 'other cause')}")
            for cause in others[:_CAUSES_LISTED]:
                self._cause_in_brief(cause)
            self._console.print("To see one in full, add --case ID, or --part NAME for all of a part's.")

    def _requirements(self) -> None:
        """The broken rules, and what was found of a whole part and not in one case."""
        of_parts = [found for part in self._submission.parts for found in part.findings if not found.case]
        unmet = [found for found in of_parts if found.kind is not Kind.FOR_MARKER]
        unmet += (found for found in self._submission.findings if found.rule)
        self._section("Requirements", list(dict.fromkeys(unmet)))
        of_open_parts = (
            found for part in self._submission.parts if part.open_cases for found in part.findings
        )
        doubts = dict.fromkeys(found for found in of_open_parts if found.kind is Kind.FOR_MARKER)
        self._section("A marker will decide these", list(doubts))

    def _hints(self, in_full: bool) -> None:
        """Those that no case has shown already."""
        findings = self._submission.findings
        hints = [hint for hint in findings if hint.kind is Kind.HINT and _key(hint) not in self._shown]
        self._section("Hints, which cost nothing", hints if in_full else hints[:_HINTS_SHOWN])

    def _total(self) -> None:
        score, maximum = self._submission.earned, self._submission.max_score
        assert score is not None
        total = f"\nScore: {points(score)}/{points(maximum)}"
        if undecided := self._submission.open_points:
            total += f", and {points(undecided)} more that a marker will decide"
        self._console.print(Text(total, f"bold {score_style(score, maximum)}"))

    def _scores(self, causes: list[Cause]) -> None:
        rows = [[Text(title, "bold") for title in ("Part", "Cases", "Score", "")]]
        for part in self._submission.parts:
            passed = f"{part.passes}/{len(part.cases)}"
            earned = part.score - part.open_points
            score = Text(f"{points(earned)}/{points(part.max_score)}", score_style(earned, part.max_score))
            remarks = [f"-{points(deduction.points)} {deduction.kind.value}" for deduction in part.deductions]
            if part.open_cases:
                remarks.append(f"{points(part.open_points)} for the marker")
            if part.is_blank:
                remarks.append("not begun")
            elif other := blamed_part(causes, part):
                remarks.append(f"see {other} first")
            rows.append([Text(part.id), Text(passed), score, Text(remarks[0] if remarks else "")])
            rows += [[Text(), Text(), Text(), Text(remark)] for remark in remarks[1:]]
        for deduction in self._submission.deductions:
            rows.append(
                [
                    Text("source rule" if deduction.rule else "cap"),
                    Text(),
                    Text(f"-{points(deduction.points)}", "red"),
                    Text(deduction.rule or deduction.reason),
                ]
            )
        print_table(self._console, rows, right_aligned=2)

    def _heading(self, title: str) -> None:
        self._console.print()
        self._console.rule(Text(title, "bold"), align="left", characters="-", style="dim")

    def _section(self, title: str, findings: Sequence[Finding]) -> None:
        if findings:
            self._heading(title)
        for finding in findings:
            self._finding(finding, in_context=finding.kind in UNBUILT)

    def _cause(self, cause: Cause) -> None:
        _, case, finding = cause.example
        self.print_case(case, finding)
        if cause.sound_helper:
            self._say(
                Text(
                    f"That line is in {cause.sound_helper}, which passes its own cases. See how it is called."
                )
            )
        if cause.helpers:
            self._say(
                Text(f"It may fail through {', '.join(cause.helpers)}, whose own cases fail. Fix that first.")
            )
        if others := len(cause.sightings) - 1:
            self._say(
                Text(f"The same goes for {count(others, 'more case')}, in {', '.join(cause.parts)}.", "dim")
            )

    def _cause_in_brief(self, cause: Cause) -> None:
        part, case, finding = cause.example
        through = f", through {cause.helpers[-1]}?" if cause.helpers else ""
        extent = f" ({count(len(cause.sightings), 'case')}{through})"
        self._say(Text.assemble((part.id, "bold"), f" {where(finding)}".rstrip(), extent))
        self._say(Text(f"{finding.kind.value}: {shorten(finding.message, 140)}"), indent=2)
        if case.has_details:
            self._say(Text(f"--case {case.id}", "dim"), indent=2)

    def print_case(self, case: CaseResult, lead: Finding, with_values: bool = True) -> None:
        """`lead` comes first, amid its source. `with_values` adds the given, expected and actual values."""
        info = self._cases[case.id]
        self._say(
            Text.assemble(("RIGHT RESULT, BUT " if case.passed else "FAILED ", "red"), (case.id, "bold"))
        )
        for line in filter(None, (info.call, info.about)):
            self._say(Text(printable(line)))
        self._console.print()
        self._finding(lead, in_context=True)
        for finding in _beside(lead, case):
            self._finding(finding, in_context=False)
        if case.replay:
            self._say(Text.assemble(("replay: ", "cyan"), case.replay.summary))
        if with_values and case.replay and case.replay.steps:
            self._panels(compare_last_step(case.replay))
        elif with_values and (not case.passed or lead.kind is Kind.STRAY_WRITE):
            self._panels(compare(info, case))

    def _panels(self, values: Iterable[tuple[str, list[Panel]]]) -> None:
        console = self._console
        in_colour = console.color_system in ("256", "truecolor") and not console.no_color
        for name, panels in values:
            if are_pictures(panels) and in_colour and not console.options.ascii_only:
                lines = picture_lines(name, panels, console.width, in_colour=True)
                console.print(Text("\n").join([Text(), *lines]), soft_wrap=True)
                continue
            drawing = Text("\n".join(["", *draw_panels(name, panels, self._console.width)]))
            drawing.highlight_regex(r"[^\s*]+\*", "bold red")
            self._console.print(drawing, soft_wrap=True)
        self._console.print()

    def _finding(self, finding: Finding, in_context: bool) -> None:
        self._shown.add(_key(finding))
        label = (f"{finding.kind.value}: ", "cyan" if finding.kind in (Kind.HINT, Kind.FOR_MARKER) else "red")
        self._say(Text.assemble(label, finding.message))
        lines = excerpt(self._submission, finding) if in_context else []
        if lines:
            self._code(Text(f"  {where(finding)}", "dim"))
        elif finding.line:
            self._code(Text.assemble((f"  {where(finding)}: ", "dim"), finding.source or ""))
        for number, text, is_at_fault in lines:
            self._code(
                Text(f"  {'>' if is_at_fault else ' '}{number:5} | {text}", "bold" if is_at_fault else "dim")
            )
        for note in finding.notes:
            self._say(Text(note.message + (":" if note.line else "")), indent=2)
            if note.line:
                self._code(Text.assemble((f"    {note.file}:{note.line}: ", "dim"), note.source or ""))

    def _code(self, text: Text) -> None:
        text.truncate(self._console.width, overflow="crop")
        self._console.print(text, soft_wrap=True)

    def _say(self, text: Text, indent: int = 0) -> None:
        print_wrapped(self._console, text, indent)


def _beside(lead: Finding, case: CaseResult) -> list[Finding]:
    """The first few of the case's other findings, and then its hints."""
    others = [finding for finding in case.findings if finding is not lead and finding.kind is not Kind.HINT]
    if case.replay and lead is case.replay.finding:
        others = [replace(others[0], line=None, notes=())]  # how it ended, in a word
    hints = [finding for finding in case.findings if finding.kind is Kind.HINT]
    return [*others[: _FINDINGS_SHOWN - 1], *hints]


def _key(finding: Finding) -> tuple[str, int | None]:
    return finding.message, finding.line


def print_feedback(console: Console, results: Results, in_full: bool) -> None:
    """`results` must hold one submission, which has a score."""
    (submission,) = results.submissions
    Feedback(console, submission, results.cases).print(in_full)
    if results.rubric and not submission.build_errors:
        criteria = ", ".join(
            f"{criterion.id} ({points(criterion.max_score)})" for criterion in results.rubric
        )
        print_wrapped(console, Text(f"A marker gives the rest: {criteria}."), indent=0)
