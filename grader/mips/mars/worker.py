"""Keeps one JVM at work, and replaces it when it sticks or dies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.mips.engines.worker import Host, MipsWorker, Watcher
from grader.mips.job import Assembly, AssemblyProblem, Dump, Ending, Job, Program
from grader.mips.mars.protocol import Codec, Reply, ReplyKind, answer_question
from grader.sandbox.channel import Channel, ChannelError, Runner
from grader.sandbox.engine import WorkerError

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
_ATTEMPTS = 2
_JOBS_PER_REQUEST = 500
_SLOWEST_INSTRUCTIONS_PER_SECOND = 250_000


@dataclass(frozen=True)
class Patience:
    """How long to wait for the JVM."""

    cpu_seconds: int = 10
    """For one assembly or one job. This is a stated limit, so going past it is the program's doing."""
    wall_seconds: float = 120
    """For any reply. This is only a backstop, so going past it is the grader's failure."""


class MarsWorker(MipsWorker):
    """Drives the runner that `launch` starts. Two failures of it in a row raise WorkerError."""

    def __init__(self, launch: Callable[[], Runner], patience: Patience | None = None) -> None:
        self._launch = launch
        self._patience = patience or Patience()
        self._channel: Channel | None = None
        self._codec = Codec(Program(()))
        self._is_assembled = False

    def connect(self) -> Channel:
        """The channel to a JVM that is ready, which is started if there is none."""
        if self._channel is None:
            self._channel = Channel(self._launch(), "MARS")
            self._receive(ReplyKind.READY)
        return self._channel

    def assemble(self, program: Program) -> Assembly:
        """Taking too long is an error in the program, and no failure of the worker."""
        self._codec = Codec(program)
        failures = 0
        while True:
            try:
                return self._assemble()
            except ChannelError as error:
                failures = self._count_failure(failures, error)

    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """If the JVM dies, a fresh one goes on from the first job that has no dump."""
        done = failures = 0
        while done < len(jobs):
            try:
                for dump in self._run(jobs[done : done + _JOBS_PER_REQUEST]):
                    done, failures = done + 1, 0
                    yield dump
            except ChannelError as error:
                failures = self._count_failure(failures, error)
            except BaseException:
                self.close()  # its unread replies would be taken for the next jobs'
                raise

    def run_attached(self, job: Job, host: Host, watcher: Watcher | None = None) -> Dump:
        """There is no second attempt, because the first has already read input and printed."""
        try:
            channel = self.connect()
            channel.send(self._codec.attached_request(job))
            while (reply := Reply(channel.receive(self._patience.wall_seconds))).kind == ReplyKind.QUESTION:
                if answer := answer_question(reply, host, watcher):
                    channel.send(answer)
            return self._codec.dump(reply)
        except ChannelError as error:
            self.close()
            raise WorkerError(str(error)) from None

    def close(self) -> None:
        """End the JVM. The worker can still be used, and then starts another."""
        channel, self._channel, self._is_assembled = self._channel, None, False
        if channel:
            channel.close()

    def _assemble(self) -> Assembly:
        seconds = self._patience.cpu_seconds
        self.connect().send(self._codec.assemble_request(seconds))
        reply = self._receive(ReplyKind.ASSEMBLY)
        if reply is None:
            message = (
                f"assembling took more than the limit of {seconds} seconds. "
                "Look for a huge repeat count, or macros that multiply"
            )
            return Assembly(errors=(AssemblyProblem(None, message),))
        self._is_assembled = True
        return self._codec.assembly(reply)

    def _run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """Dumps for `jobs`, or for the first few of them if one costs the JVM its life."""
        if not self._is_assembled and self._assemble().errors:
            raise ChannelError("a fresh MARS did not assemble the program again")
        allowance = max(job.limits.instructions for job in jobs) // _SLOWEST_INSTRUCTIONS_PER_SECOND
        self.connect().send(self._codec.run_request(jobs, self._patience.cpu_seconds + allowance))
        for _ in jobs:
            reply = self._receive(ReplyKind.DUMP, allowance)
            if reply is None:
                yield Dump(Ending.TIME_LIMIT)
                return
            yield self._codec.dump(reply)

    def _receive(self, kind: ReplyKind, extra_seconds: int = 0) -> Reply | None:
        """The next reply, or None if the JVM ended itself because the work took too long."""
        assert self._channel
        reply = Reply(self._channel.receive(self._patience.wall_seconds + extra_seconds))
        if reply.kind == ReplyKind.OUT_OF_TIME:
            self.close()
            return None
        if reply.kind != kind:
            raise ChannelError("MARS gave an answer that the grader does not understand")
        return reply

    def _count_failure(self, failures: int, error: ChannelError) -> int:
        self.close()
        if failures + 1 == _ATTEMPTS:
            raise WorkerError(str(error))
        return failures + 1
