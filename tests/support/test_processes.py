"""The pool, with real processes."""

import os
from collections import deque
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

import pytest

from grader.support.errors import UsageError
from grader.support.processes import Pool
from tests.helpers import write


def work(desk, task):
    """A task that names a file kills its process for as long as the file holds lives."""
    if task == "refuse":
        raise UsageError("refused")
    if isinstance(task, Path) and (lives := task.read_text()):
        task.write_text(lives[1:])
        os._exit(1)
    return desk, task


def answers(*tasks):
    with closing(Pool(partial(nullcontext, "desk"), 2)) as pool:
        return dict(pool.work_through(work, deque(tasks)))


def test_a_task_outlives_one_process_but_not_two(tmp_path):
    once, twice = write(tmp_path / "once", "x"), write(tmp_path / "twice", "xx")
    assert answers(once, twice, 1) == {once: ("desk", once), twice: None, 1: ("desk", 1)}


def test_what_a_task_raises_reaches_the_caller():
    with pytest.raises(UsageError, match="refused"):
        answers(1, "refuse")
