"""Makes cases, has them answered, and holds each answer against its law."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Protocol

import numpy as np

from grader.calls import literal
from grader.exercise import Case, Exercise, Function, Trial
from grader.report import Outcome
from grader.sandbox.replies import Returned
from grader.sandbox.student import Failure


class Answerer(Protocol):
    """A submission in its sandbox, or a known mistake that stands in for one."""

    calls: dict[str, list[str]]

    def call(self, exercise: Exercise, cases: Sequence[Case]) -> Iterator[Returned | Failure]: ...

    def close(self) -> None:
        """Forgets whatever earlier calls have left behind."""


@dataclass(frozen=True)
class Attempt:
    """One call. It has a failure if it gave no result of the right form."""

    case: Case
    size: int
    printed: str
    result: Any = None
    failure: Failure | None = None


@dataclass(frozen=True)
class Verdict:
    attempt: Attempt
    trial: Trial
    complaint: str | None


def attempt_all(
    student: Answerer, exercise: Exercise, trial: Trial, seed: int | str
) -> list[Attempt]:
    """Fewer than the trial's cases if one of them failed fatally."""
    cases = _cases(trial.cases, tuple(trial.sizes), f"{seed}/{exercise.name}")
    answers = student.call(exercise, cases)
    return [
        _attempt(exercise, case, size, answer)
        for answer, case, size in zip(answers, cases, trial.sizes, strict=False)
    ]


def attempt_afresh(
    student: Answerer, exercise: Exercise, attempt: Attempt, times: int
) -> list[Attempt]:
    """Makes the same call again and again, in a new worker."""
    student.close()
    answers = student.call(exercise, [attempt.case] * times)
    return [_attempt(exercise, attempt.case, attempt.size, answer) for answer in answers]


def judge(exercise: Exercise, trial: Trial, attempt: Attempt) -> Verdict:
    if attempt.failure:
        complaint: str | None = attempt.failure.text
    elif trial.law:
        complaint = trial.law(attempt.case, attempt.result)
    else:
        expected = result_of(exercise.solution, exercise, attempt.case)
        right = are_same(exercise, attempt.case, attempt.result, expected)
        said = f"It returned {literal(attempt.result)}; expected {literal(expected)}."
        complaint = None if right else said
    return Verdict(attempt, trial, complaint)


def run_trusted(function: Function, exercise: Exercise, case: Case) -> Any:
    """Calls a solution or a known mistake here, the way a worker calls a submission."""
    copy = pickle.loads(pickle.dumps(case))
    return exercise.driver(function, copy) if exercise.driver else function(*copy.values())


def result_of(function: Function, exercise: Exercise, case: Case) -> Any:
    return exercise.returns(run_trusted(function, exercise, case), case)


def are_same(exercise: Exercise, case: Case, got: Any, expected: Any) -> bool:
    if exercise.same:
        return exercise.same(case, got, expected)
    scale = np.max(np.abs(expected), initial=1, where=np.isfinite(expected))
    return bool(np.allclose(got, expected, rtol=0, atol=1e-5 * scale))


@lru_cache(maxsize=256)
def _cases(generator: Function, sizes: tuple[int, ...], seed: str) -> list[Case]:
    name = getattr(generator, "__name__", "")
    return [generator(Random(f"{seed}/{name}/{n}/{size}"), size) for n, size in enumerate(sizes)]


def _attempt(exercise: Exercise, case: Case, size: int, answer: Returned | Failure) -> Attempt:
    if isinstance(answer, Failure):
        return Attempt(case, size, answer.printed, failure=answer)
    try:
        return Attempt(case, size, answer.printed, exercise.returns(answer.value, case))
    except (ValueError, OverflowError) as error:
        return Attempt(case, size, answer.printed, failure=Failure(Outcome.WRONG, str(error)))
