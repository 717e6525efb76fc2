"""The inputs and outputs in an instructor's folder of tests."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.support.errors import UsageError

_ROLES = {".in": "stdin", ".args": "arguments", ".out": "output", ".expected": "output"}
_SECRET = re.compile(r"hidden|secret|private", re.IGNORECASE)


@dataclass
class Sample:
    """The files that share a name, but for their suffixes."""

    stem: str
    files: dict[str, str] = field(default_factory=dict)
    """Their paths, as `stdin`, `arguments` or `output`."""


def samples_among(paths: Iterable[str]) -> list[Sample]:
    """In the order in which a person would number them. Raises UsageError for two outputs of one input."""
    samples: dict[str, Sample] = {}
    for path in map(PurePosixPath, sorted(paths, key=_as_numbered)):
        plain = path.with_suffix("") if path.suffix.lower() == ".txt" else path  # Notepad adds that
        if role := _ROLES.get(plain.suffix.lower()):
            stem = str(plain.with_suffix(""))
            files = samples.setdefault(stem, Sample(stem)).files
            if role in files:
                raise UsageError(f"{files[role]} and {path} are both the {role} of one test. Remove one")
            files[role] = str(path)
    return list(samples.values())


def _as_numbered(path: str) -> list[tuple[int, str]]:
    return [(len(piece), piece) if piece.isdigit() else (0, piece) for piece in re.split(r"(\d+)", path)]


def is_secret(path: str) -> bool:
    """Whether its name, or its folder's, says that students are not to see it."""
    return bool(_SECRET.search(path))


def new_id(wanted: str, taken: set[str]) -> str:
    """A valid id, as near to the `wanted` one as can be. It is added to those `taken`."""
    plain = re.sub(r"[^A-Za-z0-9_.-]+", "-", wanted).strip(".-")[:100] or "test"
    name, copies = plain, 1
    while name in taken:
        copies += 1
        name = f"{plain}-{copies}"
    taken.add(name)
    return name


def named_in(sample: Sample, stems: Iterable[str]) -> list[str]:
    """The longest of the programs' names that are in its own or its folder's, as whole words."""
    named = [stem for stem in stems if re.search(_as_words(stem), _spaced(sample.stem))]
    longest = max(map(len, named), default=0)
    return [stem for stem in named if len(stem) == longest]


def _spaced(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.lower())


def _as_words(stem: str) -> str:
    """A pattern for a name as whole words, which a number may follow directly."""
    words = _spaced(stem)
    return rf"(?<![a-z0-9]){re.escape(words)}" + (r"(?![0-9])" if words[-1:].isdigit() else r"(?![a-z])")
