"""Makes a private copy of an assignment whose cases are not generated."""

import re
from pathlib import Path

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment
from grader.support.files import files_at, write_files
from grader.support.progress import Say
from grader.support.text import decode_text


def fill_as_copy(draft: Path, source: Assignment, say: Say) -> None:
    """Its cases, reference, model and starter go into the new course folder, under that folder's name."""
    name = draft.name
    # A model that lies beside the cases goes only where the copy will look for it.
    beside = {
        path: data
        for path, data in files_at(source.folder).items()
        if not (source.model and (source.folder.resolve() / path).is_relative_to(source.model))
    }
    values, folders = {"name": name}, {f"cases/{name}": beside}
    if source.reference:
        values["reference"] = name
        folders[f"reference/{name}"] = files_at(source.reference.folder)
    for key, student in (("model", "model-solution"), ("starter", "blank-starter")):
        values[key] = f"submissions/{name}/{student}"
        folders[values[key]] = files_at(getattr(source, key), source.submission)
    if not folders[values["model"]]:
        say(f"No model solution came with {source.name}. Put yours in {values['model']}.")

    # As text, so that the comments stay.
    text = decode_text(folders[f"cases/{name}"][ASSIGNMENT_FILE])
    text = re.sub(
        rf"^({'|'.join(values)}):.*", lambda line: f"{line[1]}: {values[line[1]]}", text, flags=re.M
    )
    folders[f"cases/{name}"][ASSIGNMENT_FILE] = text.encode()
    for folder, files in folders.items():
        write_files(draft / folder, files)
