"""A conversation with one JVM that can never block the grader, whatever the JVM does."""

import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress

from grader.engines.mars.protocol import Reply

JVM_OPTIONS = (
    "-Xmx384m",
    "-XX:+UseSerialGC",
    "-XX:+DisableExplicitGC",  # MARS asks for a full collection whenever its memory is cleared
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",  # standard output carries the protocol
    "-Xlog:disable",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
)
_LOG_BYTES = 2000


class ChannelError(Exception):
    """The JVM died, or kept silent for too long."""


class Jvm(ABC):
    """A running runner, and its standard streams."""

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self) -> Iterator[bytes]:
        """Standard output, as it comes, until the JVM ends."""

    @abstractmethod
    def log(self) -> bytes:
        """Standard error so far."""

    @abstractmethod
    def destroy(self) -> None:
        """End the JVM and remove whatever held it."""


class Channel:
    def __init__(self, jvm: Jvm) -> None:
        self._jvm = jvm
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._collect_replies, daemon=True).start()

    def send(self, request: bytes) -> None:
        # A stuck JVM stops reading, and only `receive` has a timeout.
        threading.Thread(target=self._write, args=(request,), daemon=True).start()

    def receive(self, timeout: float) -> Reply:
        try:
            body = self._replies.get(timeout=timeout)
        except queue.Empty:
            raise ChannelError(f"MARS did not answer within {timeout:g} seconds") from None
        if body is None:
            log = self._jvm.log()[:_LOG_BYTES].decode(errors="replace").strip()
            raise ChannelError("MARS stopped unexpectedly" + (f": {log}" if log else ""))
        return Reply(body)

    def close(self) -> None:
        self._jvm.destroy()

    def _write(self, request: bytes) -> None:
        with suppress(OSError, ValueError):  # the reading side reports a dead JVM
            self._jvm.write(request)

    def _collect_replies(self) -> None:
        pending = bytearray()
        try:
            with suppress(OSError, ValueError):
                for chunk in self._jvm.read():
                    pending += chunk
                    while len(pending) >= (end := 4 + int.from_bytes(pending[:4], "little")):
                        self._replies.put(bytes(pending[4:end]))
                        del pending[:end]
        finally:
            self._replies.put(None)
