"""The sample classes of the bundled C assignments, graded by the commands on their pages."""

import re
import shlex

import pytest

from grader.results.json_file import read_json
from tests.helpers import ROOT, grader

# By student: the score before marking, and the kinds of finding in each part.
CLASSES = {
    "concentration-1": {
        "model-solution": (60, {}),
        "ada-example": (56, {"game_loop_exit": "wrong", "update_world": "wrong"}),
        "ben-sample": (48, {"teardown": "wrong", "game_loop_exit": "wrong"}),
        "cleo-madeup": (0, None),
    },
    "concentration": {
        "model-solution": (25, {}),
        "ada-example": (18, {"teardown": "leak wrong"}),
        "ben-sample": (22, {"accept_input": "crash invalid-access"}),
        "cleo-madeup": (23, {"initialization": "invalid-access"}),
        "dana-invented": (23, {"teardown": "leak"}),
    },
    "wuzzle": {
        "model-solution": (38, {}),
        "ada-example": (
            29.5,
            {"r1_arguments": "wrong", "r9_validate_move": "invalid-access", "r12_free_memory": "leak"},
        ),
        "ben-sample": (35.75, {"r5_load_scores": "wrong", "r11_quit": "wrong"}),
        "dana-invented": (37, {"r3_new_board": "wrong"}),
        "blank-starter": (0, None),
        "cleo-madeup": (9.5, None),
    },
}


def kinds(part):
    return " ".join(sorted({finding.kind.value for case in part.cases for finding in case.findings}))


def commands_on(page):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    return re.search(r"```sh\n(.*?)```", text, re.DOTALL)[1].splitlines()


def run(line, folder):
    (folder / "submissions").symlink_to(ROOT / "submissions")
    return grader(*shlex.split(line, comments=True)[1:], cwd=folder)


@pytest.mark.long
@pytest.mark.parametrize("name", CLASSES)
def test_the_sample_class(name, docker_c, tmp_path):
    (line,) = (one for one in commands_on(name.removesuffix("-1")) if one.endswith(f"reports/{name}"))
    done = run(line, tmp_path)
    assert done.returncode == 0, done.stderr
    found = {}
    for result in read_json(tmp_path / "reports" / name / "results.json").submissions:
        assert result.max_score == 100
        score = result.score or result.provisional_score or 0
        by_part = {part.id: kinds(part) for part in result.parts if kinds(part)}
        found[result.id] = (score, by_part if score and not result.build_errors else None)
    assert found == CLASSES[name]


@pytest.mark.long
@pytest.mark.parametrize("page", ["concentration", "wuzzle"])
def test_the_check_on_its_page_finds_a_fault(page, local_c, tmp_path):
    done = run(commands_on(page)[0], tmp_path)
    assert (done.returncode, "FAILED" in done.stdout) == (1, True), done.stderr
