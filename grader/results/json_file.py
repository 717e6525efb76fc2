"""results.json and its schema."""

from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from grader.results.model import Results
from grader.support.errors import UsageError
from grader.support.files import write_file

RESULTS_FILE = "results.json"
_ADAPTER = TypeAdapter(Results)


def write_json(results: Results, path: Path) -> None:
    """The file survives a power cut, since every other report can be made from it."""
    write_file(path, _ADAPTER.dump_json(results) + b"\n", is_precious=True)


def read_json(path: Path) -> Results:
    """Raises UsageError if the file is missing, damaged or from a newer grader."""
    try:
        return _ADAPTER.validate_json(path.read_bytes())
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}. `grader grade` writes it") from None
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("format",) and isinstance(problem["input"], int):
            raise UsageError(f"{path} is from a newer grader. Upgrade mars-grader") from None
        raise UsageError(f"{path} is damaged ({problem['msg']}). Run `grader grade` again") from None


def json_schema() -> dict[str, Any]:
    """That of results.json, as docs/results.schema.json publishes it."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_ADAPTER.json_schema()}
