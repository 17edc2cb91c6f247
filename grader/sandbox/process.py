"""One confined worker, watched from outside."""

import os
import pickle
import select
import signal
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from grader.errors import SandboxError
from grader.report import Outcome
from grader.sandbox import replies, scratch
from grader.sandbox.forkserver import ForkServer
from grader.worker.plain import MAX_REPLY_BYTES
from grader.worker.surroundings import PRINTED_BYTES

MAX_THREADS = 64
_TICK_SECONDS = 0.05
# For a worker that is neither running nor asleep, such as one stuck on a disk.
_WALL_BACKSTOP = 40
_EXITING = 0x4  # The kernel's PF_EXITING.


class Stopped(Exception):
    """The worker is gone. `reason` goes after "It" in a sentence."""

    def __init__(self, outcome: Outcome, reason: str, printed: str) -> None:
        self.outcome, self.reason, self.printed = outcome, reason, printed


class Killed(Stopped):
    """The worker was ended from outside, which may be no fault of the student's."""


class WorkerProcess:
    def __init__(self, server: ForkServer, preload: Sequence[str], memory_mib: int) -> None:
        self._server = server
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(10)
        self._printed = os.memfd_create("printed")
        self._received = bytearray()
        self._asleep_seconds = 0.0
        self._looked_at = time.monotonic()
        os.ftruncate(self._printed, PRINTED_BYTES)
        with theirs:
            self._pid = server.fork([theirs.fileno(), self._printed], preload, memory_mib)
        self.alive = True
        try:
            ready = self.receive(until=10)
        except Stopped as stopped:
            raise SandboxError(f"a new worker {stopped.reason}") from None
        if isinstance(ready, replies.Ready) and ready.problem:
            self.close()
            raise SandboxError(ready.problem)

    def spent(self) -> float:
        """Seconds of CPU time and of sleep. Waiting for a busy machine is not counted."""
        try:
            return time.clock_gettime((~self._pid << 3) | 2) + self._asleep_seconds
        except OSError:
            raise SandboxError("the fork server has stopped") from None

    def send(self, request: object) -> None:
        try:
            self._channel.sendall(pickle.dumps(request))
        except OSError:
            self._ended()

    def receive(self, until: float, deadline: float = float("inf")) -> replies.Reply:
        """The next reply, if it comes before `spent()` reaches `until` or the clock `deadline`."""
        allowed = max(until - self.spent(), 1)
        deadline = min(deadline, time.monotonic() + _WALL_BACKSTOP * allowed)
        while (data := self._take_message()) is None:
            self._wait(until, deadline)
        try:
            return replies.decode(data)
        except replies.Garbled:
            self.stop_for_tampering()

    def check_disk(self) -> None:
        if scratch.is_overfull(self._server.scratch):
            limit = f"{scratch.MAX_TOTAL_MIB} MiB in {scratch.MAX_FILES:,} files"
            self.stop(Outcome.CRASHED, f"wrote more to disk than the limit of {limit}")

    def stop_for_tampering(self) -> NoReturn:
        self.stop(Outcome.CRASHED, "wrote to a file descriptor that is the grader's")

    def stop(self, outcome: Outcome, reason: str) -> NoReturn:
        printed = self._last_printed()
        self.close()
        raise Stopped(outcome, reason, printed)

    def close(self) -> int:
        if not self.alive:
            return 0
        self.alive = False
        with self._channel, os.fdopen(self._printed):
            return self._server.stop()

    def _take_message(self) -> bytes | None:
        if len(self._received) < 4:
            return None
        end = 4 + int.from_bytes(self._received[:4], "big")
        if end > 4 + MAX_REPLY_BYTES:
            self.stop_for_tampering()
        if len(self._received) < end:
            return None
        data = bytes(self._received[4:end])
        del self._received[:end]
        return data

    def _wait(self, until: float, deadline: float) -> None:
        if time.monotonic() - self._looked_at >= _TICK_SECONDS:
            self._look()
        if self.spent() > until or time.monotonic() > deadline:
            self.stop(Outcome.OUT_OF_TIME, "did not finish in time")
        if select.select([self._channel], [], [], _TICK_SECONDS)[0]:
            try:
                data = self._channel.recv(1 << 16)
            except ConnectionError:
                data = b""
            if not data:
                self._ended()
            self._received += data

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        status = self._status()
        state, threads = status[0], int(status[17])
        if state not in (b"R", b"D"):
            self._asleep_seconds += _TICK_SECONDS
        if threads > MAX_THREADS:
            self.stop(Outcome.CRASHED, f"started more than the limit of {MAX_THREADS} threads")
        self.check_disk()

    def _status(self) -> list[bytes]:
        """The fields of /proc/PID/stat from the third on."""
        try:
            return Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:
            raise SandboxError("the fork server has stopped") from None

    def _ended(self) -> NoReturn:
        printed = self._last_printed()
        was_exiting = int(self._status()[6]) & _EXITING
        status = self.close()
        if was_exiting and status == -signal.SIGKILL:
            # A confined worker cannot send a signal, so this came from outside.
            raise Killed(Outcome.OUT_OF_MEMORY, "was killed, most likely for its memory", printed)
        if status >= 0:
            reason = f"ended the whole program, with exit code {status}"
        elif status == -signal.SIGKILL:
            reason = "closed a file descriptor that is the grader's"
        else:
            reason = f"crashed Python ({signal.strsignal(-status)})"
        raise Stopped(Outcome.CRASHED, reason, printed)

    def _last_printed(self) -> str:
        return os.pread(self._printed, PRINTED_BYTES, 0).rstrip(b"\0").decode(errors="replace")
