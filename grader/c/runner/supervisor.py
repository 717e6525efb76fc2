"""Runs one command at a time in a fresh folder, and leaves nothing of it behind.

It needs only the standard library, since it also runs inside the container. Each message, on standard input
and output, is a length and then JSON. worker.py is the other end. Its argument is one of:

  container   It is process 1 and the same user. The command can neither signal it nor open its streams.
  other-user  It is root, and the command gets a user id that nothing else has.
  same-user   Nothing but the limits stands between the command and the machine.
"""

import base64
import contextlib
import ctypes
import fcntl
import json
import os
import resource
import select
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

MOST_PROCESSES = 128
MOST_FILE_BYTES = 16 << 20
MOST_DISK_BYTES = 64 << 20
MOST_MEMORY_BYTES = 512 << 20
"""Of all of a command's processes together."""
TOOL_DESCRIPTOR = 200
"""A tool writes its report to this socket, where a program can add to it but can take nothing back."""
STALL_SECONDS = 60
"""How much longer than its limits a command is given, if the machine is too busy to run it."""
_MOST_OPEN_FILES = 1024  # valgrind dies under the huge limit that some containers have
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue")
_PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER = 4, 36
_PAUSE = 0.05
_LIMIT_SIGNALS: dict[int, str] = {signal.SIGXCPU: "time-limit", signal.SIGXFSZ: "disk-limit"}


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
        folder = Path(tempfile.mkdtemp(prefix="grader-", dir=None if self._mode == "same-user" else "/tmp"))
        try:
            for name, data in request["files"].items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(base64.b64decode(data))
                (folder / name).chmod(0o755)
            if self._user:
                for path in (folder, *folder.rglob("*")):
                    os.chown(path, self._user, self._user)
            reply = self._run(request, folder)
            found = {name: self._content(folder / name) for name in request["collect"]}
            return reply | {
                "files": {name: _encoded(data) for name, data in found.items() if data is not None}
            }
        finally:
            self._remove(folder)
            if self._mode != "same-user":
                _remove_shared_memory(self._user or os.geteuid())

    def _run(self, request: dict[str, Any], folder: Path) -> dict[str, Any]:
        with contextlib.ExitStack() as opened:
            # This end keeps the input's reading side too, to see how much of it is left.
            reading, writing = os.pipe()
            source = opened.enter_context(os.fdopen(reading, "rb", buffering=0))
            with os.fdopen(writing, "wb", buffering=0) as sink:
                os.set_blocking(writing, False)
                given = sink.write(base64.b64decode(request["stdin"])) or 0
            ours, theirs = map(opened.enter_context, socket.socketpair())
            passed = [fcntl.fcntl(theirs, fcntl.F_DUPFD, TOOL_DESCRIPTOR)] if request["has_tool"] else []
            for descriptor in passed:
                opened.callback(os.close, descriptor)
            try:
                process = opened.enter_context(self._start(request, folder, reading, passed))
            except FileNotFoundError:
                return {
                    "ending": "absent",
                    "code": 0,
                    "stdout": "",
                    "stderr": "",
                    "tool": "",
                    "given": 0,
                    "unread": 0,
                }
            try:
                reply = _watch(process, ours.fileno(), request, folder)
            finally:
                self._kill_all(process)
            os.set_blocking(reading, False)
            return reply | {"given": given, "unread": len(source.read() or b"")}

    def _start(
        self, request: dict[str, Any], folder: Path, stdin: int, passed: list[int]
    ) -> "subprocess.Popen[bytes]":
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": ".", "TMPDIR": ".", "LC_ALL": "C"}
        return subprocess.Popen(
            request["command"],
            cwd=folder,
            env=environment | request["environment"],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=passed,
            start_new_session=True,
            preexec_fn=lambda: self._limit(request),
            **self._identity,
        )

    def _limit(self, request: dict[str, Any]) -> None:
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

    def _remove(self, folder: Path) -> None:
        """With whatever else the command's user has left about. These tools cope with any depth and mode."""
        places = [str(folder)]
        if self._mode != "same-user":
            places = _owned_by(self._user or os.geteuid())
        quiet: dict[str, Any] = {"stderr": subprocess.DEVNULL, "check": False, "cwd": "/", **self._identity}
        for start in range(0, len(places), 1000):
            some = places[start : start + 1000]
            if subprocess.run(["find", *some, "-delete"], **quiet).returncode:
                subprocess.run(["chmod", "-R", "u+rwx", *some], **quiet)
                subprocess.run(["find", *some, "-delete"], **quiet)


class _Usage(NamedTuple):
    """That of all of a command's processes together."""

    seconds: float
    memory: int
    is_waiting: bool
    """None of them would run if it had the processor."""


