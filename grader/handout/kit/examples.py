"""The self-check's precomputed data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

DATA_FILE = "examples.pickle"

Answers = dict[str, list[Any]]
"""For each way in which a call can go, told in words, the numbers that can come of it."""


@dataclass(frozen=True)
class Example:
    case: dict[str, Any]
    call: str
    """The call, as Python that can be pasted."""
    observe: Callable[[Any, dict[str, Any]], tuple[str, Any]]
    tolerance: float
    right: Answers
    wrong: dict[int, Answers]
    """By the mistake's place in the exercise's list. Nothing is known of one that is missing."""
    repeats: int = 1

    def allows(self, answers: Answers, words: str, numbers: Any) -> bool:
        return any(distance(numbers, known) <= self.tolerance for known in answers.get(words, []))


@dataclass(frozen=True)
class KnownMistake:
    id: str
    text: str
    checks: list[str]
    """The titles of the checks whose failure it can explain."""
    symptom: str | None
    symptom_suffices: bool


@dataclass(frozen=True)
class PublicExercise:
    file: str
    is_script: bool
    driver: Callable[..., Any] | None
    checks: dict[str, list[Example]]
    """By title, with the main check first."""
    mistakes: dict[int, KnownMistake]


@dataclass(frozen=True)
class Homework:
    exercises: dict[str, PublicExercise]
    files: list[str]
    packages: dict[str, str]
    """For each package that students may import, the module to load when they mention it."""
    names: dict[str, str]
    call_seconds: float


def parts(numbers: Any) -> tuple[Any, ...]:
    """Numbers are a number, an array, or a tuple of those."""
    return numbers if isinstance(numbers, tuple) else (numbers,)


def flat(numbers: Any) -> Any:
    return np.concatenate([np.ravel(part) for part in parts(numbers)])


def distance(these: Any, those: Any) -> float:
    """The largest difference between entries. NaN is far from everything but NaN."""
    these, those = flat(these), flat(those)
    if len(these) != len(those):
        return np.inf
    differ = (these != those) & ~(np.isnan(these) & np.isnan(those))
    return float(np.nan_to_num(np.abs(these[differ] - those[differ]), nan=np.inf).max(initial=0))
