"""JSON Schemas for the YAML files, with which an editor completes and checks them."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from grader.app.languages import all_languages
from grader.policy.schema import PolicyFile
from grader.support.files import write_files


class _Plain(GenerateJsonSchema):
    """Defaults are held as fractions and lengths of time, which is not how anyone writes them."""

    def default_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_files() -> dict[str, bytes]:
    """Every language's and the policy's, by file name."""
    models = {name: model for language in all_languages() for name, model in language.schemas().items()}
    models["policy"] = PolicyFile
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(
            dialect | model.model_json_schema(schema_generator=_Plain), indent=1
        ).encode()
        + b"\n"
        for name, model in models.items()
    }


def export_schemas(folder: Path) -> list[str]:
    """Write them, and give their names."""
    files = schema_files()
    write_files(folder, files)
    return list(files)
