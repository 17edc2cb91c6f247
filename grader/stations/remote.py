"""Stations that judge in another process, and the service that they talk to."""

import contextlib
import signal
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from grader.errors import GraderError, SandboxError, StationLost
from grader.intake.submission import Submission
from grader.report import Report
from grader.stations.base import Job
from grader.stations.here import HereStation

T = TypeVar("T")

SERVICE = "from grader.stations.remote import serve; serve()"


class _Start(Struct):
    job: Job
    modules: dict[str, bytes] | None
    """The assignment's Python, for a service that cannot see its folder."""


class _Answer(Struct):
    report: Report | None = None
    error: str = ""
    cannot_confine: str = ""


class RemoteStation(ABC):
    """The talk with a service. Subclasses start it, and carry the bytes."""

    def begin(self, job: Job, modules: dict[str, bytes] | None = None) -> None:
        try:
            self._ask(_Start(job, modules))
        except BaseException:
            self.close()
            raise

    def grade(self, submission: Submission) -> Report:
        answer = self._ask(submission)
        if answer.report is None:
            raise StationLost(answer.error)
        return answer.report

    def _ask(self, request: Struct) -> _Answer:
        try:
            self.write(_framed(request))
            answer = _read_message(self.read, _Answer)
        except (OSError, ValueError):
            answer = None
        if answer is None:
            raise StationLost(f"The judge's process stopped unexpectedly{self.last_words()}.")
        if answer.error and isinstance(request, _Start):
            raise (
                SandboxError(answer.cannot_confine)
                if answer.cannot_confine
                else GraderError(answer.error)
            )
        return answer

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self, size: int) -> bytes:
        """That many bytes, or fewer if the service has gone."""

    def last_words(self) -> str:
        return ""

    @abstractmethod
    def close(self) -> None: ...


class ProcessStation(RemoteStation):
    """Judges in a child process, so that several can use several cores."""

    def __init__(self, job: Job) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", SERVICE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Python would import from the working folder, which may hold submissions.
            cwd="/",
            start_new_session=True,
        )
        self._input: Any = self._process.stdin
        self._output: Any = self._process.stdout
        self.begin(job)

    def write(self, data: bytes) -> None:
        self._input.write(data)
        self._input.flush()

    def read(self, size: int) -> bytes:
        return bytes(self._output.read(size))

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._input.close()
        self._output.close()


def serve() -> None:
    """Reads a job and then submissions from standard input, until it ends."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    read, output = sys.stdin.buffer.read, sys.stdout.buffer
    sys.stdout = sys.stderr  # An assignment's own code may print.

    def send(answer: _Answer) -> None:
        output.write(_framed(answer))
        output.flush()

    if start := _read_message(read, _Start):
        try:
            with contextlib.closing(HereStation(_unpacked(start))) as station:
                send(_Answer())
                while submission := _read_message(read, Submission):
                    send(_Answer(station.grade(submission)))
        except GraderError as error:
            reason = error.reason if isinstance(error, SandboxError) else ""
            send(_Answer(error=str(error), cannot_confine=reason))
        except BrokenPipeError:
            pass  # Whoever asked has gone.


def _unpacked(start: _Start) -> Job:
    if start.modules is None:
        return start.job
    folder = Path(tempfile.mkdtemp(prefix="assignment-"))
    for name, source in start.modules.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    return msgspec.structs.replace(start.job, folder=str(folder), secrets=[])


def _framed(message: Struct) -> bytes:
    data = msgspec.msgpack.encode(message)
    return len(data).to_bytes(4, "big") + data


def _read_message(read: Callable[[int], bytes], kind: type[T]) -> T | None:
    size = int.from_bytes(read(4), "big")
    data = read(size)
    return msgspec.msgpack.decode(data, type=kind) if size and len(data) == size else None
