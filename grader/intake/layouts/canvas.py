"""Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_... when grading is anonymous."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.intake.archives import is_archive
from grader.intake.choice import CANVAS_COPY
from grader.intake.entries import Entry
from grader.intake.layouts.delivery import Delivery, matching
from grader.intake.wanted import Wanted
from grader.results.provenance import Receipt

_REST = r"_(?:(?P<attachment>\d{1,20})_|(?=(?:text|link)\.html$))(?P<file>.+)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]{5})" + _REST, re.DOTALL)
_NAMED = re.compile(
    r"(?!(?:LATE_)?anon_\w{5}_)(?P<name>[^A-Z ]*?)(?P<late>_LATE)?_(?P<user>\d+)" + _REST, re.DOTALL
)


class _Upload(NamedTuple):
    attachment: int
    is_late: bool
    entry: Entry


def deliveries(entries: Sequence[Entry], wanted: Wanted) -> list[Delivery]:
    """One for each attempt. There are none if the numbers in the names do not look like users' ids."""
    uploads: dict[tuple[str, str], list[_Upload]] = defaultdict(list)
    loose = [entry for entry in entries if entry.is_loose]
    for match, entry in (*matching(loose, _ANONYMOUS), *matching(loose, _pattern_of_names(loose))):
        uploads[match["name"], match["user"]].append(
            _Upload(int(match["attachment"] or 0), bool(match["late"]), entry)
        )
    if len({user for _, user in uploads}) * 2 <= len(uploads):
        return []  # a number that most share is a year or a section, not a user
    return [
        _delivery(name, user, attempt, order)
        for (name, user), own in uploads.items()
        for order, attempt in enumerate(_attempts(own, wanted))
    ]


def _pattern_of_names(entries: Sequence[Entry]) -> re.Pattern[str]:
    """Groups called team_1, team_2 and so on look like namesakes whose files all start with numbers."""
    matches = [match for match, _ in matching(entries, _NAMED)]
    owners = {(match["name"], match["user"]) for match in matches}
    for name, times in Counter(name for name, _ in owners).most_common(1):
        numbered = re.compile(
            rf"(?P<name>{re.escape(name)}_\d+|[^A-Z ]*?)(?P<late>_LATE)?_(?P<user>\d+){_REST}", re.DOTALL
        )
        longer = (numbered.fullmatch(match[0]) for match in matches if match["name"] == name)
        if times > 1 and 2 * times > len(owners) and all(match and match["name"] != name for match in longer):
            return numbered
    return _NAMED


def _attempts(uploads: list[_Upload], wanted: Wanted) -> list[list[_Upload]]:
    """A download has one attempt each. Where two were put together, a later upload has a greater number."""
    on_time = [upload for upload in uploads if not upload.is_late]
    if 0 < len(on_time) < len(uploads):  # the mark is on a whole attempt, so these are two
        later = [upload for upload in uploads if upload.is_late or not _is_work(upload, wanted)]
        return [*_by_version(on_time, wanted), *_by_version(later, wanted)]
    return _by_version(uploads, wanted)


def _is_work(upload: _Upload, wanted: Wanted) -> bool:
    return wanted.is_named(upload.entry.path) or is_archive(upload.entry.parts[0])


def _by_version(uploads: list[_Upload], wanted: Wanted) -> list[list[_Upload]]:
    versions: dict[object, list[_Upload]] = defaultdict(list)
    for upload in sorted(uploads, key=lambda upload: upload.attachment):
        name = upload.entry.parts[0]
        is_work = _is_work(upload, wanted)
        versions[re.sub(rf"{CANVAS_COPY}(?=\.)", "", name) if is_work else (name, upload.attachment)].append(
            upload
        )
    count = max(map(len, versions.values()))
    return [
        [same[max(0, len(same) - count + number)] for same in versions.values()] for number in range(count)
    ]


def _delivery(name: str, user: str, uploads: list[_Upload], order: int) -> Delivery:
    last = max(uploads, key=lambda upload: upload.attachment)
    # Canvas takes back only a file whose name has the id of one of the student's own.
    # It takes the first two numbers between underscores for those ids.
    page = f"{name.replace('_', '')}_{user}_{last.attachment}_feedback.html" if last.attachment else None
    is_anonymous = name == "anon"
    receipt = Receipt("canvas", None if is_anonymous else user, is_marked_late=last.is_late, page_name=page)
    student = f"anon_{user}" if is_anonymous else name or user
    return Delivery(f"{name}_{user}", student, receipt, [upload.entry for upload in uploads], order)
