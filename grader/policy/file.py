"""Loads a policy file, and refuses any mistake in it with its line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

from grader.policy.people import AmbiguousNameError, Directory, Named
from grader.policy.schema import PolicyFile
from grader.results.by_hand import Criterion
from grader.results.model import CaseInfo
from grader.support.document import Document, KeyPath
from grader.support.errors import UsageError, suggest
from grader.support.schema import validate
from grader.support.spreadsheet import heading, parse_number
from grader.support.text import one_line, points

_TAKEN_HEADINGS = ("id", "student", "work")


Value = TypeVar("Value")


@dataclass(frozen=True)
class Entry(Generic[Value]):
    """Something that a policy says, at those keys, of a student or a group."""

    keys: KeyPath
    student: str
    value: Value
    part: str | None = None
    is_about_the_work: bool = False
    """If so, it reaches all who share that work."""


class CoursePolicy:
    """A policy file, whose content is `says`. Without a path it is the empty policy."""

    def __init__(self, path: Path | None) -> None:
        self._document = Document(path) if path else Document(Path("the policy"), "{}")
        _drop_empty_sections(self._document.data)
        self.says = validate(self._document, PolicyFile)
        self.reached: dict[str, dict[str, None]] = {}
        """By id, the sections that have named that student so far."""
        self.rubric = tuple(self._criteria())
        for index, replacement in enumerate(self.says.replacements):
            if (replacement.attempt is None) == (replacement.file is None):
                raise self.error(
                    ["replacements", index], "give either an earlier `attempt` or a repaired `file`"
                )

    def error(self, keys: KeyPath, message: str) -> UsageError:
        """An error to raise, which names the file and the line of those keys."""
        return self._document.error(keys, message)

    def path_of(self, written: str) -> Path:
        """A path starts at the policy's folder."""
        return self._document.path.parent / Path(written.replace("\\", "/")).expanduser()

    def file(self, keys: KeyPath, written: str) -> Path:
        """The file `written` at those keys, which must exist."""
        path = self.path_of(written)
        if path.is_dir():
            raise self.error(keys, f"{path} is a folder. Name one file in it, or for C, a zip of it")
        if not path.is_file():
            raise self.error(keys, f"there is no file {path}. Paths start at the policy's own folder")
        return path

    def by_student(
        self, entries: Iterable[Entry[Value]], noun: str, directory: Directory, notices: list[str]
    ) -> dict[tuple[str, str | None], Value]:
        """Each entry's value, by the id of everyone whom it names and by its part.

        A member's own entry comes before their group's. Raises UsageError if someone has two of one sort.
        """
        own: dict[tuple[str, str | None], Value] = {}
        common: dict[tuple[str, str | None], Value] = {}
        for entry in entries:
            named = self._named(entry, directory, notices)
            found = common if named.is_group else own
            for id_ in directory.sharing(named.ids) if entry.is_about_the_work else named.ids:
                if (id_, entry.part) in found:
                    raise self.error(entry.keys, f"{id_} already has {noun}. Remove one")
                found[id_, entry.part] = entry.value
                section = entry.keys[1] if entry.keys[0] == "late" else entry.keys[0]
                self.reached.setdefault(id_, {})[f"{section} as '{entry.student}'"] = None
        return common | own

    def _named(self, entry: Entry[Value], directory: Directory, notices: list[str]) -> Named:
        """A student who has yet to submit is no mistake, but a misspelt one looks the same."""
        try:
            named = directory.find(entry.student)
        except AmbiguousNameError as error:
            raise self.error(entry.keys, str(error)) from None
        if not named.ids or (entry.is_about_the_work and directory.is_absent(named.ids[0])):
            advice = "" if named.ids else directory.advice(entry.student)
            message = f"no submission is from '{entry.student}', so this has no effect.{advice}"
            notices.append(one_line(str(self.error(entry.keys, message))))
            return Named([])
        return named

    def ruling(self, case_id: str) -> tuple[Literal["void", "credit"] | None, str]:
        """What staff have ruled on a case, and why. None if it counts as usual."""
        if case_id in self.says.void:
            return "void", one_line(self.says.void[case_id])
        if case_id in self.says.credit:
            return "credit", one_line(self.says.credit[case_id])
        return None, ""

    def check_against(
        self, parts: Mapping[str, float], cases: Mapping[str, CaseInfo], rubric: Sequence[Criterion]
    ) -> None:
        """Raise UsageError where the policy does not fit the assignment, whose own criteria are `rubric`."""
        self._check_rulings(parts, cases)
        self._check_criteria({*parts, *(own.id for own in rubric)})
        total = sum(parts.values()) + sum(criterion.max_score for criterion in (*rubric, *self.rubric))
        self._check_overrides(parts, total)
        if (self.says.no_submission or 0) > total:
            raise self.error(
                ["no_submission"], f"no_submission is more than the {points(total)} that are available"
            )

    def _check_rulings(self, parts: Mapping[str, float], cases: Mapping[str, CaseInfo]) -> None:
        for section, ids in (("void", self.says.void), ("credit", self.says.credit)):
            for id_ in ids:
                if id_ not in cases:
                    raise self.error([section, id_], f"there is no case '{id_}'. {suggest(id_, cases)}")
                if id_ in self.says.void and id_ in self.says.credit:
                    raise self.error([section, id_], f"'{id_}' is both void and credited. Remove one")
        scored = {info.part for id_, info in cases.items() if id_ not in self.says.void}
        if emptied := [part for part in parts if part not in scored]:
            raise self.error(
                ["void"], f"every case of {emptied[0]} is void, so nothing is left to score. Use `credit`"
            )

    def _check_criteria(self, taken: set[str]) -> None:
        for index, criterion in enumerate(self.rubric):
            if criterion.id in taken:
                raise self.error(
                    ["rubric", index, "id"], f"'{criterion.id}' is the assignment's. Choose another id"
                )

    def _check_overrides(self, parts: Mapping[str, float], total: float) -> None:
        for index, override in enumerate(self.says.overrides):
            if override.part is not None and override.part not in parts:
                message = f"there is no part '{override.part}'. {suggest(override.part, parts)}"
                raise self.error(["overrides", index, "part"], message)
            if override.score > (most := round(parts.get(override.part or "", total), 2)):
                message = (
                    f"score: {points(override.score)} is more than the {points(most)} that are available"
                )
                raise self.error(["overrides", index, "score"], message)

    def _criteria(self) -> Iterator[Criterion]:
        taken = set(_TAKEN_HEADINGS)
        for index, section in enumerate(self.says.rubric):
            own = {heading(section.id), heading(f"{section.id} comment")}
            if not taken.isdisjoint(own):
                raise self.error(
                    ["rubric", index, "id"], f"'{section.id}' is already in use. Choose another id"
                )
            taken |= own
            names = set(map(heading, section.levels)) - {""}
            if len(names) < len(section.levels) or any(parse_number(name) is not None for name in names):
                raise self.error(
                    ["rubric", index, "levels"], "give each level a word of its own, such as Good"
                )
            levels = {one_line(name): worth for name, worth in section.levels.items()}
            yield Criterion(section.id, one_line(section.says), levels, tuple(section.code))


def _drop_empty_sections(data: object) -> None:
    """A heading whose entries are all commented out is as good as absent."""
    if isinstance(data, dict):
        for key in [key for key, value in data.items() if value == "" and key != "crash_cap"]:
            del data[key]
        late = data.get("late")
        if isinstance(late, dict) and late.get("extensions") == "":
            del late["extensions"]
