"""Finding an assignment that is named."""

import shutil

import pytest

from grader.assignment.locate import locate_assignment
from grader.support.errors import UsageError
from tests.helpers import ROOT


def test_by_name_folder_or_course(course, tmp_path, monkeypatch):
    folder = course / "cases" / "tiny"
    monkeypatch.chdir(tmp_path)
    assert locate_assignment("spider") == ROOT / "cases" / "spider"
    assert locate_assignment(str(course)) == locate_assignment(str(folder)) == folder
    with pytest.raises(UsageError, match="Did you mean 'spider'"):
        locate_assignment("spidr")
    monkeypatch.chdir(course)
    assert locate_assignment("tiny") == folder
    shutil.copytree(folder, course / "cases" / "other")
    with pytest.raises(UsageError, match="several assignments"):
        locate_assignment(".")
