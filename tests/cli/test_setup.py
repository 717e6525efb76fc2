"""Getting and checking the jar. The only server here is one on loopback."""

import hashlib
import io
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from grader.mips.mars.jar import download_jar, find_jar
from grader.support.errors import EngineError
from tests.helpers import SAMPLES, grader, write


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, on a machine whose Docker does not answer."""
    monkeypatch.setenv("GRADER_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path.as_posix()}/none")
    monkeypatch.delenv("GRADER_MARS_JAR", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/served.jar"
        server.shutdown()


def test_a_download_is_checked_and_cached(cache, url, tmp_path):
    data = write(tmp_path / "served.jar", zipped({"mars/MIPSprogram.class": ""})).read_bytes()
    assert find_jar() is None
    download_jar(url, hashlib.sha256(data).hexdigest())
    assert find_jar().path.read_bytes() == data


def test_the_official_jar_has_the_pinned_hash(jar, cache, url, tmp_path):
    write(tmp_path / "served.jar", jar.path.read_bytes())
    assert download_jar(url).is_official


def test_a_bad_download_leaves_nothing(cache, url, tmp_path):
    with pytest.raises(EngineError, match=r"cannot download .*--mars-jar"):
        download_jar(url)
    write(tmp_path / "served.jar", "a login page")
    with pytest.raises(EngineError, match="has SHA-256"):
        download_jar(url)
    assert find_jar() is None


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"text", "not a jar"),
        (zipped({"a": ""}), "does not contain MARS"),
        (zipped({"mars/MipsProgram.class": ""}), "fork"),
    ],
    ids=["text", "other", "fork"],
)
def test_a_wrong_jar_is_refused_by_name(cache, tmp_path, content, reason):
    path = write(tmp_path / "course.jar", content)
    for done in (
        grader("setup", "--mars-jar", path),
        grader("check", SAMPLES / "model-solution", "--engine", "mars", env={"GRADER_MARS_JAR": str(path)}),
    ):
        assert done.returncode == 2
        assert "course.jar" in done.stderr
        assert reason in done.stderr


@pytest.mark.parametrize("missing", ["mars/util/SystemIO.class", "mars/util/SystemIO$FileIOData.class"])
@pytest.mark.long
def test_a_jar_with_other_classes_does_not_replace_a_good_one(mars_engine, cache, tmp_path, missing):
    assert grader("setup", "--mars-jar", mars_engine.jar.path).returncode == 0
    with zipfile.ZipFile(mars_engine.jar.path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != missing}
    done = grader("setup", "--mars-jar", write(tmp_path / "changed.jar", zipped(files)))
    assert (done.returncode, "cannot drive" in done.stderr, "changed.jar" in done.stderr) == (2, True, True)
    assert find_jar().is_official


def test_doctor_says_what_is_missing(cache):
    report = grader("doctor").stdout
    assert "missing MARS jar" in report
    assert "grader setup" in report
    assert "Docker is not answering" in report


@pytest.mark.long
def test_doctor_runs_each_engine(mars_engine, docker_engine):
    done = grader("doctor")
    assert (done.returncode, "missing" in done.stdout) == (0, False)


def test_a_named_engine_never_falls_back(jar, cache):
    done = grader(
        "check", SAMPLES / "model-solution", "--engine", "docker", env={"GRADER_MARS_JAR": str(jar.path)}
    )
    assert (done.returncode, "Docker is not answering" in done.stderr) == (3, True)
