"""Finds and removes what a command has left on the machine."""

import contextlib
import ctypes
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue")


def owned_by(user: int) -> list[str]:
    """In the folders that anyone can write to."""
    owned = []
    for folder in _SHARED_FOLDERS:
        with contextlib.suppress(OSError):
            for entry in os.scandir(folder):
                with contextlib.suppress(OSError):
                    if entry.stat(follow_symlinks=False).st_uid == user:
                        owned.append(entry.path)
    return owned


def remove_shared_memory(user: int) -> None:
    """System V's segments, queues and semaphores outlast their processes."""
    for kind in ("shm", "msg", "sem"):
        with contextlib.suppress(OSError):
            heading, *rows = map(
                str.split, Path("/proc/sysvipc", kind).read_text(encoding="ascii").splitlines()
            )
            for row in rows:
                if int(row[heading.index("cuid")]) == user:
                    getattr(ctypes.CDLL(None), f"{kind}ctl")(int(row[1]), 0, 0, 0)  # 0 is IPC_RMID


def remove(places: list[str], identity: dict[str, Any]) -> None:
    """As the user in `identity`. The system's tools cope with any depth and mode."""
    for place in places:  # that is enough for nearly all, and starts no process
        with contextlib.suppress(RecursionError):
            shutil.rmtree(place, ignore_errors=True)
    places = list(filter(os.path.lexists, places))
    quiet: dict[str, Any] = {"stderr": subprocess.DEVNULL, "check": False, "cwd": "/", **identity}
    for start in range(0, len(places), 1000):
        some = places[start : start + 1000]
        if subprocess.run(["find", *some, "-delete"], **quiet).returncode:
            subprocess.run(["chmod", "-R", "u+rwx", *some], **quiet)
            subprocess.run(["find", *some, "-delete"], **quiet)
