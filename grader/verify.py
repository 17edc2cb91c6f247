"""Proves an assignment sound, by grading its solution, starter, known mistakes and samples."""

import inspect
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from grader.assignment import Assignment, load_assignment
from grader.errors import GraderError
from grader.exercise import Case, Exercise, Mistake
from grader.intake.entries import is_clutter, list_entries
from grader.intake.submission import Cell, Submission, read_submission
from grader.judge.attempts import run_trusted
from grader.judge.grading import judge_lines
from grader.report import CheckResult, Outcome, Report
from grader.sandbox.replies import Returned
from grader.sandbox.student import Failure
from grader.settings import ExerciseSettings, Settings, read_settings
from grader.sources import model_files, starter_files
from grader.stations.base import Station
from grader.stations.choose import Stations
from grader.text import listed
from grader.worker.tracebacks import last_line

EXPECTED_FILE = "expected.toml"

Sample = tuple[str, Submission, dict[str, set[str]]]
"""Its name, its code, and what `diagnosis` should say of each exercise that it covers."""


class _Expected(msgspec.Struct, forbid_unknown_fields=True):
    covers: list[str]
    """The exercises that the samples attempt."""
    wrong: dict[str, dict[str, str | list[str]]] = msgspec.field(default_factory=dict)
    """For each wrong sample and each exercise that it fails: its mistakes, or else its outcomes."""
    files: dict[str, str] = msgspec.field(default_factory=dict)
    """Each exercise's file in the samples, so that a course can rename one of several files."""


@dataclass
class Finding:
    sandbox: str
    mistakes: int
    samples: int
    problems: list[str]
    dropped: list[str]

    def __str__(self) -> str:
        if self.problems:
            return "\n  ".join(["NOT SOUND", *self.problems])
        left_out = (
            f" With no points, and so not checked: {listed(self.dropped)}." if self.dropped else ""
        )
        return (
            f"sound. The solution earns full marks, the starter none; {self.mistakes} known "
            f"mistakes are caught and named; {self.samples} samples get their stated result "
            f"(sandbox: {self.sandbox}).{left_out}"
        )


def verify_assignment(folder: Path, sandbox: str) -> Finding:
    settings = read_settings(folder)
    load_assignment(folder, settings)
    assignment = load_assignment(folder, _with_every_check(settings))
    stations = Stations(folder, assignment.settings, sandbox, parallel=True)
    stated = list(samples(assignment))
    mistakes = [(e, mistake) for e in assignment.exercises for mistake in e.mistakes]
    # The station grades on another core while the mistakes run here.
    with ThreadPoolExecutor(1) as thread, closing(stations.open()) as station:
        graded = thread.submit(list, _verify_submissions(assignment, station, stated))
        problems = [p for pair in mistakes for p in _verify_mistake(assignment, *pair)]
        problems = graded.result() + problems
    return Finding(stations.sandbox, len(mistakes), len(stated), problems, assignment.dropped)


def samples(assignment: Assignment) -> Iterator[Sample]:
    folder, settings = assignment.folder / "samples", assignment.settings
    paths = sorted([*folder.glob("right/*"), *folder.glob("wrong/*")])
    paths = [path for path in paths if not is_clutter(path.name)]
    if not paths:
        return
    try:
        stated = msgspec.toml.decode((folder / EXPECTED_FILE).read_bytes(), type=_Expected)
    except msgspec.DecodeError as error:
        raise GraderError(f"{folder / EXPECTED_FILE}: {error}.") from None
    wrong = {path.name for path in paths if path.parent.name == "wrong"}
    if unmatched := wrong ^ stated.wrong.keys():
        raise GraderError(
            f"{min(unmatched)} must be both in {folder}/wrong and in {EXPECTED_FILE}."
        )
    for path in paths:
        faults = stated.wrong[path.name] if path.parent.name == "wrong" else {}
        expected = {
            exercise: {said} if isinstance(said := faults.get(exercise, []), str) else set(said)
            for exercise in stated.covers
        }
        yield f"{path.parent.name}/{path.name}", _read_sample(path, stated, settings), expected


