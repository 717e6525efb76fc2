"""Whose each file in a download is. Each LMS has a module, whose `deliveries` claims what it knows."""

from enum import Enum


class LayoutName(str, Enum):
    AUTO = "auto"
    PLAIN = "plain"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
