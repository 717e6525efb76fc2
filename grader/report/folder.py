"""Writes every report of a class into one folder."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

from grader.report.csv_file import write_csv, write_file_list, write_mail_merge
from grader.report.html import page_names, write_class_page, write_student_pages
from grader.report.junit import write_junit
from grader.report.student_view import student_view
from grader.results.json_file import RESULTS_FILE, write_json
from grader.results.model import Results
from grader.support.files import replacing

REPORT_FILES = (RESULTS_FILE, "scores.csv", "files.csv", "mail-merge.csv")
"""Those that could be taken for an input of the instructor's."""


def write_reports(results: Results, folder: Path) -> None:
    """Give it the full results. What students may see is made from a student view of them."""
    write_json(results, folder / RESULTS_FILE)  # first, because all the others can be made from it
    write_csv(results, folder / "scores.csv")
    write_file_list(results, folder / "files.csv")
    write_class_page(results, folder / "index.html")
    for_students = student_view(results)
    write_junit(for_students, folder / "junit.xml")  # students can often read a CI job's report
    write_student_pages(for_students, folder / "students")
    pages = {id_: f"students/{name}" for id_, name in page_names(results.submissions).items()}
    write_mail_merge(results, pages, folder / "mail-merge.csv")
    _pack_pages(results, pages, folder)


def _pack_pages(results: Results, pages: Mapping[str, str], folder: Path) -> None:
    with replacing(folder / "feedback.zip") as stream, zipfile.ZipFile(stream, "w") as archive:
        for submission in results.submissions:
            page = folder / pages[submission.id]
            member = zipfile.ZipInfo((submission.receipt and submission.receipt.page_name) or page.name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, page.read_bytes(), zipfile.ZIP_DEFLATED)
