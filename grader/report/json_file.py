"""results.json and its schema."""

from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from grader.files import write_file
from grader.results import Results

_ADAPTER = TypeAdapter(Results)


def write_json(results: Results, path: Path) -> None:
    write_file(path, _ADAPTER.dump_json(results) + b"\n")


def read_json(path: Path) -> Results:
    return _ADAPTER.validate_json(path.read_bytes())


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_ADAPTER.json_schema()}
