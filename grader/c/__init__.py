"""C as an assignment's language. These names are what a reference uses; see docs/c.md."""

from grader.c.program import Program
from grader.c.run import CTRL_D, Run
from grader.c.source import Function, Loop, Source
from grader.c.verdicts import CannotTell, Wrong

__all__ = ["CTRL_D", "CannotTell", "Function", "Loop", "Program", "Run", "Source", "Wrong"]
