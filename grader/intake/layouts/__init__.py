"""Whose each file in a download is. Each LMS has a module, whose `deliveries` claims what it knows."""

from enum import Enum


class LayoutName(str, Enum):
    """How a download names its files. PLAIN is without an LMS, and AUTO asks the grader to find out."""

    AUTO = "auto"
    PLAIN = "plain"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
    AUTOLAB = "autolab"
