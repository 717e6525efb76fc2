"""The kinds of value that YAML files share, and how a file is checked against its shape."""

import re
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from grader.support.document import Document, KeyPath
from grader.support.errors import suggest

FORMAT = 1


def parse_share(written: Any) -> Fraction:
    """From a percentage, such as `25%`."""
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?%", written) if isinstance(written, str) else None
    if not match or Fraction(match[1]) > 100:
        raise ValueError("expected a percentage from 0% to 100%, such as 25%")
    return Fraction(match[1]) / 100


def parse_identifier(written: str) -> str:
    """A name that is safe in a path, a URL or a column's heading."""
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,119}", written):
        raise ValueError("use up to 120 ASCII letters, digits, dots, hyphens and underscores")
    return written


def plain_number(written: Any) -> Any:
    """Refuse a number that could be read in two ways, such as 010 or 1,000."""
    if not isinstance(written, str) or not re.fullmatch(r"(0|[1-9][0-9]{0,15})(\.[0-9]{1,2})?", written):
        raise ValueError("expected a plain number such as 1000 or 2.5, without separators or leading zeros")
    return written


def as_list(written: Any) -> Any:
    """For a key that takes one value or several."""
    return [written] if isinstance(written, str) else written


ONE_OR_SEVERAL = WithJsonSchema(
    {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
)
Format = Annotated[Literal["1"], WithJsonSchema({"enum": [1, "1"]})]
Share = Annotated[
    Fraction, PlainValidator(parse_share), WithJsonSchema({"type": "string", "pattern": "^[0-9.]+ ?%$"})
]
Count = Annotated[int, BeforeValidator(plain_number)]
Points = Annotated[float, BeforeValidator(plain_number)]
Identifier = Annotated[str, AfterValidator(parse_identifier)]
Identifiers = Annotated[list[Identifier], BeforeValidator(as_list), ONE_OR_SEVERAL]
Names = Annotated[list[str], BeforeValidator(as_list), ONE_OR_SEVERAL]


class Section(BaseModel):
    """A mapping in a YAML file. A key that it does not name is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


SectionType = TypeVar("SectionType", bound=Section)
_PLAIN_WORDS = {
    "model_type": "expected keys with values (`key: value`)",
    "dict_type": "expected keys with values (`key: value`)",
    "list_type": "expected a list (`[a, b]`, or lines that start with `- `)",
    "string_type": "expected plain text",
    "too_short": "the list is empty",
}


def validate(document: Document, model: type[SectionType]) -> SectionType:
    """The document in that shape, or an AssignmentError at the line of its first mistake."""
    stated = document.data.get("format") if isinstance(document.data, dict) else None
    if isinstance(stated, str) and re.fullmatch(r"[0-9]{1,9}", stated) and int(stated) > FORMAT:
        raise document.error(["format"], f"format {stated} is newer than this grader. Upgrade mars-grader")
    try:
        return model.model_validate(document.data)
    except ValidationError as failure:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
    keys = error["loc"]
    name = next((key for key in reversed(keys) if isinstance(key, str) and key != "[key]"), "the file")
    if error["type"] == "extra_forbidden":
        message = f"unknown key '{name}'. {suggest(name, _keys_at(model, keys[:-1]))}"
    elif error["type"] == "missing":
        message = f"'{name}' is missing"
    else:
        said = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        message = f"{name}: {_PLAIN_WORDS.get(error['type'], said)}"
    raise document.error(keys, message)


def _keys_at(model: Any, keys: KeyPath) -> list[str]:
    for key in keys:
        model = get_args(model)[-1] if get_origin(model) else model.model_fields[key].annotation
        if isinstance(model, UnionType):  # an optional section
            model = get_args(model)[0]
    return [field.alias or name for name, field in model.model_fields.items()]
