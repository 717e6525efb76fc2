"""A conversation with an engine's runner that can never block the grader, whatever the runner does."""

import os
import queue
import subprocess
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress

_LOG_BYTES = 2000


class ChannelError(Exception):
    """The runner died, or kept silent for too long."""

    def __init__(self, problem: str, log: str = "") -> None:
        super().__init__(f"{problem}: {log}" if log else problem)
        self.summary = f"{problem}: {log.splitlines()[0]}" if log else problem
        """With only the first line of the runner's log."""


class Runner(ABC):
    """A process that serves requests, and its standard streams."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """To its standard input. This may block."""

    @abstractmethod
    def read(self) -> Iterator[bytes]:
        """Standard output, as it comes, until the runner ends."""

    @abstractmethod
    def log(self) -> bytes:
        """Standard error so far."""

    @abstractmethod
    def destroy(self) -> None:
        """End the runner and remove whatever held it."""


class Channel:
    """Requests and replies. Each reply comes after its length, in four bytes."""

    def __init__(self, runner: Runner, name: str) -> None:
        self._runner, self._name = runner, name
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._collect_replies, daemon=True).start()

    def send(self, request: bytes) -> None:
        """Returns at once, whether or not the runner reads it."""
        # A stuck runner stops reading, and only `receive` has a timeout.
        threading.Thread(target=self._write, args=(request,), daemon=True).start()

    def receive(self, timeout: float) -> bytes:
        """The next reply. Raises ChannelError if the runner dies, or takes over `timeout` seconds."""
        try:
            body = self._replies.get(timeout=timeout)
        except queue.Empty:
            raise ChannelError(f"{self._name} did not answer within {timeout:g} seconds") from None
        if body is None:
            log = self._runner.log()[:_LOG_BYTES].decode(errors="replace").strip()
            raise ChannelError(f"{self._name} stopped unexpectedly", log)
        return body

    def close(self) -> None:
        """End the runner."""
        self._runner.destroy()

    def _write(self, request: bytes) -> None:
        with suppress(OSError, ValueError):  # the reading side reports a dead runner
            self._runner.write(request)

    def _collect_replies(self) -> None:
        pending = bytearray()
        try:
            with suppress(OSError, ValueError):
                for chunk in self._runner.read():
                    pending += chunk
                    while len(pending) >= (end := 4 + int.from_bytes(pending[:4], "little")):
                        self._replies.put(bytes(pending[4:end]))
                        del pending[:end]
        finally:
            self._replies.put(None)


class LocalRunner(Runner):
    """A process on this machine. With `seconds_to_tidy`, it is asked to end before it is killed."""

    def __init__(self, command: list[str], seconds_to_tidy: float = 0) -> None:
        self._seconds_to_tidy = seconds_to_tidy
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives until destroy)
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
        )

    def write(self, data: bytes) -> None:
        """Straight down the pipe."""
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read(self) -> Iterator[bytes]:
        """From the pipe, which it closes at the end."""
        assert self.process.stdout
        with self.process.stdout as stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                yield chunk

    def log(self) -> bytes:
        """It is kept in a file, so that a full pipe cannot block the runner."""
        self._log.seek(0)
        return self._log.read()

    def destroy(self) -> None:
        """Returns once the process is gone."""
        assert self.process.stdin
        if self._seconds_to_tidy:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(self._seconds_to_tidy)
        self.process.kill()
        self.process.wait()
        self._log.close()
        with suppress(OSError):
            self.process.stdin.close()
