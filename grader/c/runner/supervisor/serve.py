"""Answers each request: makes its folder, starts its command under limits, and clears up after it."""

import binascii
import contextlib
import ctypes
import fcntl
import json
import os
import resource
import signal
import socket
import stat
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import Any

from .keyboard import Keyboard
from .leftovers import owned_by, remove, remove_shared_memory
from .watch import MOST_FILE_BYTES, watch

MOST_PROCESSES = 128
TOOL_DESCRIPTOR = 200
"""A tool writes its report to this socket, where a program can add to it but can take nothing back."""
_MOST_OPEN_FILES = 1024  # valgrind dies under the huge limit that some containers have
_MOST_FILES_COLLECTED = 50
_PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER = 4, 36


class Supervisor:
    """Making one changes this whole process: on Linux it adopts orphans, so that it can end them."""

    def __init__(self, mode: str) -> None:
        self._mode = mode
        self._user = _unused_user() if mode == "other-user" else None
        self._identity: dict[str, Any] = {}
        if self._user:
            self._identity = {"user": self._user, "group": self._user, "extra_groups": []}
        if sys.platform == "linux":
            libc = ctypes.CDLL(None)
            libc.prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
            libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if mode == "container":
            if os.getpid() != 1:
                sys.exit("the supervisor must be the container's first process")
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 gets only the signals that it handles
        else:
            signal.signal(signal.SIGTERM, signal.default_int_handler)

    def serve(self, request: dict[str, Any]) -> dict[str, Any]:
        """Run one command among its files, and say how it ended. All content is in base 64, both ways."""
        # Not by tempfile, whose imports would slow every container's start.
        parent = os.environ.get("TMPDIR") if self._mode == "same-user" else None
        folder = Path(parent or "/tmp", f"grader-{os.urandom(8).hex()}").absolute()
        folder.mkdir(mode=0o700)
        try:
            for name, data in request["files"].items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(binascii.a2b_base64(data))
                (folder / name).chmod(0o755)
            if self._user:
                for path in (folder, *folder.rglob("*")):
                    os.chown(path, self._user, self._user)
            reply = self._run(request, folder)
            found = {name: self._content(folder / name) for name in _wanted(request, folder)}
            return reply | {
                "files": {name: _encoded(data) for name, data in found.items() if data is not None}
            }
        finally:
            if self._mode == "same-user":
                remove([str(folder)], self._identity)
            else:
                remove(owned_by(self._user or os.geteuid()), self._identity)
                remove_shared_memory(self._user or os.geteuid())

    def _run(self, request: dict[str, Any], folder: Path) -> dict[str, Any]:
        with contextlib.ExitStack() as opened:
            keys = None if request["keys"] is None else list(map(binascii.a2b_base64, request["keys"]))
            keyboard = Keyboard(binascii.a2b_base64(request["stdin"]), keys, request["has_terminal"])
            opened.callback(keyboard.close)
            ours, theirs = map(opened.enter_context, socket.socketpair())
            theirs.shutdown(socket.SHUT_RD)
            passed = [fcntl.fcntl(theirs, fcntl.F_DUPFD, TOOL_DESCRIPTOR)] if request["has_tool"] else []
            for descriptor in passed:
                opened.callback(os.close, descriptor)
            try:
                process = opened.enter_context(self._start(request, folder, keyboard.reading, passed))
            except FileNotFoundError:
                return {"ending": "absent"}
            try:
                ending, streams = watch(process, keyboard, ours.fileno(), request, folder)
                code = abs(process.returncode or 0)
            finally:
                self._kill_all(process)
            taken = {"given": keyboard.given, "unread": keyboard.unread(), "pauses": keyboard.pauses}
            encoded = {name: _encoded(data) for name, data in streams.items()}
            return {"ending": ending, "code": code, **encoded, **taken}

    def _start(
        self, request: dict[str, Any], folder: Path, stdin: int, passed: list[int]
    ) -> "subprocess.Popen[bytes]":
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": ".", "TMPDIR": ".", "LC_ALL": "C"}
        screen = stdin if request["has_terminal"] else subprocess.PIPE
        return subprocess.Popen(
            request["command"],
            cwd=folder,
            env=environment | request["environment"],
            stdin=stdin,
            stdout=screen,
            stderr=screen,
            pass_fds=passed,
            start_new_session=True,
            preexec_fn=lambda: self._limit(request),
            **self._identity,
        )

    def _limit(self, request: dict[str, Any]) -> None:
        if request["has_terminal"]:
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that Ctrl-C reaches it
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: MOST_FILE_BYTES,
            resource.RLIMIT_STACK: 8 << 20,
            resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        }
        if request["memory"]:
            limits[resource.RLIMIT_AS] = request["memory"]
        if self._mode == "container":
            os.nice(19)  # so that this supervisor gets its turn among any number of processes
        elif sys.platform == "linux":  # Docker counts a container's own
            limits[resource.RLIMIT_NPROC] = MOST_PROCESSES + (0 if self._user else _own_threads())
        for kind, most in limits.items():
            with contextlib.suppress(ValueError, OSError):  # it is lower already, or this system lacks it
                resource.setrlimit(kind, (most, most))
        resource.setrlimit(resource.RLIMIT_CPU, (request["seconds"], request["seconds"] + 1))

    def _kill_all(self, process: "subprocess.Popen[bytes]") -> None:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        while True:
            try:
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            except ChildProcessError:
                return
            if self._mode == "same-user":  # here -1 would mean all of the person's own programs
                return
            if self._mode == "container":
                with contextlib.suppress(ProcessLookupError):
                    os.kill(-1, signal.SIGKILL)
            else:
                subprocess.run(
                    ["/bin/sh", "-c", "kill -9 -1"], stderr=subprocess.DEVNULL, check=False, **self._identity
                )
            time.sleep(0.001)

    def _content(self, path: Path) -> bytes | None:
        """The command may have left a link or a pipe under that name."""
        try:
            facts = path.lstat()
            is_own = stat.S_ISREG(facts.st_mode) and facts.st_uid == (self._user or os.geteuid())
            return path.read_bytes() if is_own else None
        except OSError:
            return None


def _wanted(request: dict[str, Any], folder: Path) -> list[str]:
    names: list[str] = request["collect"]
    if request["collects_all"]:
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        return [*names, *(str(path.relative_to(folder)) for path in files[:_MOST_FILES_COLLECTED])]
    return names


def _unused_user() -> int:
    """Each supervisor has its own, so that one's clean-up never touches another's command."""
    with contextlib.suppress(OSError):
        if "4294967295" in Path("/proc/self/uid_map").read_text(encoding="ascii"):
            return 1_900_000_000 + os.getpid()
    return 61_000 + os.getpid() % 4_000


def _own_threads() -> int:
    total = 0
    for tasks in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if tasks.stat().st_uid == os.getuid():
                total += (tasks / "task").stat().st_nlink - 2
    return total


def _encoded(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def main() -> None:
    """Answer requests until standard input ends."""
    supervisor, requests, replies = Supervisor(sys.argv[1]), sys.stdin.buffer, sys.stdout.buffer
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        while size := int.from_bytes(requests.read(4), "little"):
            reply = json.dumps(supervisor.serve(json.loads(requests.read(size)))).encode()
            replies.write(len(reply).to_bytes(4, "little") + reply)
            replies.flush()
