"""What staff have decided about single students: overrides, earlier attempts and repaired files."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from grader.policy.file import CoursePolicy, Entry
from grader.policy.first_met import FirstMet, work_tag
from grader.policy.people import Directory
from grader.policy.schema import OverrideSection, ReplacementSection
from grader.results.model import SubmissionResult
from grader.results.provenance import ROSTER_ONLY
from grader.support.document import KeyPath


@dataclass
class Decisions:
    """Those about one student. `choice` is the replacement's attempt, or the path of its file."""

    overrides: dict[str | None, OverrideSection] = field(default_factory=dict)
    """By part. The total's is under None."""
    replacement: ReplacementSection | None = None
    choice: int | Path | None = None

    def doubts(self, submission: SubmissionResult, first_met: FirstMet) -> list[str]:
        """Why they may not fit this work: it has changed since, or the replacement is not what was graded."""
        doubts = []

        def check(
            noun: str, entry: OverrideSection | ReplacementSection, work: str, *what: str | float | None
        ) -> None:
            has_changed = first_met.has_changed(work, submission.id, entry.comment, *what)
            # Work that arrives later has another id than the roster gave its student.
            unowned = (ROSTER_ONLY, entry.student, entry.comment, *what)
            if submission.is_absent or first_met.tag_of(*unowned):
                has_changed |= first_met.has_changed(work, *unowned)
            if entry.work != work_tag(work) and (entry.work or has_changed):
                doubts.append(
                    f"the work changed after its {noun} was written. "
                    f"If that still holds, give it `work: {work_tag(work)}`"
                )

        for override in self.overrides.values():
            check("override", override, submission.digest, override.part, override.score)
        if not self._was_followed(submission):
            doubts.append("its replacement in the policy is not what was graded. Run `grader grade` again")
        elif wanted := self.replacement:
            check("replacement", wanted, submission.handed_in, wanted.attempt, wanted.file)
        return doubts

    def _was_followed(self, submission: SubmissionResult) -> bool:
        swap = submission.replacement
        if swap is None or self.choice is None:
            return swap is None and self.choice is None
        if isinstance(self.choice, int):
            return swap.attempt == self.choice
        return swap.repair == hashlib.sha256(self.choice.read_bytes()).hexdigest()


def find_decisions(policy: CoursePolicy, directory: Directory, notices: list[str]) -> dict[str, Decisions]:
    """By id. An entry that reaches nobody adds to `notices`, and a repeat raises UsageError."""
    found: dict[str, Decisions] = defaultdict(Decisions)
    overrides = (
        Entry(["overrides", index, "student"], override.student, override, override.part)
        for index, override in enumerate(policy.says.overrides)
    )
    for (id_, part), override in policy.by_student(overrides, "this override", directory, notices).items():
        found[id_].overrides[part] = override
    replacements = []
    for index, wanted in enumerate(policy.says.replacements):
        choice = policy.file(["replacements", index, "file"], wanted.file) if wanted.file else wanted.attempt
        keys: KeyPath = ["replacements", index, "student"]
        replacements.append(Entry(keys, wanted.student, (wanted, choice), is_about_the_work=True))
    for (id_, _), (wanted, choice) in policy.by_student(
        replacements, "a replacement", directory, notices
    ).items():
        found[id_].replacement, found[id_].choice = wanted, choice
    return found
