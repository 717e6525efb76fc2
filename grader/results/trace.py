"""A stretch of a failing run, instruction by instruction, for the stepper on a student's page."""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Trace:
    """`data` is base64 of zlib of JSON, for the page's script. stepper-run.js says what is in that."""

    case: str
    data: str
    version: int = 1


def packed_trace(case: str, content: dict[str, Any]) -> Trace:
    """From plain data."""
    text = json.dumps(content, separators=(",", ":"))
    return Trace(case, base64.b64encode(zlib.compress(text.encode())).decode())
