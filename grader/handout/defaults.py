"""The self-check that an exercise gets for free, if it returns a number or a table."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import numpy as np

from grader.calls import show_call
from grader.exercise import Case, Exercise, Function, Public, Trial
from grader.handout.kit.examples import distance
from grader.judge.attempts import Attempt, judge, result_of

# Which forms a result may take is the assignments' business, so these are found by name.
_FORMS, _OBSERVING = "assignments.harness.forms", "assignments.harness.observing"
_READABLE_CALL = 900
_READABLE_RESULT = 40
# Errors relative to a result's size, each twice the one before.
_PROBES = 1e-5 * 2.0 ** np.arange(14)
_MARGIN = 4
_ROUNDING = 1e-12
_MOST_LINES = 30_000


def accepts(exercise: Exercise, trial: Trial, case: Case, result: Any) -> bool:
    return not judge(exercise, trial, Attempt(case, 0, "", result)).complaint


def default_public(exercise: Exercise, trial: Trial, case: Case) -> Public | None:
    """None if the case is too big to read, or its right results cannot be told by one tolerance."""
    # Any other `returns` may accept or convert results in ways that the self-check cannot know.
    if exercise.returns.__module__ != _FORMS:
        return None
    expected = result_of(exercise.solution, exercise, case)
    if len(show_call(exercise, case)) > _READABLE_CALL or np.size(expected) > _READABLE_RESULT:
        return None

    def is_refused(error: float) -> bool:
        return not any(accepts(exercise, trial, case, off) for off in _off_by(expected, error))

    errors = (_PROBES * np.abs(expected).max(initial=1)).tolist()
    refused = next(filter(is_refused, errors), None)
    # A law that refuses every fraction judges choices, where another may be just as right.
    if refused is None or not accepts(exercise, trial, case, expected + _ROUNDING):
        return None
    mistaken = _mistaken_results(exercise, case)
    # A law may accept a mistake's result, and leave that mistake to another check.
    others = [result for result in mistaken.values() if distance(result, expected) > refused]
    return Public(
        trial,
        partial(importlib.import_module(_OBSERVING).returned, np.shape(expected)),
        _MARGIN * refused,
        right=lambda case: [expected, *others],
        wrong=lambda function, case: [mistaken[id(function)]],
    )


def _off_by(result: Any, error: float) -> Iterator[Any]:
    """The result with all its entries, and then each one alone, moved up and down by `error`."""
    for direction in [np.ones(np.size(result)), *np.eye(np.size(result))]:
        for sign in (1, -1):
            yield result + sign * error * direction.reshape(np.shape(result))


def _mistaken_results(exercise: Exercise, case: Case) -> dict[int, Any]:
    """By the id of each wrong rule that gives a result. Others crash, or never settle."""
    results = {}
    for mistake in exercise.mistakes:
        with suppress(Exception), _cut_short():
            results[id(mistake.wrong)] = result_of(mistake.wrong, exercise, case)
    return results


@contextmanager
def _cut_short() -> Iterator[None]:
    """Counts lines rather than seconds, so that every machine writes the same handout."""
    lines_left = _MOST_LINES

    def count(*_: Any) -> Function:
        nonlocal lines_left
        lines_left -= 1
        if lines_left < 0:
            raise TimeoutError
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(earlier)
