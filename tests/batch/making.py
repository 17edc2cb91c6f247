"""Classes, results and readers for the tests of `grader batch`."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

from grader.batch.pool import Result
from grader.batch.roster import Handin, Student
from grader.report import CheckResult, Outcome, Report
from grader.settings import ExerciseSettings, Settings
from tests.support import ROOT

SAMPLES = Path(__file__).with_name("samples")
SETTINGS = Settings(
    format=1,
    title="Unit",
    file="unit.py",
    exercises={"step": ExerciseSettings(4), "loop": ExerciseSettings(6)},
)
RIGHT = """\
def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Q[s, a] + alpha * (r + gamma * max(Q[s_next]) * (not terminated) - Q[s, a])
"""
IGNORES_TERMINATED = RIGHT.replace(" * (not terminated)", "")


def small_assignment(folder, settings=""):
    """Only q_learning_update of `control`, for 10 points."""
    ignored = shutil.ignore_patterns("samples", "__pycache__")
    shutil.copytree(ROOT / "assignments/control", folder, ignore=ignored)
    (folder / "assignment.toml").write_text(
        f'format = 1\ntitle = "Q-learning"\nfile = "control.py"\n{settings}\n'
        "exercises.q_learning_update.points = 10\n"
    )
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def table(text, delimiter=","):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=delimiter))


def grades(out):
    return {row["student"]: row for row in table((out / "grades.csv").read_bytes().decode())}


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def check(exercise, outcome="passed", **facts):
    facts = {
        "check": "main",
        "title": "Works",
        "max_score": {"step": 4, "loop": 6}[exercise],
    } | facts
    return CheckResult(exercise=exercise, outcome=Outcome(outcome), **facts)


def result(names, *checks, fingerprint=""):
    """`names` are those of a group, between commas. An exercise with no check here is passed."""
    given = {c.exercise for c in checks}
    checks = [*checks, *(check(name) for name in SETTINGS.exercises if name not in given)]
    checks.sort(key=lambda c: c.exercise == "loop")
    report = Report(title="Unit", checks=checks, notes=[], sandbox="local")
    return Result(Handin([Student(name, name) for name in names.split(",")]), report, fingerprint)
