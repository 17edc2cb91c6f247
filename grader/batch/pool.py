"""Grades submissions on several stations at once, with a thread for each."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from grader.batch.copies import submission_fingerprint
from grader.batch.roster import Handin
from grader.batch.signals import uninterrupted
from grader.errors import GraderError, SandboxError, StationLost, SubmissionError
from grader.intake.submission import Submission, read_submission
from grader.report import Outcome, Report
from grader.stations.base import Station
from grader.text import one_line

TRIES = 3
# Waits end this often, because on Windows no signal ends them.
_WAIT_SECONDS = 0.2


@dataclass(frozen=True)
class Result:
    """A report that is a grade, or else the reason why there is none."""

    handin: Handin
    report: Report | None = None
    fingerprint: str = ""
    reason: str = ""
    fault: str = ""
    """What went wrong in the grader. It may tell of hidden checks, so students do not see it."""


class Pool:
    """Starts grading on entry, yields results as they come, and closes every station on exit."""

    def __init__(
        self,
        open_station: Callable[[], Station],
        handins: Sequence[Handin],
        wanted: Sequence[str],
        jobs: int,
    ) -> None:
        self._open_station, self._wanted, self._count = open_station, wanted, len(handins)
        self._waiting = iter(handins)
        self._done: queue.Queue[Result | Exception] = queue.Queue(4 * jobs)
        self._lock = threading.Lock()
        self._stopping = False
        self._stations: dict[int, Station] = {}
        self._threads = [
            threading.Thread(target=self._work, args=[seat])
            for seat in range(min(jobs, len(handins)))
        ]

    def __enter__(self) -> "Pool":
        try:
            for thread in self._threads:
                thread.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __iter__(self) -> Iterator[Result]:
        for _ in range(self._count):
            result = None
            while result is None:
                with contextlib.suppress(queue.Empty):
                    result = self._done.get(timeout=_WAIT_SECONDS)
            if isinstance(result, Exception):
                raise result
            yield result

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            with self._lock:
                self._stopping = True
            # Closing a station is what frees a thread that waits for a hanging submission.
            with ThreadPoolExecutor(len(self._threads)) as closers:
                list(closers.map(self._close, range(len(self._threads))))
            for thread in self._threads:
                if thread.is_alive():
                    thread.join()

    def _work(self, seat: int) -> None:
        try:
            # Opened first, so that a broken assignment or sandbox is told whatever the class holds.
            self._station(seat)
            while handin := self._next():
                self._deliver(self._result(seat, handin))
        except Exception as error:
            self._deliver(error)
        finally:
            self._close(seat)

    def _next(self) -> Handin | None:
        with self._lock:
            return None if self._stopping else next(self._waiting, None)

    def _deliver(self, result: Result | Exception) -> None:
        while not self._stopping:
            with contextlib.suppress(queue.Full):
                return self._done.put(result, timeout=_WAIT_SECONDS)
        return None

    def _result(self, seat: int, handin: Handin) -> Result:
        try:
            submission = read_submission(handin.entries(), self._wanted)
        except SubmissionError as error:
            return Result(handin, reason=one_line(str(error)))
        except Exception as error:
            # Whatever one student's files manage to provoke, the others are still graded.
            return Result(handin, reason="The files could not be read.", fault=repr(error))
        report = self._grade(seat, submission)
        if isinstance(report, GraderError):
            reason = f"The grader stopped on this submission {TRIES} times."
            return Result(handin, reason=reason, fault=str(report))
        for check in report.checks:
            if check.outcome is Outcome.GRADER_FAULT:
                fault = f"{check.exercise}: {check.example}"
                return Result(handin, reason="The grader itself failed.", fault=fault)
        return Result(handin, report, submission_fingerprint(submission))

    def _grade(self, seat: int, submission: Submission) -> Report | GraderError:
        for _ in range(TRIES):
            station = self._station(seat)
            try:
                return station.grade(submission)
            except (StationLost, SandboxError) as error:
                loss = error
                self._close(seat)
        return loss

    def _station(self, seat: int) -> Station:
        """The seat's station, opened if need be. If none can be opened, the whole run fails."""
        failures = 0
        while True:
            with self._lock:
                if self._stopping:
                    raise GraderError("Grading was stopped.")
                if seat in self._stations:
                    return self._stations[seat]
            try:
                self._stations[seat] = self._open_station()
            except GraderError:
                failures += 1
                if failures == TRIES:
                    raise

    def _close(self, seat: int) -> None:
        if station := self._stations.pop(seat, None):
            station.close()
