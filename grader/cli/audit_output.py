"""Shows an audit's evidence as it comes."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from grader.app.events import Event, ModelChecked, StarterChecked, SuiteTried
from grader.assignment.model import Assignment
from grader.cli.output import tell
from grader.cli.printer import Printer
from grader.report.feedback import print_feedback
from grader.results.audit import Coverage, FreshCase, Kills, Search, Survivor
from grader.results.model import Results, SubmissionResult
from grader.support.plain_yaml import dump
from grader.support.text import count, one_line, points, printable


class AuditPrinter(Printer):
    """Adds the events of an audit to the usual ones."""

    def __call__(self, event: Event) -> None:
        """Show one event."""
        match event:
            case ModelChecked(results):
                self._print_model(results)
            case StarterChecked(path, None):
                tell(f"Starter: not checked, because {f'there is no {path}' if path else 'none is named'}")
            case StarterChecked(_, SubmissionResult() as result):
                tell(f"Starter: {_score(result)}")
            case SuiteTried(_, Coverage() as coverage):
                _print_coverage(coverage)
            case SuiteTried(_, Kills() as kills):
                _print_kills(kills)
            case SuiteTried(assignment, Search() as search):
                _print_search(search)
                _print_survivors(search.survivors)
                _offer_cases(assignment, search.killers)
            case _:
                super().__call__(event)

    def _print_model(self, results: Results) -> None:
        (result,) = results.submissions
        tell(f"Model solution: {_score(result)}")
        if result.parts and result.score != result.max_score:
            print_feedback(self.console, results)


def _score(result: SubmissionResult) -> str:
    return result.reason or f"{points(result.score or 0)}/{points(result.max_score)}"


def _print_coverage(coverage: Coverage) -> None:
    tell(
        f"\nThe cases reach {coverage.lines_reached} of {coverage.lines} lines, "
        f"and {coverage.ways_taken} of {coverage.ways} ways out of branches."
    )
    for gap in coverage.gaps:
        tell(f"  {gap.line}  (never {gap.never})")


def _print_kills(kills: Kills) -> None:
    killed, total = kills.overall
    tell(f"\nThe cases kill {killed:,} of {count(total, 'mutant')} ({killed / max(1, total):.1%}).")
    for kind, tally in kills.by_kind.items():
        tell(f"  {kind}: {tally.killed} of {tally.total}")


def _print_search(search: Search) -> None:
    if search.parts_left_out:
        tell(f"\nNot searched, for want of `ranges` or a strategy: {', '.join(search.parts_left_out)}")
    if dispute := search.dispute:
        tell(
            f"\nThe model solution fails on {count(dispute.inputs, 'fresh input')}, "
            f"such as this: {dispute.fault}"
        )
        tell(f"cases:\n{_as_yaml([dispute.example])}")
    if search.inputs is not None:
        tell(
            f"\nA search of {count(search.inputs, 'fresh input')} "
            f"tells {len(search.killers)} of {count(len(search.survivors), 'survivor')} from the original."
        )


def _print_survivors(survivors: Sequence[Survivor]) -> None:
    if survivors:
        tell("\nSurvivors. One that no input tells apart may be as right as the original.")
    for line, same_line in groupby(survivors, lambda survivor: survivor.line):
        tell(f"  {line}")
        for survivor in same_line:
            verdict = f"; WRONG on {survivor.killer.id}" if survivor.killer else ""
            tell(f"      {survivor.code}  ({survivor.kind}{verdict})")


def _offer_cases(assignment: Assignment, killers: Sequence[FreshCase]) -> None:
    for part in assignment.parts:
        if offered := {case.id: case for case in killers if case.part == part.id}:
            tell(
                f"\n# Add these to the cases in {one_line(str(part.file))}. "
                "Keep the ids, which seed the garbage."
            )
            tell(_as_yaml(offered.values()))


def _as_yaml(cases: Iterable[FreshCase]) -> str:
    """Indented as the items under `cases:` are."""
    items = dump([{"id": case.id, "given": case.given} for case in cases], width=98)
    return printable(textwrap.indent(items, "  ")).rstrip()
