"""One student's feedback in the terminal, in full: the scores, each cause of failure, and the hints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from grader.report.causes import Cause, causes_of
from grader.report.comparison import Panel, are_pictures, as_passed, compare, compare_last_step, where
from grader.report.excerpt import excerpt
from grader.report.plain_drawing import draw_panels
from grader.report.score_table import print_scores, print_total
from grader.report.terminal import print_wrapped
from grader.report.terminal_picture import picture_lines
from grader.results.model import (
    UNBUILT,
    CaseInfo,
    CaseResult,
    Finding,
    Kind,
    Results,
    SubmissionResult,
    Suspect,
)
from grader.support.text import count, printable

_FINDINGS_SHOWN = 3


class Feedback:
    """Prints one scored submission. It remembers what it has shown, so as not to list a hint again."""

    def __init__(self, console: Console, submission: SubmissionResult, cases: dict[str, CaseInfo]) -> None:
        self._console, self._submission, self._cases = console, submission, cases
        self._shown: set[tuple[str, int | None]] = set()

    def print(self) -> None:
        """All but the total."""
        submission = self._submission
        print_scores(self._console, submission, submission.parts, is_brief=False)
        if errors := submission.build_errors:
            self._section(f"It {UNBUILT[errors[0].kind]}, so it could not be run", errors[:_FINDINGS_SHOWN])
        for number, cause in enumerate(causes_of(submission)):
            self._heading(f"{'Then' if number else 'Fix this first'}: {cause.example.part.id}")
            self._cause(cause)
        self._requirements()
        self._hints()

    def print_pass(self, case: CaseResult) -> None:
        """What it was given, and what came of it."""
        info = self._cases[case.id]
        self._heading(f"PASSED {case.id}")
        for line in filter(None, (info.call, info.about)):
            self._say(Text(printable(line)))
        self._panels(as_passed(info))

    def _requirements(self) -> None:
        self._section("Requirements", unmet_requirements(self._submission))
        self._section("A marker will decide these", open_doubts(self._submission))

    def _hints(self) -> None:
        """Those that no case has shown already."""
        findings = self._submission.findings
        hints = [hint for hint in findings if hint.kind is Kind.HINT and _key(hint) not in self._shown]
        self._section("Hints, which cost nothing", hints)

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
        self.print_suspects(cause.suspects)
        if others := len(cause.sightings) - 1:
            alike = "The same change mends" if cause.example.mended_by else "The same shows in"
            self._say(Text(f"{alike} {count(others, 'more case')}, in {', '.join(cause.parts)}.", "dim"))

    def print_suspects(self, suspects: Sequence[Suspect]) -> None:
        """Each with its line and its evidence."""
        for number, suspect in enumerate(suspects):
            label = "or else: " if number else "suspect: "
            self._code(
                Text.assemble((label, "yellow"), (f"{suspect.file}:{suspect.line}: ", "dim"), suspect.source)
            )
            self._say(Text(suspect.why), indent=2)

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


def unmet_requirements(submission: SubmissionResult) -> list[Finding]:
    """The broken rules, and what was found of a whole part and not in one case."""
    of_parts = [found for part in submission.parts for found in part.findings if not found.case]
    unmet = [found for found in of_parts if found.kind is not Kind.FOR_MARKER]
    unmet += (found for found in submission.findings if found.rule)
    return list(dict.fromkeys(unmet))


def open_doubts(submission: SubmissionResult) -> list[Finding]:
    """Why no script could decide some of its cases."""
    of_open_parts = (found for part in submission.parts if part.open_cases for found in part.findings)
    return list(dict.fromkeys(found for found in of_open_parts if found.kind is Kind.FOR_MARKER))


def print_feedback(console: Console, results: Results, shows_passes: bool = False) -> None:
    """`results` must hold one submission, which has a score."""
    (submission,) = results.submissions
    feedback = Feedback(console, submission, results.cases)
    feedback.print()
    for case in (case for part in submission.parts for case in part.cases):
        if shows_passes and not case.findings and not results.cases[case.id].hidden:
            feedback.print_pass(case)
    console.print()
    print_total(console, results)
