"""A sheet of worked examples, in Markdown. It never holds a hidden case."""

from collections.abc import Iterator, Sequence

from grader.mips.authoring.inputs import codes_of
from grader.mips.suite.model import MipsCase, MipsPart
from grader.report.comparison import Panel
from grader.report.plain_drawing import draw_panels
from grader.support.text import printable

_WIDTH = 96


def examples_sheet(title: str, facts: Sequence[str], parts: Sequence[MipsPart], every_case: bool) -> bytes:
    """Unless `every_case`, there is one for each outcome."""
    lines = [f"# {title}: worked examples", "", *(f"- {fact}" for fact in facts)]
    for part in parts:
        public = [case for case in part.cases if not case.hidden]
        by_outcome = {(codes_of(case), case.changes_nothing): case for case in reversed(public)}
        lines += ["", f"## {part.id}"]
        for case in public:
            if every_case or case in by_outcome.values():
                lines += ["", f"### {case.id}", "", *(f"    {line}".rstrip() for line in _worked(case))]
    return printable("\n".join(lines) + "\n").encode()


def _worked(case: MipsCase) -> Iterator[str]:
    info = case.describe()
    yield from filter(None, (info.call, *info.about.splitlines()))
    for name in {**info.given, **info.expected}:
        given, expected = info.given.get(name), info.expected.get(name)
        panels = []
        if given:
            panels.append(Panel("given", given))
        if expected and expected != given:
            panels.append(Panel("expected", expected))
        yield from ("", *draw_panels(name, panels, _WIDTH, most_rows=1000))
