from functools import partial

import pytest

from tests.c.course import Course, course_with, graded


@pytest.fixture
def check(local_c, tmp_path):
    def check_files(files, cases=None, **keys):
        assignment = course_with(tmp_path, cases or {"a": {"exit_code": 0}}, **keys)
        return graded(assignment, local_c, tmp_path / "work", files)

    return check_files


@pytest.fixture
def lab(local_c, tmp_path):
    return partial(Course, tmp_path, local_c)
