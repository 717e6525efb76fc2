"""Finds, checks and downloads the MARS jar, which the project may not carry."""

import hashlib
import io
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

from grader.support.errors import EngineError, UsageError
from grader.support.files import cache_folder, write_file

OFFICIAL_URL = "https://dpetersanderson.github.io/Mars4_5.jar"
OFFICIAL_SHA256 = "ac340b676ba2b62246b9df77e62f81ad4447bcfd329ab539716bcd09950b7096"
JAR_VARIABLE = "GRADER_MARS_JAR"
RUNNER_FOLDER = Path(__file__).parent / "runner"
_MAX_JAR_BYTES = 64 * 1024 * 1024
_HOW_TO_GET = "Run `grader setup` for the official MARS 4.5, or `grader setup --mars-jar Mars4_5.jar`."


@dataclass(frozen=True)
class Jar:
    """A MARS jar on this machine, with the digest by which results name it."""

    path: Path
    sha256: str

    @property
    def is_official(self) -> bool:
        """Whether it is the released MARS 4.5, byte for byte."""
        return self.sha256 == OFFICIAL_SHA256

    def build_key(self, *other_inputs: bytes) -> str:
        """Names what is built from this jar and the runner, so that a stale build is never used."""
        sources = [path.read_bytes() for path in runner_sources()]
        return hashlib.sha256(b"\0".join([self.sha256.encode(), *sources, *other_inputs])).hexdigest()[:16]

    def refusal(self, reason: str) -> UsageError:
        """The error to raise if the grader cannot drive this jar. It says how to get one that works."""
        return _refusal(self.path, reason)


def runner_sources() -> list[Path]:
    """The runner's Java files, in a fixed order so that their digest is stable."""
    return sorted(RUNNER_FOLDER.glob("*.java"))


def cached_jar_path() -> Path:
    """Where `grader setup` keeps the jar. There may be none there yet."""
    return cache_folder() / "Mars4_5.jar"


def find_jar() -> Jar | None:
    """The one that GRADER_MARS_JAR names, or else the cached one, or None. It never downloads."""
    if named := os.environ.get(JAR_VARIABLE):
        try:
            return open_jar(Path(named))
        except UsageError as error:
            raise UsageError(f"{JAR_VARIABLE}: {error}") from None
    return open_jar(cached_jar_path()) if cached_jar_path().exists() else None


def open_jar(path: Path) -> Jar:
    """Raises UsageError unless the file is a jar with MARS in it, and no fork that is known to differ."""
    try:
        with path.open("rb") as stream:
            data = stream.read(_MAX_JAR_BYTES)
        names = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    except OSError as error:
        raise UsageError(f"cannot read the MARS jar {path}: {error.strerror}. {_HOW_TO_GET}") from None
    except zipfile.BadZipFile:
        raise _refusal(path, "it is not a jar file") from None
    if "mars/MipsProgram.class" in names:
        raise _refusal(path, "it is a course's fork of MARS (version 5), whose classes differ from 4.5's")
    if "mars/MIPSprogram.class" not in names:
        raise _refusal(path, "it does not contain MARS")
    return Jar(path.resolve(), hashlib.sha256(data).hexdigest())


def install_jar(jar: Jar) -> Jar:
    """Copy it into the cache, in place of any that is there, and return the copy."""
    write_file(cached_jar_path(), jar.path.read_bytes())
    return Jar(cached_jar_path(), jar.sha256)


def download_jar(url: str = OFFICIAL_URL, sha256: str = OFFICIAL_SHA256) -> Jar:
    """It goes into the cache only if its digest is right. Raises EngineError."""
    import http.client
    import urllib.request

    by_hand = "Download it another way, then run `grader setup --mars-jar Mars4_5.jar`."
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            data = response.read(_MAX_JAR_BYTES)
    except (OSError, http.client.HTTPException) as error:
        raise EngineError(f"cannot download {url}: {getattr(error, 'reason', error)}. {by_hand}") from None
    if (found := hashlib.sha256(data).hexdigest()) != sha256:
        raise EngineError(f"the download from {url} has SHA-256 {found}, not {sha256}. {by_hand}")
    write_file(cached_jar_path(), data)
    return Jar(cached_jar_path(), sha256)


def _refusal(path: Path, reason: str) -> UsageError:
    return UsageError(f"the grader cannot drive {path}: {reason}. {_HOW_TO_GET}")
