"""A student's own cases, exploring, export to MARS, watching, pytest and CI."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from grader import __version__
from tests.helpers import COURSE, MODEL, ROOT, SAMPLES, TINY, command, edited, grader, write

OWN = "cases:\n  - {id: mine, part: get_card, given: {card_list: 1d 2u, index: -1}}\n"


def test_own_cases_get_their_expected_values_from_the_reference(tmp_path):
    cases = write(tmp_path / "mine.yaml", OWN)
    assert grader("check", SAMPLES / "model-solution", "--cases", cases).stdout.endswith("Score: 1/1\n")
    assert "FAILED mine" in grader("check", SAMPLES / "ada-example", "--cases", cases).stdout
    done = grader(
        "check", SAMPLES / "ada-example", "--cases", write(cases, OWN.replace("get_card", "getcard"))
    )
    assert (done.returncode, "mine.yaml:2: there is no part 'getcard'. Did you mean" in done.stderr) == (
        2,
        True,
    )


def test_exploring_gives_a_minimal_case_that_fails_again(tmp_path):
    source = write(tmp_path / "hwk5.asm", edited(MODEL, "li $v0, -7", "li $v0, -8"))
    done = grader("check", source, "--explore", "--part", "check_move", cwd=tmp_path)
    text = re.search(r"^cases:\n.*?\n\n", done.stdout, re.DOTALL | re.MULTILINE)[0]
    given = yaml.safe_load(text)["cases"][0]["given"]
    assert (done.returncode, given["deck"], len(" ".join(given["board"].values()).split())) == (1, "", 2)
    assert list(tmp_path.iterdir()) == [source]
    cases = write(tmp_path / "mine.yaml", text)
    assert "expected $v0 to be -7" in grader("check", source, "--cases", cases).stdout
    assert grader("check", SAMPLES / "model-solution", "--cases", cases).returncode == 0


@pytest.mark.long
def test_exploring_accuses_no_correct_solution():
    done = grader("check", ROOT / "tests/data/copying_solution.asm", "--explore")
    assert (done.returncode, done.stdout.count("no failure in")) == (0, 11)


def test_exploring_needs_strategies():
    done = grader("check", COURSE / "tiny.asm", "--assignment", COURSE, "--explore")
    assert (done.returncode, "has no strategies.py" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "case", "shown"),
    [
        ("li $v0, -7", "li $v0, -8", "part06-example11", "$v0 is -8, and should be -7"),
        pytest.param(
            "    bltz $a1, get_invalid\n",
            "lw $t0, 0($a1)\n",
            "part05-example4",
            "line 131: Runtime exception",
            marks=pytest.mark.long,
        ),
        ("li $t0, 'u'\n    sb", "li $t0, 'd'\n    sb", "part07-example5", "is now 0x00645336"),
        pytest.param(
            "face_up:\n",
            "face_up: li $s7, 1\n",
            "part08-example1",
            "$s7 was not preserved",
            marks=pytest.mark.long,
        ),
        pytest.param(
            "li $s4, 0                   # valid moves",
            "li $s4, 1",
            "part11-example1",
            "$v0 is 21, and should be 20",
            marks=pytest.mark.long,
        ),
        pytest.param(
            "init_list:\n",
            "init_list: lw $t0, -9000($sp)\nlw $t0, 0($t0)\n",
            "part01-garbage-becomes-an-empty-list",
            "line 20: Runtime",
            marks=pytest.mark.long,
        ),
    ],
    ids=["result", "crash", "memory", "register", "game", "garbage"],
)
def test_an_export_shows_the_same_failure_in_stock_mars(mars_engine, tmp_path, old, new, case, shown):
    source = write(tmp_path / "my work/hwk5.asm", edited(MODEL, old, new) + "main:\ndone: nop\n")
    grader("check", source, "--case", case, "--export", tmp_path / "out", "--json", tmp_path / "r.json")
    java = [
        mars_engine.jdk / "java",
        f"-Djava.util.prefs.userRoot={mars_engine.classes}",
        "-jar",
        mars_engine.jar.path,
    ]
    output = subprocess.run(
        [*java, "nc", "out/main.asm"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert shown in output
    finding = json.loads((tmp_path / "r.json").read_bytes())["submissions"][0]["parts"][0]["cases"][0][
        "findings"
    ][0]
    if finding["kind"] == "crash":
        assert f"line {finding['line']}:" in output
        assert re.search("0x[0-9a-f]{8}", finding["message"])[0] in output


def test_an_export_replaces_only_an_export(tmp_path):
    arguments = ("check", SAMPLES / "model-solution", "--export", tmp_path, "--case")
    assert [grader(*arguments, case).returncode for case in ("part10-one-move", "part10-two-moves")] == [0, 0]
    own = write(tmp_path / "main.asm", "# my own test main")
    assert (grader(*arguments, "part10-one-move").returncode, own.read_bytes()) == (2, b"# my own test main")


def test_a_hidden_case_is_not_exported_until_it_is_released(course, tmp_path):
    arguments = (
        "check",
        course / "tiny.asm",
        "--assignment",
        course,
        "--case",
        "secret-name",
        "--export",
        tmp_path / "out",
    )
    assert (grader(*arguments).returncode, (tmp_path / "out").exists()) == (2, False)
    settings = course / "cases/tiny/assignment.yaml"
    write(settings, settings.read_text(encoding="utf-8") + "release_hidden: true\n")
    assert (grader(*arguments).returncode, (tmp_path / "out/main.asm").exists()) == (0, True)


def test_a_hidden_case_runs_by_its_alias():
    done = grader("check", COURSE / "tiny.asm", "--assignment", COURSE, "--case", "clamp-hidden-1")
    assert done.stdout.endswith("Score: 2/2\n")


def test_watch_checks_again_on_save(tmp_path):
    source = write(tmp_path / "tiny.asm", "clamp: jr $ra")
    arguments = command("check", source, "--assignment", COURSE, "--watch")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        scores = (line.strip() for line in process.stdout if line.startswith("Score"))
        try:
            assert next(scores) == "Score: 0/10"
            write(source, TINY)
            assert next(scores) == "Score: 10/10"
        finally:
            process.kill()


@pytest.mark.parametrize("name", ["github-actions.yml", "gitlab-ci.yml"])
def test_a_ci_file_pins_this_version_and_leaves_its_reports_after_a_failure(name, tmp_path):
    text = (ROOT / "docs/ci" / name).read_text(encoding="utf-8")
    assert f"mars-grader=={__version__}" in json.dumps(yaml.safe_load(text))
    shutil.copy(SAMPLES / "ada-example/hwk5.asm", tmp_path)
    assert grader(*shlex.split(re.search("grader (check .*)", text)[1]), cwd=tmp_path).returncode == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hwk5.asm", "junit.xml", "report.html"]


@pytest.mark.parametrize("name", ["docs/ci/github-actions.yml", ".github/workflows/tests.yml"])
def test_the_workflow_passes_actionlint(name):
    actionlint = shutil.which("actionlint") or pytest.skip("needs actionlint")
    assert subprocess.run([actionlint, ROOT / name]).returncode == 0
