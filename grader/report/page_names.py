"""What each student's page is called."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence

from grader.results.model import SubmissionResult

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def page_names(submissions: Sequence[SubmissionResult]) -> dict[str, str]:
    """A file name for each id, which is safe and distinct on every file system."""
    stems = {result.id: re.sub(r"[^\w.-]+", "_", result.id).strip(".")[:60] for result in submissions}
    uses = Counter(stem.casefold() for stem in stems.values())
    for id_, stem in stems.items():
        if not _can_be_a_name(stem) or uses[stem.casefold()] > 1 or _RESERVED_ON_WINDOWS.fullmatch(stem):
            stems[id_] = (
                f"{re.sub(r'[^A-Za-z0-9-]', '_', stem)}-{hashlib.sha256(id_.encode()).hexdigest()[:8]}"
            )
    return {id_: f"{stem}.html" for id_, stem in stems.items()}


def _can_be_a_name(stem: str) -> bool:
    try:
        return bool(os.fsencode(stem))
    except UnicodeEncodeError:  # in an ASCII locale
        return False
