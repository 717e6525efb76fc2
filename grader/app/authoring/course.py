"""What every new course folder has."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.app.authoring.schemas import schema_files
from grader.support.errors import UsageError
from grader.support.files import write_files
from grader.support.schema import parse_identifier


@contextmanager
def new_course(folder: Path) -> Iterator[Path]:
    """Gives a draft to fill, which becomes the folder only if all goes well."""
    name = folder.resolve().name
    try:
        parse_identifier(name)
    except ValueError as error:
        raise UsageError(f"'{name}' cannot name an assignment: {error}") from None
    if folder.is_file() or (folder.is_dir() and any(item.name != ".git" for item in folder.iterdir())):
        raise UsageError(f"{folder} exists, and is not empty. Choose another name")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, name)
        write_files(draft, {f".schemas/{file}": data for file, data in schema_files().items()})
        write_files(draft, {".gitignore": _ignored(name), "reports/.gitkeep": b""})
        yield draft
        shutil.copytree(draft, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))


def _ignored(name: str) -> bytes:
    """What keeps students' work out of the course's repository."""
    text = Path(__file__).with_name("gitignore.txt").read_text(encoding="utf-8")
    return text.replace("NAME", name).encode()
