"""The sample class, end to end, on every engine."""

import json
from collections import defaultdict

import pytest

from tests.helpers import SAMPLES, grader

VERDICTS = {
    "model-solution": (100, {}),
    "ada-example": (96.67, {"get_card": {"crash", "return-value"}}),
    "ben-sample": (
        94.4,
        {
            "create_deck": {"preserved-register", "required-call"},
            **{part: {"output"} for part in ("deal_move", "move_card", "simulate_game")},
        },
    ),
    "cleo-madeup": (
        93.72,
        {
            "check_move": {"return-value"},
            "clear_full_straight": {"memory"},
            "move_card": {"memory"},
            "simulate_game": {"return-value", "memory"},
        },
    ),
    "dev-placeholder": (
        84.5,
        {"file": {"rule"}, "load_game": {"stray-write"}, "simulate_game": {"stray-write"}},
    ),
    "eli-fictional": (
        75.91,
        {
            "move_card": {"limit"},
            **{part: {"return-value", "memory"} for part in ("load_game", "simulate_game")},
        },
    ),
}


def kinds(submission):
    found = defaultdict(set)
    for finding in submission["findings"]:
        found["file"].add(finding["kind"])
    for part in submission["parts"]:
        for holder in (part, *part["cases"]):
            for finding in holder["findings"]:
                found[part["id"]].add(finding["kind"])
    return {place: seen - {"hint"} for place, seen in found.items() if seen != {"hint"}}


@pytest.mark.long_in_docker
def test_the_sample_class(engine, tmp_path):
    done = grader("grade", SAMPLES, "--engine", engine.info.name, "--out", tmp_path, "--jobs", 2)
    assert done.returncode == 0, done.stderr
    assert max(len(line) for line in done.stdout.splitlines() if str(tmp_path) not in line) <= 80
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert (results["engine"], results["jar_sha256"]) == (engine.info.name, engine.info.jar_sha256)

    students = {submission["id"]: submission for submission in results["submissions"]}
    blank, unassembled = students.pop("blank-starter"), students.pop("fay-invented")
    assert {name: (student["score"], kinds(student)) for name, student in students.items()} == VERDICTS
    assert blank["score"] == unassembled["score"] == 0
    assert not any(case["passed"] for part in blank["parts"] for case in part["cases"])
    assert unassembled["findings"][0]["source"] == "li $t10, 9"
