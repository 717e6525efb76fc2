"""The bundled game, from its cases to the page that plays it."""

import io

import pytest
from rich.console import Console

from grader import api
from grader.report.feedback import print_feedback
from tests.helpers import ROOT, edited, write

CLASS = ROOT / "submissions" / "moth"


@pytest.mark.parametrize("engine_name", ["builtin", pytest.param("docker", marks=pytest.mark.long)])
def test_each_sample_loses_what_its_fault_costs(tmp_path, request, engine_name):
    request.getfixturevalue(f"{engine_name}_engine")
    results = api.grade(CLASS, out=tmp_path, engine=engine_name)
    assert {one.id: [part.score for part in one.parts] for one in results.submissions} == {
        "ada-example": [20, 30, 40],
        "ben-sample": [20, 24, 40],
        "cleo-madeup": [20, 30, 8],
        "dana-invented": [0, 6, 0],
    }
    assert max(page.stat().st_size for page in (tmp_path / "students").iterdir()) < 100_000


def shown(**options):
    console = Console(file=io.StringIO(), width=80, **options)
    print_feedback(console, api.check(CLASS / "ben-sample", "moth"))
    return console.file.getvalue()


def test_the_terminal_shows_three_pictures():
    assert "  BWBBBBBBBBBBBBBB     .*.............." in shown()
    assert "\x1b[38;2;255;0;255;48;2;255;0;255m\u2580" in shown(
        color_system="truecolor", force_terminal=True, no_color=False
    )


@pytest.mark.parametrize(
    "wait",
    [
        "li $a0, 50\nli $v0, 32\nsyscall\nsyscall",
        "li $v0, 30\nsyscall\naddiu $t5, $a0, 99\nwait: syscall\nbne $a0, $t5, wait",
    ],
)
def test_any_way_to_wait_is_right(tmp_path, wait):
    source = (CLASS / "ada-example/moth.asm").read_text(encoding="utf-8")
    source = edited(source, "li $a0, 100\n        li $v0, 32\n        syscall", wait)
    assert api.check(write(tmp_path / "moth.asm", source), "moth").submissions[0].score == 90
