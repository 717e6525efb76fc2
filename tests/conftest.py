import os
import shutil
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from grader.app.assignments import load_assignment
from grader.c.runner.local import LocalNativeEngine
from grader.intake.folder import own_submission
from grader.mips.engines.builtin import BuiltinEngine, BuiltinWorker
from grader.mips.mars.jar import find_jar
from grader.mips.mars.local import LocalEngine
from grader.support.errors import EngineError
from tests.grading_day import Day
from tests.helpers import COURSE, ROOT, grade_submission, write
from tests.lab import Lab

os.environ.pop("GRADER_DEBUG", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test runs compiles the grader anew
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips for want of a tool")


def pytest_runtest_setup(item):
    is_long = item.get_closest_marker("long") or (
        item.get_closest_marker("long_in_docker") and item.callspec.params["engine"] == "docker"
    )
    if is_long and not item.config.getoption("--long"):
        pytest.skip("runs only with --long")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"--no-skips was given. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def jar():
    return find_jar() or pytest.skip("needs the MARS jar: run `grader setup`")


@pytest.fixture(scope="session")
def builtin_engine():
    return BuiltinEngine()


@pytest.fixture(scope="session")
def mars_engine(jar):
    if not shutil.which("javac"):
        pytest.skip("needs a JDK")
    return LocalEngine.prepare(jar)


@pytest.fixture(scope="session")
def docker_client():
    from grader.sandbox.containers import connect

    try:
        client = connect()
    except EngineError as error:
        pytest.skip(f"needs Docker: {error}")
    with closing(client):
        yield client


@pytest.fixture(scope="session")
def docker_engine(jar, docker_client):
    from grader.mips.mars.container import DockerEngine
    from grader.mips.mars.image import image_name
    from grader.sandbox.containers import has_image

    if not has_image(docker_client, image_name(jar)):
        pytest.skip("needs the Docker image: run `grader setup`")
    return DockerEngine.prepare(jar, print)


@pytest.fixture(scope="session")
def local_c():
    if sys.platform == "win32" or not (shutil.which("gcc") and shutil.which("valgrind")):
        pytest.skip("needs gcc and valgrind")
    return LocalNativeEngine.prepare()


@pytest.fixture(scope="session")
def docker_c(docker_client):
    from grader.c.runner.container import NativeDockerEngine, image_name
    from grader.sandbox.containers import has_image

    if not has_image(docker_client, image_name()):
        pytest.skip("needs the Docker image for C: run `grader setup --c`")
    return NativeDockerEngine.prepare(print)


# `docker` has the same runner as `mars`, whose own launch is in test_mars_worker.py.
@pytest.fixture(scope="session", params=["builtin", pytest.param("mars", marks=pytest.mark.long), "docker"])
def engine(request):
    return request.getfixturevalue(f"{request.param}_engine")


@pytest.fixture(scope="session")
def worker(engine):
    with closing(engine.start()) as started:
        yield started


@pytest.fixture(scope="session")
def spider():
    return load_assignment(ROOT / "cases" / "spider")


@pytest.fixture(scope="session")
def tiny():
    return load_assignment(COURSE / "cases" / "tiny")


@pytest.fixture
def course(tmp_path):
    """A copy of the tiny course, to be spoilt."""
    return shutil.copytree(COURSE, tmp_path / "course", ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DEBUG", "1")  # so that a fault in explaining is not passed over

    def grade_source(assignment, source, *parts, suspects=False):
        path = write(tmp_path / assignment.submission, source)
        assignment = assignment if suspects else assignment.without_suspects()
        return grade_submission(assignment.select(parts, ()), own_submission(path), BuiltinWorker())

    return grade_source


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DEBUG", "1")
    return Lab(tmp_path / "lab")


@pytest.fixture
def day(tmp_path):
    return Day(tmp_path)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra, for Playwright")
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
