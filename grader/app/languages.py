"""The list of languages. Each is imported only when it is used, so that `check` starts at once."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from grader.assignment.model import Assignment
from grader.language import Language, Reading
from grader.support.errors import UsageError
from grader.support.filenames import suffix_of

AnyLanguage = Language[Any, Any]
"""A language whose own types the caller does not know. The caller only hands back what it was given."""

Capability = TypeVar("Capability")


class Listed(NamedTuple):
    """What is known of a language without importing it."""

    title: str
    suffixes: tuple[str, ...]
    """Of its programs."""
    get: Callable[[], AnyLanguage]


def _mips() -> AnyLanguage:
    from grader.mips.language import Mips

    return Mips()


def _c() -> AnyLanguage:
    from grader.c.language import C

    return C()


LANGUAGES = {"mips": Listed("MIPS", (".asm", ".s"), _mips), "c": Listed("C", (".c",), _c)}
USUAL_LANGUAGE = "mips"
"""That of an assignment which names none."""


def language_of(assignment: Assignment) -> AnyLanguage:
    """The one that loaded it."""
    return LANGUAGES[assignment.language].get()


def all_languages() -> list[AnyLanguage]:
    """This imports every one."""
    return [listed.get() for listed in LANGUAGES.values()]


@cache
def _readings() -> dict[str, Reading]:
    readings = (language.reading() for language in all_languages())
    return {suffix: reading for reading in readings for suffix in reading.suffixes}


def reading_for(file: str) -> Reading | None:
    """By its name. None for prose."""
    return _readings().get(suffix_of(PurePosixPath(file)))


def other_language(suffixes: Collection[str], language: str) -> str | None:
    """The language that files with these suffixes are in, if someone has plainly forgotten to name it."""
    present = [name for name, listed in LANGUAGES.items() if not set(listed.suffixes).isdisjoint(suffixes)]
    if not present or language in present or USUAL_LANGUAGE in present:
        return None
    return present[0]


def require_capability(
    assignment: Assignment, feature: str, ask: Callable[[AnyLanguage], Capability | None]
) -> Capability:
    """What `ask` gets from the assignment's language. Raises UsageError if that lacks it."""
    if capability := ask(language_of(assignment)):
        return capability
    able = " and ".join(listed.title for listed in LANGUAGES.values() if ask(listed.get()))
    raise UsageError(f"{feature} works only for {able} assignments, and {assignment.name} is not one")
