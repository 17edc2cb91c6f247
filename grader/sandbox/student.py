"""Calls a submission's functions in workers, and starts a new worker when one is lost."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from textwrap import indent

from grader.exercise import Case, Exercise
from grader.intake.submission import Submission
from grader.report import Outcome
from grader.sandbox import replies
from grader.sandbox.forkserver import ForkServer
from grader.sandbox.process import Killed, Stopped, WorkerProcess
from grader.settings import Settings
from grader.text import one_line, shorten
from grader.worker.plain import MAX_ITEMS
from grader.worker.serve import Calls, Load

# For each package that students may import, what the fork server loads when they mention it.
PACKAGES = {
    "numpy": "numpy",
    "gymnasium": "gymnasium",
    "matplotlib": "matplotlib.pyplot",
    "mpl_toolkits": "matplotlib.pyplot",
    "pylab": "matplotlib.pyplot",
    "tqdm": "tqdm",
}
# Top-level code gets a whole call's time in the first tries, then a part, then only definitions.
_PATIENT_TRIES = 3
_HURRIED_TRIES = 12
_HURRIED_SHARE = 1 / 6
_MAX_NOTES = 10


@dataclass(frozen=True)
class Failure:
    """A call that gave no result."""

    outcome: Outcome
    text: str
    source: str = ""
    """The student's definitions in which it arose."""
    printed: str = ""
    fatal: bool = False
    """Whether the exercise's other calls are pointless or too costly to make."""


