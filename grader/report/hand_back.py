"""Which pages go back to students, and under what names."""

import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.report.page_names import page_names
from grader.results.model import Status, SubmissionResult
from grader.support.files import replacing
from grader.support.text import count

ZIP_FILE = "feedback.zip"


@dataclass(frozen=True)
class HandBack:
    """Only a page with a final score goes back, since a student takes any score for the grade."""

    members: dict[str, str]
    """By id, the page's name in the zip. No two are the same."""
    left_out: int
    not_for_upload: int
    """How many lack their LMS's name, because it is someone else's too."""

    @property
    def summary(self) -> str:
        """For the instructor."""
        summary = f"{count(len(self.members), 'page')}."
        if self.left_out:
            summary += f" Left out, for want of a final score: {self.left_out:,}."
        if self.not_for_upload:
            summary += (
                f" To send with mail-merge.csv, as the LMS has one name for several: {self.not_for_upload:,}."
            )
        return summary


def hand_back(submissions: Sequence[SubmissionResult]) -> HandBack:
    """An LMS gives a file to all whom its name stands for, so a name that is shared goes to nobody."""
    own = page_names(submissions)
    wanted = {one.id: (one.receipt and one.receipt.page_name) or own[one.id] for one in submissions}
    claims = Counter(name for id_ in own for name in {own[id_].casefold(), wanted[id_].casefold()})
    members = {
        one.id: wanted[one.id] if claims[wanted[one.id].casefold()] == 1 else own[one.id]
        for one in submissions
        if one.status is Status.GRADED
    }
    renamed = sum(name != wanted[id_] for id_, name in members.items())
    return HandBack(members, len(submissions) - len(members), renamed)


def write_zip(pages: dict[str, Path], path: Path) -> None:
    """`pages` has the file for each member's name."""
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, page in pages.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, page.read_bytes(), zipfile.ZIP_DEFLATED)
