"""Opens an assignment in its own language, and tells its version."""

import logging
from pathlib import Path, PurePath
from typing import Any

from grader.app.default_assignment import default_assignment
from grader.app.events import AssignmentOpened, Notify
from grader.app.languages import LANGUAGES, USUAL_LANGUAGE, language_of, other_language, require_capability
from grader.assignment.locate import ASSIGNMENT_FILE, is_bundled, locate_assignment
from grader.assignment.model import Assignment
from grader.assignment.version import suite_version
from grader.language import Substitution
from grader.support.document import Document
from grader.support.errors import suggest
from grader.support.schema import as_list

_log = logging.getLogger(__name__)


def open_assignment(
    wanted: str | None, notify: Notify, work: Path | None = None, is_class: bool = False
) -> Assignment:
    """The one that is named, or else the one that `work`, a submission or a class, is for."""
    folder = default_assignment(work, is_class) if wanted is None else locate_assignment(wanted)
    assignment = load_assignment(folder)
    notify(AssignmentOpened(assignment, is_bundled(folder)))
    return assignment


def load_assignment(folder: Path) -> Assignment:
    """From the files as they are now. Raises AssignmentError with the file and the line of any mistake."""
    document = Document(folder / ASSIGNMENT_FILE)
    keys = document.data if isinstance(document.data, dict) else {}
    language = str(keys.get("language", USUAL_LANGUAGE))
    if language not in LANGUAGES:
        raise document.error(["language"], f"language: {suggest(language.lower(), LANGUAGES)}")
    suffixes = [PurePath(str(name)).suffix for name in as_list(keys.get("submission", []))]
    if other := other_language(suffixes, language):
        message = f"this is a {LANGUAGES[other].title} file. Add the line `language: {other}`"
        raise document.error(["submission"], message)
    assignment: Assignment = LANGUAGES[language].get().load(document)
    _log.info("loaded %s from %s", assignment.name, folder)
    return assignment


def version_of(assignment: Assignment) -> str:
    """It changes when a verdict could."""
    return suite_version(assignment, language_of(assignment).fingerprint(assignment))


def has_version(assignment: Assignment, stored: str) -> bool:
    """Whether results of that version, from this release or an earlier one, were for these very cases."""
    if version_of(assignment) == stored:
        return True
    return stored in language_of(assignment).earlier_versions(assignment)


def substitution_for(assignment: Assignment) -> Substitution[Any]:
    """Raises UsageError if its language has none."""
    return require_capability(assignment, "model_helpers", lambda language: language.substitution())