def _read_sample(path: Path, stated: _Expected, settings: Settings) -> Submission:
    """The sample as a student of this course would have written it, with the course's names."""
    files = {
        stated.files.get(name, settings.file_of(name)): settings.file_of(name)
        for name in settings.exercises
    }
    sample = read_submission(list_entries(path), list(files))
    # Names change places, since a sample may use the course's name for something else.
    names = {own: shipped for shipped, own in settings.names.items()} | settings.names
    renamed = msgspec.structs.replace(settings, names=names).renamed
    sample.problems = {files[file]: problem for file, problem in sample.problems.items()}
    sample.files = {
        files[file]: [Cell(cell.label, renamed(cell.text)) for cell in cells]
        for file, cells in sample.files.items()
    }
    return sample


def diagnosis(checks: Sequence[CheckResult]) -> set[str]:
    """The mistakes named, or else the outcomes of the failed checks. Empty for full marks."""
    failed = [check for check in checks if check.outcome not in (Outcome.PASSED, Outcome.SKIPPED)]
    return {c.mistake for c in failed if c.mistake} or {c.outcome.value for c in failed}


def compare(subject: str, report: Report, expected: dict[str, set[str]]) -> Iterator[str]:
    for exercise, checks in report.by_exercise().items():
        if exercise in expected:
            yield from _difference(f"{subject}, in {exercise},", checks, expected[exercise])


def as_submission(files: dict[str, str]) -> Submission:
    return Submission({name: [Cell(name, text)] for name, text in files.items()}, {}, [], {})


def _with_every_check(settings: Settings) -> Settings:
    """Mistakes and samples are stated for all checks, whichever a course hides or switches off."""
    exercises = {name: ExerciseSettings(100, own.file) for name, own in settings.graded.items()}
    return msgspec.structs.replace(settings, exercises=exercises, visibility="visible")


def _verify_submissions(
    assignment: Assignment, station: Station, stated: Sequence[Sample]
) -> Iterator[str]:
    names = [exercise.name for exercise in assignment.exercises]
    model = station.grade(as_submission(model_files(assignment)))
    yield from compare("The solution", model, {name: set() for name in names})
    starter = station.grade(as_submission(starter_files(assignment)))
    yield from compare("The starter", starter, {n: {Outcome.NOT_ATTEMPTED.value} for n in names})
    if starter.score:
        yield f"The starter earns {starter.score:g} points."
    for name, submission, expected in stated:
        yield from compare(f"The sample {name}", station.grade(submission), expected)


def _verify_mistake(assignment: Assignment, exercise: Exercise, mistake: Mistake) -> Iterator[str]:
    lines = [line for line in assignment.rubric if line.exercise is exercise]
    np.random.seed(assignment.settings.seed % 2**32)
    checks, _ = judge_lines(_Mistaken(mistake), lines, assignment.settings.seed)
    yield from _difference(f"The mistake {mistake.id}, in {exercise.name},", checks, {mistake.id})


def _difference(subject: str, checks: Sequence[CheckResult], expected: set[str]) -> Iterator[str]:
    found = diagnosis(checks)
    # Which of a sample's unnamed failures come up can depend on the seed.
    unnamed = expected <= {outcome.value for outcome in Outcome}
    if found != expected and not (unnamed and found and found <= expected):
        got, wanted = (", ".join(sorted(names)) or "full marks" for names in (found, expected))
        faults = {c.example for c in checks if c.outcome is Outcome.GRADER_FAULT}
        yield " ".join([f"{subject} gets {got}; expected {wanted}.", *faults])


@dataclass
class _Mistaken:
    """Answers as a student with one known mistake would. That code is trusted, so it runs here."""

    mistake: Mistake
    calls: dict[str, list[str]] = field(default_factory=dict)

    def close(self) -> None:
        """There is no worker to end."""

    def call(self, exercise: Exercise, cases: Sequence[Case]) -> Iterator[Returned | Failure]:
        for case in cases:
            try:
                yield Returned(run_trusted(self.mistake.wrong, exercise, case))
            except Exception as error:
                frames = traceback.walk_tb(error.__traceback__)
                readable = (frame for frame, _ in frames if Path(frame.f_code.co_filename).exists())
                source = "".join(map(inspect.getsource, readable))
                yield Failure(Outcome.CRASHED, last_line(error), source)
