"""The class page and a page for each student. Every page is one file that works offline."""

import base64
import hashlib
import os
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from grader.report.causes import blamed_part, causes_of
from grader.report.class_view import distribution, failed_cases, groups
from grader.report.comparison import Panel, compare, compare_last_step, where
from grader.report.excerpt import excerpt, numbered
from grader.report.notes import by_note, needs_of, remarks_on
from grader.results.model import UNBUILT, Results, SubmissionResult
from grader.support.files import write_file
from grader.support.text import change, count, points, printable

_TEMPLATES = Path(__file__).parent / "templates"
_GENERATOR_MARK = b'<meta name="generator" content="mars-grader">'
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_PANELS_REMEMBERED = 4096


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "points": points,
        "change": change,
        "numbered": numbered,
        "count": count,
        "where": where,
        "printable": printable,
    }
    environment.globals |= {
        "compare": compare,
        "UNBUILT": UNBUILT,
        "draw": _draw,
        "Panel": Panel,
        "compare_last_step": compare_last_step,
        "excerpt": excerpt,
        "blamed_part": blamed_part,
    }
    return environment


@lru_cache(_PANELS_REMEMBERED)
def _draw(panel: Panel) -> Markup:
    """The same given and expected values come back on page after page."""
    return Markup(_templates().get_template("drawing.html").render(panel=panel))


def _write(path: Path, template: str, **values: Any) -> None:
    write_file(path, _templates().get_template(template).render(**values).encode())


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


def write_class_page(results: Results, path: Path) -> None:
    """For staff only, since it names hidden cases. Its statistics include what pending work has earned."""
    scores = [result.earned for result in results.submissions if result.earned is not None]
    suspects, most_failed = failed_cases(results)
    script = (_TEMPLATES / "sort.js").read_text(encoding="utf-8")
    graded = [result for result in results.submissions if result.parts]
    _write(
        path,
        "class.html",
        results=results,
        pages=page_names(results.submissions),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        statuses=Counter(result.status.value for result in results.submissions),
        columns=results.parts | {criterion.id: criterion.max_score for criterion in results.rubric},
        needs=by_note(results, needs_of),
        remarks=by_note(results, remarks_on),
        suspects=suspects,
        most_failed=most_failed,
        groups=groups(results),
        bins=distribution(scores, results.max_score),
        scores=scores,
        mean=statistics.mean(scores or [0]),
        median=statistics.median(scores or [0]),
        part_means=[
            statistics.mean(part.score for part in column)
            for column in zip(*(result.parts for result in graded), strict=True)
        ],
    )


def write_student_page(results: Results, submission: SubmissionResult, path: Path) -> None:
    """It shows whatever `results` hold, so a page for a student needs a student view."""
    _write(path, "student.html", results=results, submission=submission, causes=causes_of(submission))


def write_student_pages(results: Results, folder: Path) -> None:
    """`results` must be a student view."""
    names = page_names(results.submissions)
    for submission in results.submissions:
        write_student_page(results, submission, folder / names[submission.id])
    # A page left by an earlier run could be handed back with a score that no longer holds.
    current = {name.casefold() for name in names.values()}
    for page in folder.glob("*.html"):
        if page.name.casefold() not in current and _GENERATOR_MARK in page.read_bytes():
            page.unlink()
