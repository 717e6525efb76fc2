"""Measures what all of a command's processes use together."""

import contextlib
import os
import resource
import time
from pathlib import Path
from typing import Any, NamedTuple

MOST_DISK_BYTES = 64 << 20
MOST_MEMORY_BYTES = 384 << 20
"""It is well below a container's own limit, so that this meter sees it passed before the kernel does."""
STALL_SECONDS = 60
"""How much longer than its limits a command is given, if the machine is too busy to run it."""
PAUSE = 0.05


class Usage(NamedTuple):
    """That of all of a command's processes together."""

    seconds: float
    memory: int
    is_waiting: bool
    """None of them would run if it had the processor."""


class Meter:
    """Time counts only while a command runs or waits, and not while the machine keeps it from running."""

    def __init__(self, request: dict[str, Any], folder: Path) -> None:
        self._request, self._folder = request, folder
        self._measured = time.monotonic()
        self._elapsed = self._waited = 0.0

    def passed_limit(self) -> str:
        """The ending, or the empty string."""
        now, request = time.monotonic(), self._request
        if now - self._measured < PAUSE:
            return ""
        # If this supervisor was itself held up, it cannot say what the command did meanwhile.
        step, self._measured = min(now - self._measured, 4 * PAUSE), now
        usage = measure()
        self._elapsed += step
        self._waited += step * usage.is_waiting
        limits = {
            "time-limit": usage.seconds > request["seconds"],
            "memory-limit": usage.memory > MOST_MEMORY_BYTES,
            "disk-limit": _disk_use(self._folder) > MOST_DISK_BYTES,
            "wall-limit": self._waited > request["wall_seconds"],
            "stalled": self._elapsed > request["wall_seconds"] + request["seconds"] + STALL_SECONDS,
        }
        return next((ending for ending, is_passed in limits.items() if is_passed), "")


def measure() -> Usage:
    """Of every descendant. Without /proc, a command always seems to wait."""
    children: dict[int, list[tuple[Path, list[str]]]] = {}
    for process in Path("/proc").glob("[0-9]*"):
        if fields := _status_of(process):
            children.setdefault(int(fields[1]), []).append((process, fields))
    ticks = pages = 0
    states = ""
    waiting = list(children.get(os.getpid(), ()))
    while waiting:
        process, fields = waiting.pop()
        waiting += children.pop(int(process.name), ())
        ticks += sum(map(int, fields[11:15]))  # its own, and those of the children that it has waited for
        with contextlib.suppress(OSError):
            _, resident, shared, *_ = map(int, (process / "statm").read_bytes().split())
            pages += resident - shared
            threads = map(_status_of, (process / "task").iterdir()) if fields[17] != "1" else [fields]
            states += "".join(thread[0] for thread in threads if thread)
    has_ended = set(states) == {"Z"}
    is_waiting = "R" not in states and "D" not in states and not has_ended
    return Usage(ticks / os.sysconf("SC_CLK_TCK"), pages * resource.getpagesize(), is_waiting)


def _status_of(process: Path) -> list[str]:
    """The fields of its `stat` after its name, which may hold anything. There are none if it has gone."""
    with contextlib.suppress(OSError):
        return (process / "stat").read_bytes().rpartition(b")")[2].decode().split()
    return []


def _disk_use(folder: Path) -> int:
    used = 0
    with contextlib.suppress(OSError, RecursionError):
        for parent, _, names in os.walk(folder):
            for name in names:
                used += 4096 + Path(parent, name).lstat().st_size
                if used > MOST_DISK_BYTES:
                    return used
    return used
