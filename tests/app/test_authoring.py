"""init, variants, audit and the schemas, as an instructor uses them."""

import json
import re
import shlex
import subprocess

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.app.assignments import load_assignment, version_of
from grader.app.authoring.schemas import schema_files
from grader.mips.authoring.constants import with_constants
from grader.mips.authoring.inputs import codes_of, declared_codes
from grader.support.document import Document
from grader.support.errors import UsageError
from grader.support.plain_yaml import dump
from tests.helpers import MODEL, ROOT, grader, write


@pytest.mark.long
def test_the_tutorial_works_as_written(tmp_path):
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    folder, said, commands = tmp_path, "", 0
    for lead, language, block in re.findall(r"([^\n]*)\n\n```(\w*)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            for line in block.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                if program == "cd":
                    folder = (folder / arguments[0]).resolve()
                    continue
                done = grader(*arguments, cwd=folder)
                assert done.returncode == ("# exits 1" in line), done.stdout + done.stderr
                said, commands = done.stdout, commands + 1
        elif language == "text":
            assert all(line in said for line in block.splitlines()), said
        else:
            verb, name = re.search(r"(end of|as) `([^`]+)`:$", lead).groups()
            write(folder / name, ((folder / name).read_text() if verb == "end of" else "") + block)
    assert commands >= 9
    assert len(list(tmp_path.glob("weather/*.zip"))) == 2
    made, bundled = (load_assignment(course / "cases/weather") for course in (tmp_path / "weather", ROOT))
    assert version_of(made) == version_of(bundled)


def test_a_new_course_keeps_students_out_of_git(day):
    day.run("init", "hw1")
    day.write(
        {
            f"hw1/{name}": ""
            for name in ("submissions/hw1/ada/hw1.asm", "submissions/a.zip", "reports/x.html", "roster.csv")
        }
    )
    subprocess.run(["git", "init", "-q"], cwd=day.folder / "hw1", check=True)
    added = subprocess.check_output(["git", "add", "-n", "."], cwd=day.folder / "hw1", text=True)
    assert re.findall(r"'((?:submissions|reports|roster).*)'", added) == [
        "reports/.gitkeep",
        "submissions/hw1/blank-starter/hw1.asm",
        "submissions/hw1/model-solution/hw1.asm",
    ]
    with pytest.raises(UsageError, match="not empty"):
        day.run("init", "hw1")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("ranks=11", "at most 10"),
        ("rank=8", "Did you mean 'ranks'"),
        ("ranks", "whole number"),
        ("packs=2", "dealt must be from 9"),
    ],
)
def test_a_bad_parameter_leaves_no_folder(day, setting, message):
    with pytest.raises(UsageError, match=message):
        day.run("init", "v", "--from", "spider", "--set", setting)
    assert not list(day.folder.iterdir())


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [
        ("ranks=8", "columns=7"),
        ("ranks=3", "columns=3", "packs=1", "dealt=3"),
        ("columns=10", "packs=20", "dealt=200"),
    ],
)
def test_a_variant_fails_the_classic_solution_and_passes_the_adapted_one(day, grade, settings):
    day.run("init", "v", "--from", "spider", "--seed", "test", *(f"--set={setting}" for setting in settings))
    variant = load_assignment(day.folder / "v/cases/v")
    assert [
        grade(variant, text).score for text in (variant.model.read_bytes(), variant.starter.read_bytes())
    ] == [100, 0]
    assert grade(variant, MODEL, "create_deck", "deal_starting_cards", "deal_move").score == 0
    assert f".eqv {settings[0].upper().replace('=', ' ')}\n" in variant.starter.read_text()
    sheet = (day.folder / "v/examples.md").read_text(encoding="utf-8")
    for part in variant.parts:
        for is_hidden in (False, True):
            cases = [case for case in part.cases if case.hidden == is_hidden]
            assert set().union(*map(codes_of, cases)) == set(declared_codes(part.oracle.signature)), part.id
            assert any(case.id in sheet for case in cases) != is_hidden
    assert "1 (won)" in sheet
    assert "-2 (not won)" in sheet


def test_a_variant_is_random_unless_it_is_seeded(day):
    day.run("init", "first")
    for name, seed in (("a", ["--seed", "1"]), ("b", ["--seed", "1"]), ("c", [])):
        day.run("init", name, "--from", "first", *seed)
    a, b, c = ((day.folder / name / "cases" / name / "clamp.yaml").read_text() for name in "abc")
    assert a == b != c


def test_constants_follow_their_parameters():
    text = ".eqv N 1\n.eqv BYTES 4  # = 4 * n\n.eqv TOP 0x0030 # = 0x30 + n - 1\n.eqv OTHER 5 # as it is\n"
    assert with_constants(text, {"n": 3}, "f") == text.replace("N 1", "N 3").replace("S 4", "S 12").replace(
        "0x0030", "0x0032"
    )
    with pytest.raises(UsageError, match=r"f:1: 'open\(n\)' is not a formula"):
        with_constants(".eqv A 1 # = open(n)", {"n": 3}, "f")


@given(
    st.recursive(
        st.text("a 0:#-\n'\"[{&*!|é~", max_size=6),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.text("ab1", min_size=1), inner, max_size=3)
        ),
    )
)
def test_written_yaml_reads_back(value):
    assert Document(ROOT, dump({"value": value})).data == {"value": value}


def test_the_published_schemas_are_current_and_fit_real_files():
    published = {file.name: json.loads(file.read_bytes()) for file in (ROOT / "docs/schemas").iterdir()}
    for name, data in schema_files().items():
        assert published[name].keys() == (current := json.loads(data)).keys()
        assert published[name]["properties"].keys() == current["properties"].keys()
    for file in (ROOT / "cases").glob("*/*.yaml"):
        prefix = "c-" if "language: c" in file.with_name("assignment.yaml").read_text() else ""
        schema = published[f"{prefix}{'assignment' if file.stem == 'assignment' else 'cases'}.schema.json"]
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(file.read_bytes()))), schema)
    policy = (ROOT / "docs/policy.md").read_text(encoding="utf-8").split("```")[1].removeprefix("yaml")
    jsonschema.validate(yaml.safe_load(policy), published["policy.schema.json"])
    with pytest.raises(jsonschema.ValidationError, match="'hiden' was unexpected"):
        jsonschema.validate({"cases": [{"id": "a", "hiden": True}]}, published["cases.schema.json"])
