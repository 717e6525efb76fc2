"""Runs one command at a time in a fresh folder, and leaves no file or process of it behind.

It needs only the standard library, since it also runs inside the container. Each message, on standard input
and output, is a length and then JSON. worker.py is the other end. Its argument is one of:

  container   It is process 1 and the same user. The command can neither signal it nor open its streams.
  other-user  It is root, and the command gets a user id that nothing else has.
  same-user   Nothing but the limits stands between the command and the machine.
"""

import base64
import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import stat
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

MOST_PROCESSES = 128
MOST_FILE_BYTES = 16 << 20
MOST_DISK_BYTES = 64 << 20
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

    def _run(self, request: dict[str, Any], folder: Path) -> dict[str, Any]:
        # This end keeps the input's reading side too, to see how much of it is left.
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb", buffering=0) as source:
            with os.fdopen(writing, "wb", buffering=0) as sink:
                os.set_blocking(writing, False)
                given = sink.write(base64.b64decode(request["stdin"])) or 0
            try:
                process = subprocess.Popen(
                    request["command"],
                    cwd=folder,
                    env={
                        "PATH": os.environ.get("PATH", os.defpath),
                        "HOME": ".",
                        "TMPDIR": ".",
                        "LC_ALL": "C",
                    },
                    stdin=source,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                    preexec_fn=lambda: self._limit(request),
                    **self._identity,
                )
            except FileNotFoundError:
                return {"ending": "absent", "code": 0, "stdout": "", "stderr": "", "given": 0, "unread": 0}
            with process:
                try:
                    reply = self._watch(process, request, folder)
                finally:
                    self._kill_all(process)
            os.set_blocking(reading, False)
            return reply | {"given": given, "unread": len(source.read() or b"")}

    def _limit(self, request: dict[str, Any]) -> None:
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: MOST_FILE_BYTES,
            resource.RLIMIT_STACK: 8 << 20,
        }
        limits[resource.RLIMIT_AS] = request["memory"]
        if self._mode != "container" and sys.platform == "linux":  # Docker counts a container's own
            limits[resource.RLIMIT_NPROC] = MOST_PROCESSES + (0 if self._user else _own_threads())
        for kind, most in limits.items():
            with contextlib.suppress(ValueError, OSError):  # it is lower already, or this system lacks it
                resource.setrlimit(kind, (most, most))
        resource.setrlimit(resource.RLIMIT_CPU, (request["seconds"], request["seconds"] + 1))

    def _watch(
        self, process: "subprocess.Popen[bytes]", request: dict[str, Any], folder: Path
    ) -> dict[str, Any]:
        assert process.stdout and process.stderr
        outputs = {process.stdout.fileno(): bytearray(), process.stderr.fileno(): bytearray()}
        open_streams, ending = set(outputs), ""
        start = measured = time.monotonic()
        while not ending:
            has_ended = process.poll() is not None
            ready = _read_ready(open_streams, outputs, has_ended)
            if sum(map(len, outputs.values())) > request["output_bytes"]:
                ending = "output-limit"
            elif has_ended and not ready:
                ending = "signal" if process.returncode < 0 else "exited"
            elif (now := time.monotonic()) - start > request["wall_seconds"]:
                ending = "wall-limit"
            elif now - measured > _PAUSE:
                measured = now
                if _disk_use(folder) > MOST_DISK_BYTES:
                    ending = "disk-limit"
        stdout, stderr = (_encoded(bytes(output[: request["output_bytes"]])) for output in outputs.values())
        code = process.returncode or 0
        if ending == "signal":
            ending = _LIMIT_SIGNALS.get(-code, ending)
        return {"ending": ending, "code": abs(code), "stdout": stdout, "stderr": stderr}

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
        """These tools cope with any depth and any mode."""
        places = ["/tmp", "-mindepth", "1"] if self._mode == "container" else [str(folder)]
        quiet: dict[str, Any] = {"stderr": subprocess.DEVNULL, "check": False, "cwd": "/", **self._identity}
        if subprocess.run(["find", *places, "-delete"], **quiet).returncode:
            subprocess.run(["chmod", "-R", "u+rwx", places[0]], **quiet)
            subprocess.run(["find", *places, "-delete"], **quiet)


def _read_ready(open_streams: set[int], outputs: dict[int, bytearray], has_ended: bool) -> list[int]:
    """Take a chunk from each stream that is ready, and return those. One at its end leaves `open_streams`."""
    if has_ended:
        patience = 0.0
    elif open_streams:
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