class _Meter:
    """Time counts only while a command runs or waits, and not while the machine keeps it from running."""

    def __init__(self, request: dict[str, Any], folder: Path) -> None:
        self._request, self._folder = request, folder
        self._measured = time.monotonic()
        self._elapsed = self._waited = 0.0

    def passed_limit(self) -> str:
        """The ending, or the empty string."""
        now, request = time.monotonic(), self._request
        if now - self._measured < _PAUSE:
            return ""
        # If this supervisor was itself held up, it cannot say what the command did meanwhile.
        step, self._measured = min(now - self._measured, 4 * _PAUSE), now
        usage = _usage()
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


def _watch(
    process: "subprocess.Popen[bytes]", tool: int, request: dict[str, Any], folder: Path
) -> dict[str, Any]:
    assert process.stdout and process.stderr
    outputs = {stream: bytearray() for stream in (process.stdout.fileno(), process.stderr.fileno(), tool)}
    stdout, stderr, report = outputs.values()
    open_streams, ending, meter = set(outputs), "", _Meter(request, folder)
    while not ending:
        has_ended = process.poll() is not None
        ready = _read_ready(open_streams, outputs, has_ended)
        if len(stdout) + len(stderr) > request["output_bytes"] or len(report) > MOST_FILE_BYTES:
            ending = "output-limit"
        elif has_ended and not ready:
            ending = "signal" if process.returncode < 0 else "exited"
        else:
            ending = meter.passed_limit()
    code = process.returncode or 0
    if ending == "signal":
        ending = _LIMIT_SIGNALS.get(-code, ending)
    streams = {
        "stdout": stdout[: request["output_bytes"]],
        "stderr": stderr[: request["output_bytes"]],
        "tool": report,
    }
    return {
        "ending": ending,
        "code": abs(code),
        **{name: _encoded(bytes(data)) for name, data in streams.items()},
    }


def _usage() -> _Usage:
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
    is_waiting = "R" not in states and "D" not in states
    return _Usage(ticks / os.sysconf("SC_CLK_TCK"), pages * resource.getpagesize(), is_waiting)


def _status_of(process: Path) -> list[str]:
    """The fields of its `stat` after its name, which may hold anything. There are none if it has gone."""
    with contextlib.suppress(OSError):
        return (process / "stat").read_bytes().rpartition(b")")[2].decode().split()
    return []


def _owned_by(user: int) -> list[str]:
    owned = []
    for folder in _SHARED_FOLDERS:
        with contextlib.suppress(OSError):
            for entry in os.scandir(folder):
                with contextlib.suppress(OSError):
                    if entry.stat(follow_symlinks=False).st_uid == user:
                        owned.append(entry.path)
    return owned


def _remove_shared_memory(user: int) -> None:
    """System V's segments, queues and semaphores outlast their processes."""
    for kind in ("shm", "msg", "sem"):
        with contextlib.suppress(OSError):
            heading, *rows = map(
                str.split, Path("/proc/sysvipc", kind).read_text(encoding="ascii").splitlines()
            )
            for row in rows:
                if int(row[heading.index("cuid")]) == user:
                    getattr(ctypes.CDLL(None), f"{kind}ctl")(int(row[1]), 0, 0, 0)  # 0 is IPC_RMID


def _read_ready(open_streams: set[int], outputs: dict[int, bytearray], has_ended: bool) -> list[int]:
    """Take a chunk from each stream that is ready, and return those. One at its end leaves `open_streams`."""
    if has_ended:
        patience = 0.0
    elif len(open_streams) > 1:  # the tool's socket never ends
        patience = _PAUSE
    else:  # no stream is left to wake this when the command ends
        patience = 0.001
    ready: list[int] = select.select(open_streams, [], [], patience)[0]
    for stream in ready:
        if chunk := os.read(stream, 1 << 16):
            outputs[stream] += chunk
        else:
            open_streams.remove(stream)
    return ready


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


def _disk_use(folder: Path) -> int:
    used = 0
    with contextlib.suppress(OSError, RecursionError):
        for parent, _, names in os.walk(folder):
            for name in names:
                used += 4096 + Path(parent, name).lstat().st_size
                if used > MOST_DISK_BYTES:
                    return used
    return used


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def main() -> None:
    """Answer requests until standard input ends."""
    supervisor, requests, replies = Supervisor(sys.argv[1]), sys.stdin.buffer, sys.stdout.buffer
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        while size := int.from_bytes(requests.read(4), "little"):
            reply = json.dumps(supervisor.serve(json.loads(requests.read(size)))).encode()
            replies.write(len(reply).to_bytes(4, "little") + reply)
            replies.flush()


if __name__ == "__main__":
    main()
