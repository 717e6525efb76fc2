"""The class page and a page for each student. Every page is one file that works offline."""

import base64
import hashlib
import statistics
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from grader.report.causes import blamed_parts, by_cost, causes_of
from grader.report.class_view import distribution, failed_cases, groups
from grader.report.comparison import Panel, compare, compare_last_step, where
from grader.report.excerpt import commented_lines, excerpt, numbered
from grader.report.hand_back import hand_back
from grader.report.overview import ids_in, overview_of
from grader.report.page_names import page_names
from grader.report.picture_files import data_url, zoom_for
from grader.results.model import UNBUILT, Results, SubmissionResult
from grader.results.picture import picture_in
from grader.results.recording import Recording
from grader.results.similarity import SIMILARITY_PAGE
from grader.support.files import write_file
from grader.support.text import change, count, points, printable, shorten

TEMPLATES = Path(__file__).parent / "templates"
GENERATOR_MARK = b'<meta name="generator" content="mars-grader">'
_PANELS_REMEMBERED = 4096


@cache
def templates() -> jinja2.Environment:
    """The marking desk builds on these too."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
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
        "shorten": shorten,
        "digest": digest_of,
        "as_json": _as_json,
        "places": lambda suspects: htmlsafe_json_dumps([(one.file, one.line) for one in suspects]),
        "thousands": "{:,}".format,
    }
    environment.globals |= {
        "compare": compare,
        "UNBUILT": UNBUILT,
        "draw": _draw,
        "Panel": Panel,
        "compare_last_step": compare_last_step,
        "excerpt": excerpt,
        "commented_lines": commented_lines,
        "by_cost": by_cost,
        "blamed_parts": blamed_parts,
        "zoom_for": zoom_for,
    }
    return environment


@lru_cache(_PANELS_REMEMBERED)
def _draw(panel: Panel) -> Markup:
    """The same given and expected values come back on page after page."""
    if panel.drawing.shape != "picture":
        return Markup(templates().get_template("drawing.html").render(panel=panel))
    picture = picture_in(panel.drawing)
    zoom = zoom_for(picture.width, picture.height)
    image = Markup('<img src="{}" width="{}" height="{}" alt="{}">')
    return image.format(data_url(picture), zoom * picture.width, zoom * picture.height, panel.title)


def digest_of(script: str) -> str:
    """By which a page's security policy allows its own script, and no other."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _as_json(recording: Recording) -> Markup:
    """What player.js needs. The cues' texts are on the page already."""
    times = {name: [cue[:1] for cue in getattr(recording, name)] for name in ("keys", "output")}
    data = {name: getattr(recording, name) for name in ("milliseconds", "width", "film", "notes")}
    return htmlsafe_json_dumps(data | times, separators=(",", ":"))


@cache
def script_named(name: str) -> str:
    """The text of one among the templates."""
    return (TEMPLATES / name).read_text(encoding="utf-8")


def write_page(path: Path, template: str, **values: Any) -> None:
    """From one of the templates."""
    write_file(path, templates().get_template(template).render(**values).encode())


def write_class_page(results: Results, path: Path) -> None:
    """For staff only, since it names hidden cases. Its statistics include what pending work has earned."""
    scores = [result.earned for result in results.submissions if result.earned is not None]
    suspects, most_failed = failed_cases(results)
    graded = [result for result in results.submissions if result.parts]
    write_page(
        path,
        "class.html",
        results=results,
        pages=page_names(results.submissions),
        has_similarity=path.with_name(SIMILARITY_PAGE).exists(),
        script=script_named("class.js"),
        overview=overview_of(results.submissions),
        ids_in=ids_in,
        hand_back=hand_back(results.submissions),
        section_of=_section_of,
        sections=Counter(map(_section_of, results.submissions)),
        search_words=_search_words,
        columns=results.parts | {criterion.id: criterion.max_score for criterion in results.rubric},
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


def _section_of(submission: SubmissionResult) -> str:
    return (submission.listing and submission.listing.section) or ""


def _search_words(submission: SubmissionResult) -> str:
    """Whatever an instructor may know a student by."""
    return " ".join([*submission.known_as, _section_of(submission)]).strip()


def write_student_page(results: Results, submission: SubmissionResult, path: Path) -> None:
    """It shows whatever `results` hold, so a page for a student needs a student view."""
    recordings, has_traces = submission.recordings, any(part.trace for part in submission.parts)
    scripts = {"unpack.js": recordings or has_traces, "player.js": recordings}
    scripts |= dict.fromkeys(("stepper-run.js", "stepper-values.js", "stepper.js"), has_traces)
    write_page(
        path,
        "student.html",
        results=results,
        submission=submission,
        causes=causes_of(submission),
        recordings=recordings,
        script="".join(script_named(name) for name, is_needed in scripts.items() if is_needed),
    )


def write_student_pages(results: Results, folder: Path) -> None:
    """`results` must be a student view."""
    names = page_names(results.submissions)
    for submission in results.submissions:
        write_student_page(results, submission, folder / names[submission.id])
    # A page left by an earlier run could be handed back with a score that no longer holds.
    current = {name.casefold() for name in names.values()}
    for page in folder.glob("*.html"):
        if page.name.casefold() not in current and GENERATOR_MARK in page.read_bytes():
            page.unlink()
