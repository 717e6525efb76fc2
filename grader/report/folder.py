"""Writes every report of a class into one folder."""

from pathlib import Path

from grader.report.csv_file import write_csv
from grader.report.html import write_class_page, write_student_pages
from grader.report.json_file import write_json
from grader.report.junit import write_junit
from grader.report.student_view import student_view
from grader.results import Results


def write_reports(results: Results, folder: Path) -> None:
    write_json(results, folder / "results.json")  # first, because all the others can be made from it
    write_csv(results, folder / "scores.csv")
    write_class_page(results, folder / "index.html")
    for_students = student_view(results)
    write_junit(for_students, folder / "junit.xml")  # students can often read a CI job's report
    write_student_pages(for_students, folder / "students")
