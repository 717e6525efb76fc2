"""A JDK that is too old is named as such. Scripts stand in for JDKs that a machine seldom has."""

import sys

import pytest

from grader.mips.mars.local import find_jdk
from grader.support.errors import EngineError
from tests.helpers import write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs shell scripts")


@pytest.fixture
def jdk_that_says(tmp_path, monkeypatch):
    def make(words):
        for tool in ("java", "javac"):
            write(tmp_path / "bin" / tool, f"#!/bin/sh\necho '{words}' >&2\n").chmod(0o755)
        monkeypatch.setenv("JAVA_HOME", str(tmp_path))
        return tmp_path.resolve() / "bin"

    return make


@pytest.mark.parametrize(
    ("words", "version"),
    [
        ('openjdk version "1.8.0_472"', 8),
        ('Picked up _JAVA_OPTIONS: -Xmx1g\njava version "1.8.0_202"', 8),
        ('openjdk version "10.0.2" 2018-07-17', 10),
    ],
)
def test_an_old_jdk_is_told_to_upgrade(jdk_that_says, words, version):
    jdk_that_says(words)
    with pytest.raises(EngineError, match=f"version {version}, which is too old. Install a JDK, version 11"):
        find_jdk()


@pytest.mark.parametrize("version", ["11", "11.0.24", "18.0.2", "25-ea"])
def test_a_later_one_is_taken(jdk_that_says, version):
    folder = jdk_that_says(f'openjdk version "{version}"')
    assert find_jdk() == folder


def test_a_jdk_without_java_is_refused(jdk_that_says):
    (jdk_that_says("") / "java").unlink()
    with pytest.raises(EngineError, match=r"cannot run .*Install a JDK"):
        find_jdk()
