"""The bundle with which students check their own work."""

from grader.app.assignments import version_of
from grader.app.handout.packing import own_package, reference_files, script, unpacked
from grader.app.handout.trial import try_model
from grader.app.languages import LANGUAGES, language_of
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment, Bundle
from grader.support.document import Document
from grader.support.errors import UsageError
from grader.support.files import files_at
from grader.support.plain_yaml import dump
from grader.support.progress import Say
from grader.support.text import count

_STAFF_KEYS = ("model", "starter", "total_points", "release_hidden")


def student_bundle(assignment: Assignment, with_reference: bool, say: Say) -> dict[str, bytes]:
    """The files of its zip, by name. Raises UsageError if it would be unfair, or give the answer away."""
    exporter = language_of(assignment).exporter()
    public = exporter.public(assignment, with_reference, say)
    if not public.parts:
        advice = "" if with_reference else ". See --with-reference"
        raise UsageError(f"the assignment has no case that a bundle can hold{advice}")
    shown = len(public.cases)
    bundle = Bundle(version_of(assignment), hidden=len(assignment.cases) - shown)

    inner = _course_files(assignment, public, bundle, with_reference, say)
    with unpacked(inner, assignment.name) as bundled:
        # The public cases alone may be unfair: they may never reach a required call, for one.
        try_model(assignment, bundled, "the public cases", "Correct it, or make another case public", say)

    values = {
        "NAME": assignment.name,
        "FILE": assignment.submission,
        "FILES": repr(assignment.files),
        "NEEDS": exporter.needs,
    }
    others = ", ".join(assignment.files[1:])
    values["OTHERS"] = (
        f"Keep {others} in the same folder, to have all of your work checked.\n\n" if others else ""
    )
    values["SUFFIXES"] = repr(LANGUAGES[assignment.language].suffixes)
    files = {f"checker/{name}": content for name, content in (inner | own_package()).items()}
    files["checker/start.py"] = script("start.txt", **values)
    files |= {name: script(name, **values) for name in ("check.sh", "check.bat", "README.txt")}
    files["cases.md"] = exporter.sheet(public, bundle)
    starter = files_at(assignment.starter, assignment.submission)
    files |= {f"starter/{name}": content for name, content in starter.items()}
    _refuse_solution(assignment, files)
    say(f"Revision {bundle.revision}: {count(shown, 'public case')}, with {bundle.hidden} left out.")
    return {f"{assignment.name}/{name}": content for name, content in files.items()}


def _course_files(
    assignment: Assignment, public: Assignment, bundle: Bundle, with_reference: bool, say: Say
) -> dict[str, bytes]:
    """The bundle's own cases/ and reference/."""
    exporter = language_of(assignment).exporter()
    data = Document(assignment.folder / ASSIGNMENT_FILE).data
    data = {key: value for key, value in data.items() if key not in _STAFF_KEYS}
    data["parts"] = [
        section for section in data["parts"] if section["id"] in {part.id for part in public.parts}
    ]
    data, cases = exporter.case_files(public, data, bundle, with_reference)
    cases[ASSIGNMENT_FILE] = dump(data).encode()
    inner = {f"cases/{assignment.name}/{name}": content for name, content in cases.items()}
    if with_reference and (reference := assignment.reference):
        inner |= reference_files(reference, data["reference"])
        if others := [name for name in reference.contents if not name.endswith(".py")]:
            say(f"Students also get these files from the reference's folder: {', '.join(others)}")
    return inner


def _refuse_solution(assignment: Assignment, files: dict[str, bytes]) -> None:
    """A starter may share headers and helpers with the model, but not everything."""
    if model := files_at(assignment.model, assignment.submission):
        homes = {content: name for name, content in files.items()}
        if all(content in homes for content in model.values()):
            name = homes[model.get(assignment.submission) or min(model.values())]
            raise UsageError(f"{name} in the bundle would be the model solution. Remove or correct that file")
