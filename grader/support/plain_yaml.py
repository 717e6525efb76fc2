"""Writes YAML as a person would. Every value is read back as text, so numbers need no quotes."""

from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    return dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None if text else '"'
    )


_Dumper.yaml_implicit_resolvers = {}
_Dumper.add_representer(str, _text)


def as_written(value: Any) -> Any:
    """As it would come from a file."""
    if isinstance(value, dict):
        return {str(key): as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_written(item) for item in value]
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def dump(data: Any, width: int = 100) -> str:
    """The text of a file that reads back as `as_written(data)`."""
    return yaml.dump(as_written(data), Dumper=_Dumper, sort_keys=False, width=width, allow_unicode=True)


def schema_line(name: str) -> str:
    """The first line of a file in a course's cases/NAME/, which lets an editor complete it."""
    return f"# yaml-language-server: $schema=../../.schemas/{name}.schema.json\n"
