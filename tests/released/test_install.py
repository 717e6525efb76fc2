"""The project as others get it. These install from a package index, so they run only with --long."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.helpers import ROOT, SAMPLES

pytestmark = pytest.mark.long
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


@pytest.fixture
def bare_machine(tmp_path):
    """An environment with no jar, no Java and no Docker."""
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "python3").symlink_to(os.path.realpath(sys.executable))
    (tools / "git").symlink_to(shutil.which("git"))
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("JAVA", "GRADER", "PYTEST"))
    }
    return environment | {
        "PATH": str(tools),
        "GRADER_CACHE_DIR": str(tmp_path / "cache"),
        "DOCKER_HOST": f"unix://{tmp_path}/none",
    }


def succeed(command, cwd, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=env, shell=isinstance(command, str), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    return done.stdout


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_an_installed_grader_works_from_any_folder(form, tmp_path, bare_machine):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / SCRIPTS
    requirement = f"git+{ROOT.as_uri()}"
    if form == "wheel":
        succeed([scripts / "pip", "wheel", "--no-deps", ROOT], tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
        names = zipfile.ZipFile(requirement).namelist()
        assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"grader"}
        unwanted = [name for name in names if name.endswith((".asm", ".pyc", ".jar"))]
        # These two have no reference, so their models give their expected values.
        with_models = ("grader/bundled/cases/weather/", "grader/bundled/cases/moth/")
        assert not [name for name in unwanted if not name.startswith(with_models)]
        assert {"grader/mips/mars/Dockerfile", "grader/mips/mars/runner/Runner.java"} <= set(names)
    succeed([scripts / "pip", "install", requirement], tmp_path)
    assert "Score: 100/100" in succeed(
        [scripts / "grader", "check", SAMPLES / "model-solution"], tmp_path, bare_machine
    )
    assert "96.67" in succeed([scripts / "grader", "grade", SAMPLES], tmp_path, bare_machine)


def test_the_readmes_two_commands_in_a_crlf_checkout(tmp_path, bare_machine):
    checkout = tmp_path / "mes devoirs" / "été"
    succeed(["git", "clone", "--config", "core.autocrlf=true", ROOT, checkout], tmp_path)
    assert b"\r\n" in (checkout / "cases/spider/games/game01.txt").read_bytes()
    install, test = re.search(r"```sh\n(.*?)```", (checkout / "README.md").read_text("utf-8"), re.DOTALL)[
        1
    ].splitlines()
    assert re.search(r"model-solution .* 100\n", succeed(install, checkout, bare_machine))
    assert " passed" in succeed(test, checkout, bare_machine)
