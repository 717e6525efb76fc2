"""What both kinds of export are made of."""

import os
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import grader
from grader.app.assignments import load_assignment
from grader.assignment.model import Assignment
from grader.assignment.reference import Reference
from grader.support.errors import AssignmentError, UsageError
from grader.support.files import replacing, visible_files, write_files

_SCRIPTS = Path(__file__).parent / "scripts"
_FOR_THE_DESK = ("flask", "waitress")
_MARK = "made-by-grader-export"


def own_package() -> dict[str, bytes]:
    """The very grader that made the export goes with it, so that the two cannot disagree."""
    package = Path(grader.__file__).parent
    # The bundled references and the template would give away what an instructor has held back.
    kept = [name for name in visible_files(package) if {"bundled", "template", "web"}.isdisjoint(name.parts)]
    requirements = metadata.requires("mars-grader") or ()
    needs = [line for line in requirements if "extra ==" not in line and not line.startswith(_FOR_THE_DESK)]
    files = {f"grader/{name.as_posix()}": (package / name).read_bytes() for name in kept}
    return files | {"requirements.txt": "".join(f"{line}\n" for line in needs).encode(), _MARK: b""}


def reference_files(reference: Reference, name: str) -> dict[str, bytes]:
    """Its files, by their paths in an export where it is called `name`."""
    return {f"reference/{name}/{path}": data for path, data in reference.contents.items()}


@contextmanager
def unpacked(files: Mapping[str, bytes], name: str) -> Iterator[Assignment]:
    """The assignment as it will be at the other end."""
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        try:
            assignment = load_assignment(Path(scratch, "cases", name))
        except AssignmentError as error:
            problem = str(error).replace(f"{scratch}{os.sep}", "")
            raise UsageError(
                f"the export would not work: {problem}\nOnly cases/{name} and its reference go in it"
            ) from None
        yield assignment


def script(name: str, **values: str) -> bytes:
    """With the line ends that its system needs, however the checkout has them."""
    text = (_SCRIPTS / name).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key}@", value)
    return text.replace("\n", "\r\n" if name.endswith(".bat") else "\n").encode()


def write_zip(files: Mapping[str, bytes], path: Path) -> None:
    """The same files give the same bytes. Only an earlier export is ever replaced."""
    if path.suffix.lower() != ".zip":
        raise UsageError(
            f"an export is a zip file, so give --out a name such as {path.with_suffix('.zip').name}"
        )
    if path.exists() and not _is_export(path):
        raise UsageError(f"{path} exists, and is not an earlier export. Choose another --out")
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would be ignored
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)


def _is_export(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return any(name.endswith(_MARK) for name in archive.namelist())
