"""Writes every report of a class into one folder."""

from pathlib import Path

from grader.report.csv_file import write_csv, write_file_list, write_mail_merge
from grader.report.hand_back import ZIP_FILE, hand_back, write_zip
from grader.report.html import write_class_page, write_student_pages
from grader.report.junit import places_in_download, write_junit
from grader.report.page_names import page_names
from grader.report.student_view import student_view
from grader.results.json_file import RESULTS_FILE, write_json
from grader.results.model import Results

REPORT_FILES = (RESULTS_FILE, "scores.csv", "files.csv", "mail-merge.csv")
"""Those that could be taken for an input of the instructor's."""


def write_reports(results: Results, folder: Path) -> None:
    """Give it the full results. What students may see is made from a student view of them."""
    write_json(results, folder / RESULTS_FILE)  # first, because all the others can be made from it
    write_csv(results, folder / "scores.csv")
    write_file_list(results, folder / "files.csv")
    write_class_page(results, folder / "index.html")
    for_students = student_view(results)
    # Students can often read a CI job's report.
    write_junit(for_students, folder / "junit.xml", places_in_download(results))
    write_student_pages(for_students, folder / "students")
    names, members = page_names(results.submissions), hand_back(results.submissions).members
    pages = {id_: f"students/{names[id_]}" for id_ in members}
    write_mail_merge(results, pages, folder / "mail-merge.csv")
    write_zip({members[id_]: folder / page for id_, page in pages.items()}, folder / ZIP_FILE)
