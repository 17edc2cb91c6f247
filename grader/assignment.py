"""An assignment with its Python loaded: the exercises, and what each check is worth."""

import hashlib
import importlib
import importlib.machinery
import importlib.util
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.exercise import Check, Exercise
from grader.report import Visibility
from grader.settings import SETTINGS_FILE, SHIPPED, CheckSettings, ExerciseSettings, Settings


@dataclass(frozen=True)
class RubricLine:
    exercise: Exercise
    check: Check
    points: float
    visibility: Visibility


@dataclass(frozen=True)
class Assignment:
    folder: Path
    settings: Settings
    exercises: list[Exercise]
    """Those that are worth points, in the settings' order."""
    rubric: list[RubricLine]
    dropped: list[str]
    """The exercises that the checks declare, but that are worth no points."""


def load_assignment(folder: Path, settings: Settings) -> Assignment:
    declared = {exercise.name: exercise for exercise in _import_exercises(folder)}
    try:
        _check_keys("exercises", list(settings.exercises), list(declared))
        exercises = [declared[name] for name in settings.graded]
        rubric = [line for exercise in exercises for line in _rubric(exercise, settings)]
    except ValueError as error:
        raise GraderError(f"{folder / SETTINGS_FILE}: {error}.") from None
    dropped = [name for name in declared if name not in settings.graded]
    return Assignment(folder, settings, exercises, rubric, dropped)


def import_from(folder: Path, module: str, name: str) -> Any:
    """A variable of one of an assignment's modules. The folder is a package, for their imports."""
    if folder.parent == SHIPPED:
        package = f"{SHIPPED.name}.{folder.name}"
    else:
        package = f"assignment_{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
        spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules.setdefault(package, importlib.util.module_from_spec(spec))
    try:
        return getattr(importlib.import_module(f"{package}.{module}"), name)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            f"{f.filename}, line {f.lineno}" for f in frames if f.filename.startswith(str(folder))
        ]
        place = own[-1] if own else folder / f"{module}.py"
        raise GraderError(f"{place}: {type(error).__name__}: {error}.") from None


def _import_exercises(folder: Path) -> list[Exercise]:
    exercises: list[Exercise] = import_from(folder, "checks", "EXERCISES")
    for exercise in exercises:
        # A driver's whole module is loaded beside the submission, so it must hold no answers.
        if exercise.driver and "harness" not in exercise.driver.__module__.split("."):
            raise GraderError(f"The driver of {exercise.name} must come from a harness package.")
    return exercises


def _rubric(exercise: Exercise, settings: Settings) -> list[RubricLine]:
    own = settings.exercises[exercise.name]
    key = f"exercises.{exercise.name}"
    _check_keys(f"{key}.checks", list(own.checks), [check.id for check in exercise.checks])
    points = _share_points(key, exercise, own)
    return [
        RubricLine(
            exercise,
            check,
            points[check.id],
            own.checks.get(check.id, CheckSettings()).visibility
            or own.visibility
            or settings.visibility,
        )
        for check in exercise.checks
        if points[check.id]
    ]


def _share_points(key: str, exercise: Exercise, own: ExerciseSettings) -> dict[str, float]:
    """Checks with points of their own keep them. The others share what is left, in hundredths."""
    points = {id: check.points for id, check in own.checks.items() if check.points is not None}
    left = round(own.points - sum(points.values()), 2)
    free = [check for check in exercise.checks if check.id not in points]
    if left < 0 or (left > 0 and not free):
        raise ValueError(
            f"{key}.checks: Expected points that add up to {own.points:g}, "
            f"got {sum(points.values()):g}"
        )
    for index, check in enumerate(free):
        points[check.id] = round(left * check.share / sum(c.share for c in free[index:]), 2)
        left = round(left - points[check.id], 2)
    return points


def _check_keys(table: str, given: list[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"{table}.{name}: Unknown key; expected {' or '.join(known)}")
