"""With the model solution's helpers, one broken function is charged once."""

import pytest

from grader.intake.folder import own_submission
from grader.mips.model_helpers import MipsSubstitution
from tests.helpers import MODEL, ROOT, SAMPLES, edited, findings_of, grade_submission, write

COPYING = ROOT / "tests/data/copying_solution.asm"
PARTS = ("init_list", "create_deck", "get_card", "check_move", "load_game")


@pytest.fixture
def grade_helped(spider, worker, tmp_path):
    def grade(source, model=COPYING, cases=()):
        helped = MipsSubstitution().with_helpers(spider, model) if model else spider
        helped = helped.select(PARTS, cases)
        return grade_submission(helped, own_submission(write(tmp_path / "hwk5.asm", source)), worker)

    return grade


def losing(result):
    return [part.id for part in result.parts if part.score < part.max_score]


@pytest.mark.parametrize(
    ("helper", "fault"),
    [("get_card", "lw $t0, 0($zero)"), ("get_card", "li $s7, 0"), ("init_list", "jr $ra")],
)
def test_a_broken_helper_costs_only_its_own_part(grade_helped, helper, fault):
    source = edited(MODEL, f"\n{helper}:", f"\n.globl {helper}\n{helper}: {fault}\n")
    assert len(losing(grade_helped(source, model=None))) > 1
    assert losing(grade_helped(source)) == [helper]


@pytest.mark.long_in_docker
def test_the_model_does_not_do_the_tested_functions_work(grade_helped):
    source = edited(MODEL, "\ncheck_move:", "\ncheck_move: j move_card\n")
    result = grade_helped(source, SAMPLES / "model-solution/hwk5.asm", ["part06-example4"])
    assert result.score == 0
    assert {finding.file for finding in findings_of(result)} <= {"hwk5.asm", None}
