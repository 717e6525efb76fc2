"""What staff have decided about single students: overrides, earlier attempts and repaired files."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.assignment.version import digest
from grader.people import Directory
from grader.policy.file import CoursePolicy
from grader.policy.marks import work_tag
from grader.policy.schema import OverrideSection, ReplacementSection
from grader.results import SubmissionResult


@dataclass
class Decisions:
    overrides: dict[str | None, OverrideSection] = field(default_factory=dict)
    """By part. The total's is under None."""
    replacement: ReplacementSection | None = None
    choice: int | Path | None = None

    def doubts(self, submission: SubmissionResult, first_met: dict[str, str]) -> Iterator[str]:
        """Each decision is tied to the work that it first met, which `first_met` remembers."""
        swap = submission.replacement
        for override in self.overrides.values():
            key = digest(submission.id, override.part, override.score, override.comment)
            yield from _if_changed("override", override.work, submission.digest, key, first_met)
        if not self._was_followed(submission):
            yield "its replacement in the policy is not what was graded. Run `grader grade` again"
        elif self.replacement and swap:
            wanted = self.replacement
            key = digest(submission.id, wanted.attempt, wanted.file, wanted.comment)
            yield from _if_changed("replacement", wanted.work, swap.replaced, key, first_met)

    def _was_followed(self, submission: SubmissionResult) -> bool:
        swap = submission.replacement
        if swap is None or self.choice is None:
            return swap is None and self.choice is None
        if isinstance(self.choice, int):
            return swap.attempt == self.choice
        return swap.repair == hashlib.sha256(self.choice.read_bytes()).hexdigest()


def _if_changed(
    noun: str, stated: str | None, work: str, key: str, first_met: dict[str, str]
) -> Iterator[str]:
    tag = work_tag(work)
    if (stated or first_met.setdefault(key[:20], tag)) != tag:
        yield f"the work changed after its {noun} was written. If that still holds, give it `work: {tag}`"


def find_decisions(policy: CoursePolicy, directory: Directory, notices: list[str]) -> dict[str, Decisions]:
    found: dict[str, Decisions] = {}
    for index, override in enumerate(policy.says.overrides):
        if id_ := policy.student(["overrides", index, "student"], override.student, directory, notices):
            overrides = found.setdefault(id_, Decisions()).overrides
            if overrides.setdefault(override.part, override) is not override:
                raise policy.error(["overrides", index], f"{id_} already has this override. Remove one")
    for index, wanted in enumerate(policy.says.replacements):
        choice = policy.file(["replacements", index, "file"], wanted.file) if wanted.file else wanted.attempt
        if id_ := policy.student(["replacements", index, "student"], wanted.student, directory, notices):
            if (decisions := found.setdefault(id_, Decisions())).replacement:
                raise policy.error(["replacements", index], f"{id_} already has a replacement. Remove one")
            decisions.replacement, decisions.choice = wanted, choice
    return found
