"""The list of languages."""

import subprocess
import sys

import pytest

from grader.app.languages import LANGUAGES
from grader.support.filenames import SOURCE_SUFFIXES
from tests.helpers import COURSE, ROOT, grader


def test_no_languages_files_are_taken_for_clutter():
    assert {suffix for listed in LANGUAGES.values() for suffix in listed.suffixes} <= set(SOURCE_SUFFIXES)


@pytest.mark.parametrize(
    ("arguments", "feature"),
    [
        (["audit", "--assignment", "wuzzle"], "an audit"),
        (["check", ROOT / "submissions/wuzzle/ada-example", "--explore"], "--explore"),
        (["init", "new", "--from", "wuzzle", "--seed", "1"], "a variant"),
    ],
)
def test_what_a_language_cannot_do_is_refused(arguments, feature, tmp_path):
    done = grader(*arguments, cwd=tmp_path)
    message = f"Error: {feature} works only for MIPS assignments, and wuzzle is not one\n"
    assert (done.returncode, done.stderr) == (2, message)


def test_a_check_imports_nothing_that_it_does_not_need():
    arguments = ["check", str(COURSE / "tiny.asm"), "--assignment", str(COURSE)]
    heavy = {"docker", "hypothesis", "jinja2", "junitparser", "tree_sitter", "grader.c"}
    script = (
        "import sys; from grader.cli import app\n"
        f"app({arguments}, standalone_mode=False); print({heavy} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("Score: 10/10\nset()\n"), done.stdout + done.stderr
