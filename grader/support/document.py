"""Reads YAML as text, lists and mappings, and remembers the line of every part.

No scalar is ever converted here, so `0170`, `no` and `1:30` reach their reader exactly as written.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from grader.support.errors import AssignmentError
from grader.support.text import decode_text

MAX_BYTES = 4 * 1024 * 1024
_MAX_DEPTH = 30
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

KeyPath = Sequence[str | int]


class Document:
    """One YAML file, or `text` that stands for one. Its content is `data`."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self._lines: dict[tuple[int, str | int], int] = {}  # by the container's identity and the key
        self._anchors: dict[str, Any] = {}
        self._merged: list[Any] = []  # kept alive, so that no identity is used twice
        text = self._read() if text is None else text
        try:
            self.data = self._parse(yaml.parse(text, Loader=_LOADER))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error, text.split("\n")) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, text.find(chr(error.character))) + 1
            raise self._error(
                line, f"YAML does not allow the character {error.character:#x}. Delete it"
            ) from None

    def error(self, keys: KeyPath, message: str, lines_below: int = 0) -> AssignmentError:
        """An error at the deepest of `keys` that the file has, or further down in that key's text."""
        line, node = 1, self.data
        for key in keys:
            if (id(node), key) not in self._lines:
                break
            line, node = self._lines[id(node), key], node[key]
        return self._error(line + lines_below, message)

    def _error(self, line: int, message: str) -> AssignmentError:
        return AssignmentError(f"{self.path}:{line}: {message}")

    def _read(self) -> str:
        try:
            with self.path.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise AssignmentError(f"cannot read {self.path}: {error.strerror}") from None
        if len(data) > MAX_BYTES:
            raise self._error(1, f"the file is over the limit of {MAX_BYTES:,} bytes")
        return decode_text(data).replace("\u00a0", " ")  # text pasted from a web page has no-break spaces

    def _parse(self, events: Iterator[Any]) -> Any:
        next(events)
        if isinstance(next(events), yaml.StreamEndEvent):
            raise self._error(1, "the file is empty")
        data = self._node(next(events), events, depth=0)
        next(events)
        if not isinstance(following := next(events), yaml.StreamEndEvent):
            raise self._error(_line(following), "a second YAML document starts here. Remove the `---`")
        return data

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(
                    _line(event), f"*{event.anchor} has no &{event.anchor} before it. If it is text, quote it"
                )
            return self._anchors[event.anchor]
        if event.tag is not None:
            raise self._error(
                _line(event), "tags are not supported. Put quotes around text that starts with `!`"
            )
        if depth > _MAX_DEPTH:
            raise self._error(_line(event), f"this is nested more than {_MAX_DEPTH} deep")
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            node = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                self._lines[id(node), len(node)] = _line(item)
                node.append(self._node(item, events, depth + 1))
        else:
            node = self._mapping(events, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _mapping(self, events: Iterator[Any], depth: int) -> dict[str, Any]:
        node: dict[str, Any] = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            key = self._node(event, events, depth + 1)
            if not isinstance(key, str):
                raise self._error(_line(event), "a key must be plain text")
            if key in node:
                first = self._lines[id(node), key]
                raise self._error(
                    _line(event), f"'{key}' is already given on line {first}. Remove one of them"
                )
            self._lines[id(node), key] = _line(event)
            node[key] = self._node(next(events), events, depth + 1)
        if "<<" in node:
            self._merge(node, node.pop("<<"))
        return node

    def _merge(self, node: dict[str, Any], sources: Any) -> None:
        self._merged.append(sources)
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise self._error(self._lines[id(node), "<<"], "`<<` needs a mapping to merge")
            for key in source.keys() - node.keys():
                node[key] = source[key]
                self._lines[id(node), key] = self._lines[id(source), key]

    def _syntax_error(self, error: yaml.MarkedYAMLError, lines: list[str]) -> AssignmentError:
        mark = error.problem_mark or error.context_mark
        index = min(mark.line if mark else 0, len(lines) - 1)
        indent = lines[index][: len(lines[index]) - len(lines[index].lstrip())]
        if "\t" in indent:
            return self._error(index + 1, "this line is indented with a tab. YAML needs spaces")
        if lines[index].startswith("```"):
            return self._error(index + 1, "this line is a Markdown fence, not YAML. Delete it")
        message = f"this is not valid YAML: {error.problem}"
        if error.context and error.context_mark and error.context_mark.line != index:
            message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
        return self._error(index + 1, f"{message}. Check the indentation, brackets and quotes")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
