"""A pool of processes that survives the death of any of them."""

import logging
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from importlib.machinery import ModuleSpec
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from grader.support.errors import GraderError, as_grader_error, log_failure
from grader.support.tuning import collect_garbage_rarely

Desk = TypeVar("Desk")
"""What a process sets up once, and works at for the rest of its life."""
Task = TypeVar("Task")
Answer = TypeVar("Answer")

_SECONDS_TO_STOP = 10
_MOST_DEFAULT_JOBS = 8
_STARTING = threading.Lock()
_log = logging.getLogger(__name__)


def default_jobs() -> int:
    """How many processes to use, if nobody says."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_JOBS)


def can_start_processes() -> bool:
    """A worker of someone else's multiprocessing pool may have no children."""
    return not multiprocessing.current_process().daemon


class _Reply(NamedTuple):
    answer: Any
    failure: GraderError | None
    records: list[logging.LogRecord]


class Pool(Generic[Desk]):
    """Up to `size` processes, started as they are needed. All that goes to them or comes back is pickled."""

    def __init__(self, open_desk: Callable[[], AbstractContextManager[Desk]], size: int) -> None:
        self._open_desk, self._size = open_desk, size
        self._everyone: list[_Process] = []
        self._idle: list[_Process] = []

    def work_through(
        self, work: Callable[[Desk, Task], Answer], waiting: deque[Task]
    ) -> Iterator[tuple[Task, Answer | None]]:
        """Each task with its answer as it finishes, or with None if two processes died on it.

        The queue may grow meanwhile. What `work` raises is raised here, as a GraderError.
        """
        busy: dict[Any, tuple[_Process, Task]] = {}  # by connection
        second_tries: set[_Process] = set()
        while waiting or busy:
            while waiting and len(busy) < self._size:
                task = waiting.popleft()
                process = self._idle.pop() if self._idle else self._start()
                process.send(work, task)
                busy[process.connection] = process, task
            for connection in wait(list(busy)):
                process, task = busy.pop(connection)
                if reply := process.receive():
                    second_tries.discard(process)
                    self._idle.append(process)
                    yield task, reply.answer
                elif process in second_tries:
                    yield task, None
                else:
                    _log.info("a process died, so a fresh one takes its task")
                    second_tries.add(fresh := self._start())
                    fresh.send(work, task)
                    busy[fresh.connection] = fresh, task

    def close(self) -> None:
        """End every process, without waiting for its task."""
        for process in self._everyone:
            process.ask_to_stop(is_busy=process not in self._idle)
        for process in self._everyone:
            process.join()

    def _start(self) -> "_Process":
        self._everyone.append(_Process(self._open_desk))
        return self._everyone[-1]


class _Process:
    def __init__(self, open_desk: Callable[[], AbstractContextManager[object]]) -> None:
        context = multiprocessing.get_context("spawn")  # the one method that every platform has
        self.connection, theirs = context.Pipe()
        level = logging.getLogger("grader").getEffectiveLevel()
        self._process = context.Process(target=_serve, args=(theirs, open_desk, level), daemon=True)
        with _ignoring_ctrl_c(), _hiding_main():
            self._process.start()
        theirs.close()

    def send(self, work: object, task: object) -> None:
        with suppress(OSError):  # a dead process shows when its answer is read
            self.connection.send((work, task))

    def receive(self) -> _Reply | None:
        """None if the process has died."""
        try:
            reply: _Reply = self.connection.recv()
        except (EOFError, OSError):
            return None
        for record in reply.records:
            logging.getLogger(record.name).handle(record)
        if reply.failure:
            raise reply.failure
        return reply

    def ask_to_stop(self, is_busy: bool) -> None:
        self.connection.close()
        if is_busy:
            self._process.terminate()

    def join(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A child inherits this, for the time before it can say so itself."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def _hiding_main() -> Iterator[None]:
    """A child would run its parent's script again, and so grade again, unless that script guards itself.

    multiprocessing leaves a main module alone if it looks like a package's __main__.py.
    """
    with _STARTING:
        main = sys.modules["__main__"]
        spec = getattr(main, "__spec__", None)
        main.__spec__ = ModuleSpec("__main__", loader=None)
        try:
            yield
        finally:
            main.__spec__ = spec


def _serve(
    connection: Connection, open_desk: Callable[[], AbstractContextManager[object]], level: int
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    collect_garbage_rarely()
    threading.Thread(target=_die_with_parent, daemon=True).start()

    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    logging.getLogger("grader").addHandler(QueueHandler(records))
    logging.getLogger("grader").setLevel(level)

    with ExitStack() as desks, suppress(EOFError, ConnectionError):
        desk = None
        while True:
            work, task = connection.recv()
            answer = failure = None
            try:
                if desk is None:
                    desk = desks.enter_context(open_desk())
                answer = work(desk, task)
            except Exception as error:
                log_failure(_log, "a task failed")
                failure = as_grader_error(error)
            logged = [records.get() for _ in range(records.qsize())]
            connection.send(_Reply(answer, failure, logged))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)  # an engine's runner ends by itself once its streams close
