"""Cases with their expected values worked out, as a student's bundle holds them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from grader.assignment.model import Bundle
from grader.layout.bitmap import PictureChecker
from grader.layout.raw import words_in
from grader.layout.saving import Saver, restore
from grader.mips.suite.model import MipsCase, MipsPart, Step, Story
from grader.mips.suite.scripts import script_from_plain
from grader.mips.suite.signature import Signature
from grader.support.errors import AssignmentError

CASES_FILE, STORIES_FILE = "expected.json", "replays.json"
_FORMAT = 1
_CASE_FIELDS = ("id", "about", "weight", "given", "returns", "leaves", "handed_over")
_FIELDS_WHERE_SET = (
    "hidden",
    "blanks",
    "watched",
    "borrows",
    "reads",
    "landmarks",
    "ends_in",
    "script",
    "may_run_on",
    "must_run_on",
)


def freeze(parts: Sequence[MipsPart], bundle: Bundle, has_reference: bool) -> dict[str, bytes]:
    """The bundle's two files, by name. A signature is saved unless a reference that has it goes with them."""
    cases = {part.id: [as_plain(case, part.cases[0].signature) for case in part.cases] for part in parts}
    stories = {case.id: case.story() for part in parts for case in part.cases if case.story}
    saver = Saver(set(words_in([cases, stories])))
    signatures = {}
    for part in parts:
        is_in_reference = has_reference and part.is_by_reference
        signatures[part.id] = None if is_in_reference else saved_signature(part.cases[0].signature, saver)
    content = {"format": _FORMAT, **bundle._asdict(), "has_reference": has_reference, "cases": cases}
    content |= {"signatures": signatures, "notations": saver.notations}
    files = {CASES_FILE: content, STORIES_FILE: {"format": _FORMAT, "stories": stories}}
    return {name: json.dumps(data, separators=(",", ":")).encode() for name, data in files.items()}


def saved_signature(signature: Signature, saver: Saver) -> Any:
    """As plain data."""
    return saver.save({field.name: getattr(signature, field.name) for field in fields(signature)})


def as_plain(case: MipsCase, usual: Signature) -> dict[str, Any]:
    """It has its results' types only if those are not the `usual` ones, as a model's pointer may not be."""
    names = [*_CASE_FIELDS, *(name for name in _FIELDS_WHERE_SET if getattr(case, name))]
    plain = {name: getattr(case, name) for name in names}
    if case.checker:
        plain["checker"] = case.checker.__name__
    if case.signature.results != usual.results:
        plain["results"] = Saver(()).save(case.signature.results)
    return plain


def from_plain(plain: Mapping[str, Any], part: str, usual: Signature) -> MipsCase:
    """The reverse of `as_plain`."""
    values = dict(plain)
    values.pop("has_plain_devices", None)  # some bundles say so, and now every case without keys has them
    values.pop("checker", None)  # only a reference has it
    if "script" in values:
        values["script"] = script_from_plain(values["script"])
    if results := values.pop("results", None):
        usual = replace(usual, results=restore(results, []))
    return MipsCase(part=part, signature=usual, **values)


class FrozenCases:
    """Reads back what `freeze` wrote. Raises AssignmentError if a file is damaged or too new."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._content = self._read(CASES_FILE)
        self.bundle = Bundle(self._content["revision"], self._content["hidden"])
        self.has_reference: bool = self._content["has_reference"]

    def _read(self, name: str) -> Any:
        try:
            content = json.loads((self._folder / name).read_bytes())
            if content["format"] == _FORMAT:
                return content
        except (OSError, ValueError, LookupError, TypeError):
            pass
        raise AssignmentError(
            f"{self._folder / name} is damaged, or from a newer grader. Get the bundle again"
        )

    @cached_property
    def _stories(self) -> Any:
        """They are large, and needed only after a failure."""
        return self._read(STORIES_FILE)["stories"]

    def _story(self, case_id: str) -> Story | None:
        if case_id not in self._stories:
            return None
        function, noun, steps = self._stories[case_id]
        numbered = [
            Step({int(index): word for index, word in words.items()}, *rest) for words, *rest in steps
        ]
        return Story(function, noun, numbered)

    def signature(self, part: str) -> Signature | None:
        """None if the bundle's reference has it."""
        if part not in self._content["cases"]:
            raise AssignmentError(f"{self._folder / CASES_FILE} has no part {part}. Get the bundle again")
        saved = self._content["signatures"][part]
        return Signature(**restore(saved, self._content["notations"])) if saved else None

    def cases(
        self, part: str, signature: Signature, checkers: Mapping[str, PictureChecker]
    ) -> list[MipsCase]:
        """Those of one part."""
        return [
            replace(
                from_plain(plain, part, signature),
                story=partial(self._story, plain["id"]),
                checker=checkers[plain["checker"]] if "checker" in plain else None,
            )
            for plain in self._content["cases"][part]
        ]
