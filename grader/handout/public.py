"""Works out the self-check's examples: small cases, with each right and each mistaken result."""

import importlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from grader.assignment import Assignment
from grader.calls import show_call
from grader.errors import GraderError
from grader.exercise import Case, Check, Exercise, Function, Public, Trial
from grader.handout.kit.examples import (
    Answers,
    Example,
    Homework,
    KnownMistake,
    PublicExercise,
    flat,
    parts,
)
from grader.judge.attempts import Attempt, judge, result_of, run_trusted
from grader.sandbox.student import PACKAGES
from grader.sources import starter_files

Hooks = dict[str, dict[str, Sequence[Public]]]

# Which forms a result may take is the assignments' business, so their reader is found by name.
_FORMS = "assignments.harness.observing"
_CASES_PER_TRIAL = 6
_READABLE_CALL = 900
_READABLE_RESULT = 40
# Errors relative to a result's size, each twice the one before.
_PROBES = 1e-5 * 2.0 ** np.arange(14)
_MARGIN = 4


def homework(assignment: Assignment, hooks: Hooks) -> Homework:
    settings = assignment.settings
    np.random.seed(0)
    with np.errstate(all="ignore"):
        exercises = {
            exercise.name: _public_exercise(assignment, exercise, hooks.get(exercise.name, {}))
            for exercise in assignment.exercises
        }
    packages = PACKAGES | {name: name for name in settings.packages}
    return Homework(
        exercises, starter_files(assignment), packages, settings.names, settings.limits.call_seconds
    )


def is_harness(module: str) -> bool:
    return "harness" in module.split(".")


def _public_exercise(
    assignment: Assignment, exercise: Exercise, hooks: dict[str, Sequence[Public]]
) -> PublicExercise:
    if unknown := hooks.keys() - {check.id for check in exercise.checks}:
        raise GraderError(f"public.py: {exercise.name} has no check called {min(unknown)}.")
    renamed = assignment.settings.renamed
    checks: dict[str, list[Example]] = {}
    titles: dict[str, str] = {}
    visible = (line for line in assignment.rubric if line.visibility == "visible")
    for check in (line.check for line in visible if line.exercise is exercise):
        if examples := list(_examples(exercise, check, hooks.get(check.id), titles)):
            titles[check.id] = renamed(check.title)
            checks[titles[check.id]] = [replace(e, call=renamed(e.call)) for e in examples]
    everything = [example for examples in checks.values() for example in examples]
    mistakes = {}
    for index, mistake in enumerate(exercise.mistakes):
        explains = [titles[id] for id in mistake.only_in or titles if id in titles]
        # A mistake that these examples cannot show would only hint at a check that is not visible.
        if explains and (mistake.symptom or any(_shows(index, e) for e in everything)):
            text = renamed(mistake.text)
            mistakes[index] = KnownMistake(mistake.id, text, mistake.symptom, explains)
    file = assignment.settings.file_of(exercise.name)
    return PublicExercise(file, bool(exercise.script), exercise.driver, checks, mistakes)


def _shows(index: int, example: Example) -> bool:
    return any(
        words in example.right and not example.allows(example.right, words, numbers)
        for words, results in example.wrong.get(index, {}).items()
        for numbers in results
    )


def _examples(
    exercise: Exercise, check: Check, hooks: Sequence[Public] | None, earlier: Collection[str]
) -> Iterator[Example]:
    """A trial that builds on an earlier check is used only if the self-check has that one too."""
    for public in hooks or ():
        if public.trial.after in (None, *earlier):
            for case in _cases(exercise, public.trial):
                yield _example(exercise, check, public, case)
    if hooks is not None or exercise.driver:
        return
    for trial in (trial for trial in check.trials if trial.after in (None, *earlier)):
        for case in _cases(exercise, replace(trial, sizes=trial.sizes[:_CASES_PER_TRIAL])):
            is_small = len(show_call(exercise, case)) <= _READABLE_CALL
            if is_small and (default := _default(exercise, trial, case)):
                example = _example(exercise, check, default, case)
                yield replace(example, knows_every_form=is_harness(exercise.returns.__module__))


def _cases(exercise: Exercise, trial: Trial) -> Iterator[Case]:
    """The seed of a graded case begins with a number, so it is never one of these."""
    for n, size in enumerate(trial.sizes):
        yield trial.cases(Random(f"public/{exercise.name}/{n}/{size}"), size)


def _example(exercise: Exercise, check: Check, public: Public, case: Case) -> Example:
    def once(function: Function, case: Case) -> Iterable[Any]:
        return [run_trusted(function, exercise, case)]

    candidates = public.right(case) if public.right else once(exercise.solution, case)
    accepts = _law(exercise, public.trial, case)
    right = _answers(public, case, (c for c in candidates if accepts(exercise.returns(c, case))))
    if not right:
        raise GraderError(f"No result is right for a public case of {exercise.name}, {check.id}.")
    wrong = {}
    for index, mistake in enumerate(exercise.mistakes):
        if not mistake.only_in or check.id in mistake.only_in:
            # Wrong rules may well crash, and are then known by their symptom alone.
            with suppress(Exception):
                wrong[index] = _answers(public, case, (public.wrong or once)(mistake.wrong, case))
    call = show_call(exercise, case)
    return Example(case, call, public.observe, public.tolerance, right, wrong, public.repeats)


def _answers(public: Public, case: Case, results: Iterable[Any]) -> Answers:
    distinct: dict[str, dict[bytes, Any]] = {}
    for result in results:
        words, numbers = public.observe(result, case)
        distinct.setdefault(words, {})[flat(numbers).tobytes()] = numbers
    return {words: list(numbers.values()) for words, numbers in distinct.items()}


def _law(exercise: Exercise, trial: Trial, case: Case) -> Callable[[Any], bool]:
    return lambda result: not judge(exercise, trial, Attempt(case, 0, "", result)).complaint


def _default(exercise: Exercise, trial: Trial, case: Case) -> Public | None:
    """For a result made of real numbers, of which the law accepts only those near the solution's.

    Whole numbers are choices, and other choices may be right too.
    """
    expected = result_of(exercise.solution, exercise, case)
    kinds = (part.dtype.type if hasattr(part, "dtype") else type(part) for part in parts(expected))
    if not all(issubclass(kind, float) for kind in kinds) or len(flat(expected)) > _READABLE_RESULT:
        return None
    observe = importlib.import_module(_FORMS).shaped_like(expected)
    try:
        _, numbers = observe(run_trusted(exercise.solution, exercise, case), case)
    except ValueError:
        return None
    if not (np.array_equal(flat(numbers), flat(expected)) and np.isfinite(flat(numbers)).all()):
        return None
    accepts = _law(exercise, trial, case)
    for error in _PROBES * np.abs(flat(expected)).max(initial=1):
        if not any(map(accepts, _off_by(expected, error))):
            return Public(trial, observe, _MARGIN * float(error))
    return None


def _off_by(result: Any, error: float) -> Iterator[Any]:
    """The result with all its entries, and then each one alone, moved up and down by `error`."""
    entries = flat(result)
    ends = np.cumsum([np.size(part) for part in parts(result)])
    for direction in [np.ones(len(entries)), *np.eye(len(entries))]:
        for sign in (1, -1):
            pieces = np.split(entries + sign * error * direction, ends[:-1])
            moved = [p.reshape(np.shape(q))[()] for p, q in zip(pieces, parts(result), strict=True)]
            yield tuple(moved) if isinstance(result, tuple) else moved[0]
