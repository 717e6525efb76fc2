"""JSON Schemas for the YAML files, with which an editor completes and checks them."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from grader.assignment.schema import AssignmentFile, CaseFile, OwnCaseFile, Section
from grader.c.schema import CAssignmentFile, CCaseFile
from grader.policy.schema import PolicyFile

_MODELS: dict[str, type[Section]] = {
    "assignment": AssignmentFile,
    "cases": CaseFile,
    "own-cases": OwnCaseFile,
    "c-assignment": CAssignmentFile,
    "c-cases": CCaseFile,
    "policy": PolicyFile,
}


class _Plain(GenerateJsonSchema):
    """Defaults are held as fractions and lengths of time, which is not how anyone writes them."""

    def default_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_files() -> dict[str, bytes]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(
            dialect | model.model_json_schema(schema_generator=_Plain), indent=1
        ).encode()
        + b"\n"
        for name, model in _MODELS.items()
    }


def schema_line(name: str) -> str:
    """For a file in cases/NAME/."""
    return f"# yaml-language-server: $schema=../../.schemas/{name}.schema.json\n"
