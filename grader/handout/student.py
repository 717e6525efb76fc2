"""The bundle with which students check their own work."""

from collections.abc import Callable
from dataclasses import replace

from grader.assignment.document import Document
from grader.assignment.frozen import freeze
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment, Bundle, Part
from grader.assignment.version import suite_version
from grader.authoring.examples import examples_sheet
from grader.authoring.plain_yaml import dump
from grader.engines.builtin.engine import BuiltinWorker
from grader.errors import UsageError
from grader.grading import grade_submission
from grader.handout.packing import own_package, reference_files, script, unpacked
from grader.intake.folder import own_submission
from grader.results import Kind
from grader.text import count, points

_STAFF_KEYS = ("model", "starter", "total_points", "release_hidden")


def student_bundle(
    assignment: Assignment, with_reference: bool, say: Callable[[str], None]
) -> dict[str, bytes]:
    assert assignment.reference
    parts = [public for part in assignment.parts if (public := _public(part, with_reference, say))]
    if not parts:
        raise UsageError("the assignment has no case that a bundle can hold")
    total, shown = (sum(len(part.cases) for part in some) for some in (assignment.parts, parts))
    bundle = Bundle(suite_version(assignment), total - shown)

    data = Document(assignment.folder / ASSIGNMENT_FILE).data
    data = {key: value for key, value in data.items() if key not in _STAFF_KEYS} | {"bundle": True}
    data["parts"] = [section for section in data["parts"] if section["id"] in {part.id for part in parts}]
    cases = {ASSIGNMENT_FILE: dump(data).encode(), **freeze(parts, bundle, with_reference)}
    inner = {f"cases/{assignment.name}/{name}": content for name, content in cases.items()}
    if with_reference:
        inner |= reference_files(assignment.reference, data["reference"])
        if others := [str(name) for name, _ in assignment.reference.files() if name.suffix != ".py"]:
            say(f"Students also get these files from the reference's folder: {', '.join(others)}")
    _try_model(assignment, inner, say)

    values = {"NAME": assignment.name, "FILE": assignment.submission}
    files = {f"checker/{name}": content for name, content in (inner | own_package()).items()}
    files["checker/start.py"] = script("start.txt", **values)
    files |= {name: script(name, **values) for name in ("check.sh", "check.bat", "README.txt")}
    files["cases.md"] = examples_sheet(
        assignment.title, [f"Revision {bundle.revision}"], parts, every_case=True
    )
    if assignment.starter and assignment.starter.is_file():
        files[f"starter/{assignment.submission}"] = assignment.starter.read_bytes()
    model = assignment.model.read_bytes() if assignment.model and assignment.model.is_file() else None
    for name in (name for name, content in files.items() if content == model):
        raise UsageError(f"{name} in the bundle would be the model solution. Remove or correct that file")
    say(f"Revision {bundle.revision}: {count(shown, 'public case')}, with {bundle.hidden} left out.")
    return {f"{assignment.name}/{name}": content for name, content in files.items()}


def _public(part: Part, with_reference: bool, say: Callable[[str], None]) -> Part | None:
    cases = tuple(case for case in part.cases if not case.hidden)
    if not cases:
        say(f"{part.id} is left out, because all of its cases are hidden.")
    elif callable(cases[0].signature.comparison) and not with_reference:
        say(f"{part.id} is left out, because its checker is in the reference. See --with-reference.")
    else:
        return replace(part, cases=cases)
    return None


def _try_model(assignment: Assignment, files: dict[str, bytes], say: Callable[[str], None]) -> None:
    """The public cases alone may be unfair: they may never reach a required call, for one."""
    if not assignment.model or not assignment.model.is_file():
        say("The bundle is untried, because the assignment has no model solution.")
        return
    with unpacked(files, assignment.name) as bundled:
        result = grade_submission(bundled, own_submission(assignment.model), BuiltinWorker())
    if result.score != result.max_score:
        cases = (found for part in result.parts for case in part.failures for found in case.findings)
        findings = (*result.findings, *(found for part in result.parts for found in part.findings), *cases)
        why = result.reason or next(found.message for found in findings if found.kind is not Kind.HINT)
        raise UsageError(
            f"the model solution gets {points(result.score or 0)} of {points(result.max_score)} "
            f"on the public cases: {why}. Correct it, or make another case public"
        )