class Student:
    def __init__(
        self,
        server: ForkServer,
        settings: Settings,
        exercises: Sequence[Exercise],
        submission: Submission,
        deadline: float,
    ) -> None:
        self._server, self._settings, self._submission = server, settings, submission
        self._deadline = deadline
        self._functions = {
            exercise.name: settings.file_of(exercise.name)
            for exercise in exercises
            if not exercise.script and settings.file_of(exercise.name) in submission.files
        }
        self._packages = PACKAGES | {name: name for name in settings.packages}
        texts = [cell.text for cells in submission.files.values() for cell in cells]
        source = "\n".join([*texts, *submission.helpers.values()])
        self._preload = [module for name, module in self._packages.items() if name in source]
        self._preload += [exercise.driver.__module__ for exercise in exercises if exercise.driver]
        self._worker: WorkerProcess | None = None
        self._skipped: dict[str, str] = {}
        self._failed_loads = 0
        self._numbers = count(1)
        self._unloadable: Failure | None = None
        self._passed_over: dict[str, str] = {}
        self._spent: dict[str, float] = {}
        self.was_killed = False
        self.calls: dict[str, list[str]] = {}
        """For each function, the other graded functions that it calls."""

    def __enter__(self) -> "Student":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the worker. A later call starts a new one."""
        if self._worker:
            self._worker.close()

    @property
    def notes(self) -> list[str]:
        notes = [
            shorten(one_line(f"Passed over {place}: {reason}"), 400)
            for place, reason in (self._skipped | self._passed_over).items()
        ]
        return notes[:_MAX_NOTES] + ["More lines were passed over."] * (len(notes) > _MAX_NOTES)

    def call(
        self, exercise: Exercise, cases: Sequence[Case]
    ) -> Iterator[replies.Returned | Failure]:
        """One answer for each case, until a fatal failure. The caller must take them all."""
        name, limits = exercise.name, self._settings.limits
        file = self._settings.file_of(name)
        if file in self._submission.problems:
            yield Failure(Outcome.NOT_ATTEMPTED, self._submission.problems[file], fatal=True)
            return
        worker = self._ready_worker()
        if isinstance(worker, Failure):
            yield worker
            return
        started = worker.spent() - self._spent.get(name, 0)
        try:
            numbered = {next(self._numbers): pickle.dumps(case) for case in cases}
            worker.send(Calls(name, file, exercise.driver, numbered))
            for number in numbered:
                until = min(worker.spent() + limits.call_seconds, started + limits.exercise_seconds)
                answer = self._answer(worker, worker.receive(until, self._deadline), number)
                self._spent[name] = worker.spent() - started
                if number + 1 not in numbered:
                    worker.check_disk()
                if isinstance(answer, Failure) and answer.outcome is Outcome.OUT_OF_MEMORY:
                    # The memory may stay taken.
                    worker.close()
                    yield answer
                    return
                yield answer
        except Stopped as stopped:
            self.was_killed |= isinstance(stopped, Killed)
            text = f"It {stopped.reason}."
            if stopped.outcome is Outcome.OUT_OF_TIME:
                text += (
                    f" The limits are {limits.call_seconds:g} s for a call"
                    f" and {limits.exercise_seconds:g} s for all calls. Does every loop end?"
                )
            yield Failure(stopped.outcome, text, printed=stopped.printed, fatal=True)

    def _answer(
        self, worker: WorkerProcess, reply: replies.Reply, number: int
    ) -> replies.Returned | Failure:
        if not isinstance(reply, replies.Returned | replies.Raised) or reply.number != number:
            worker.stop_for_tampering()
        if isinstance(reply, replies.Returned):
            if len(self._passed_over) <= _MAX_NOTES:
                self._passed_over |= reply.notes
            return reply
        trace = indent(reply.text, "    ")
        outcome, text = {
            "exception": (Outcome.CRASHED, f"It raised an exception:\n\n{trace}"),
            "not_attempted": (Outcome.NOT_ATTEMPTED, _why_not_attempted(reply.text)),
            "memory": (
                Outcome.OUT_OF_MEMORY,
                f"It needs more than {self._settings.limits.memory_mib} MiB of memory:\n\n{trace}",
            ),
            "too_big": (
                Outcome.WRONG,
                f"It returned more than {MAX_ITEMS:,} items, or something that contains itself.",
            ),
        }[reply.kind]
        return Failure(outcome, text, reply.source, reply.printed, fatal=reply.kind == "memory")

    def _ready_worker(self) -> WorkerProcess | Failure:
        while not (self._worker and self._worker.alive):
            if self._unloadable:
                return self._unloadable
            self._worker = WorkerProcess(
                self._server, self._preload, self._settings.limits.memory_mib
            )
            self._load(self._worker)
        return self._worker

    def _load(self, worker: WorkerProcess) -> None:
        """Runs the top-level code. If that loses the worker, notes what to pass over next time."""
        limits = self._settings.limits
        definitions_only = self._failed_loads >= _PATIENT_TRIES + _HURRIED_TRIES
        patient = self._failed_loads < _PATIENT_TRIES or definitions_only
        since = worker.spent()
        until = since + limits.call_seconds * (1 if patient else _HURRIED_SHARE)
        place, slowest = "", (0.0, "")
        try:
            worker.send(self._request(definitions_only))
            while isinstance(reply := worker.receive(until, self._deadline), replies.Running):
                now = worker.spent()
                if place:
                    slowest = max(slowest, (now - since, place))
                place, since = reply.place, now
            if isinstance(reply, replies.Raised):
                worker.stop(Outcome.OUT_OF_MEMORY, "ran out of memory")
            if not isinstance(reply, replies.Loaded):
                worker.stop_for_tampering()
            worker.check_disk()
        except Stopped as stopped:
            self.was_killed |= isinstance(stopped, Killed)
            if stopped.outcome is Outcome.OUT_OF_TIME:
                # The statement that was running may only have been given too little time.
                _, place = max(slowest, (until - since, place))
            self._failed_loads += 1
            if definitions_only or not place:
                text = f"Your file {stopped.reason} while it was being read."
                self._unloadable = Failure(stopped.outcome, text, fatal=True)
            else:
                self._skipped[place] = f"it {stopped.reason}"
        else:
            self.calls = reply.calls
            self._passed_over |= reply.notes

    def _request(self, definitions_only: bool) -> Load:
        files = self._submission.files
        return Load(
            files={name: [(cell.label, cell.text) for cell in files[name]] for name in files},
            helpers=self._submission.helpers,
            functions=self._functions,
            packages=list(self._packages),
            names=self._settings.names,
            seed=self._settings.seed,
            call_seconds=self._settings.limits.call_seconds,
            skip=frozenset(self._skipped),
            definitions_only=definitions_only,
        )


def _why_not_attempted(trace: str) -> str:
    reason = trace.rpartition("NotImplementedError")[2].strip(": ")
    return f"Not attempted: {reason}." if reason else "Not attempted."
