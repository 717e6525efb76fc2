"""What every new course folder has."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from grader.app.authoring.schemas import schema_files
from grader.assignment.schema import parse_identifier
from grader.support.errors import UsageError
from grader.support.files import write_file

_TEMPLATES = Path(__file__).parents[2] / "mips/authoring/template"
_FROM_TEMPLATE = {
    "assignment.yaml": "cases/NAME/assignment.yaml",
    "clamp.yaml": "cases/NAME/clamp.yaml",
    "reference.txt": "reference/NAME/__init__.py",
    "strategies.txt": "reference/NAME/strategies.py",
    "model.txt": "submissions/NAME/model-solution/NAME.asm",
    "starter.txt": "submissions/NAME/blank-starter/NAME.asm",
}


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
        write_files(draft, {".gitignore": _template("gitignore.txt", name), "reports/.gitkeep": b""})
        yield draft
        shutil.copytree(draft, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_file(folder / name, data)


def fill_from_template(draft: Path) -> None:
    name = draft.name
    write_files(
        draft, {path.replace("NAME", name): _template(file, name) for file, path in _FROM_TEMPLATE.items()}
    )


def _template(file: str, name: str) -> bytes:
    return (_TEMPLATES / file).read_text(encoding="utf-8").replace("NAME", name).encode()
