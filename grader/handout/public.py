"""Works out the self-check's examples: small cases, with each right and each mistaken result."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from grader.assignment import Assignment
from grader.calls import show_call
from grader.errors import GraderError
from grader.exercise import Case, Check, Exercise, Function, Mistake, Public, Trial
from grader.handout.defaults import accepts, default_public
from grader.handout.kit.examples import (
    Answers,
    Example,
    Homework,
    KnownMistake,
    PublicExercise,
    flat,
)
from grader.judge.attempts import run_trusted
from grader.sandbox.student import PACKAGES

Hooks = dict[str, dict[str, Sequence[Public]]]

_CASES_PER_TRIAL = 6


def homework(assignment: Assignment, hooks: Hooks) -> Homework:
    settings = assignment.settings
    np.random.seed(0)
    exercises = {}
    for exercise in assignment.exercises:
        name = exercise.name
        try:
            with np.errstate(all="ignore"):
                exercises[name] = _public_exercise(assignment, exercise, hooks.get(name, {}))
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            raise GraderError(f"The self-check of {name} cannot be made ({reason}).") from None
    packages = PACKAGES | {name: name for name in settings.packages}
    return Homework(
        exercises, settings.files, packages, settings.names, settings.limits.call_seconds
    )


def _public_exercise(
    assignment: Assignment, exercise: Exercise, hooks: dict[str, Sequence[Public]]
) -> PublicExercise:
    if unknown := hooks.keys() - {check.id for check in exercise.checks}:
        raise LookupError(f"public.py names an unknown check, {min(unknown)}")
    checks: dict[str, list[Example]] = {}
    titles: dict[str, str] = {}
    visible = (line for line in assignment.rubric if line.visibility == "visible")
    for check in (line.check for line in visible if line.exercise is exercise):
        if examples := list(_examples(exercise, check, hooks.get(check.id), titles)):
            titles[check.id] = check.title
            checks[check.title] = examples
    everything = [example for examples in checks.values() for example in examples]
    mistakes = {}
    for index, mistake in enumerate(exercise.mistakes):
        explains = [titles[id] for id in mistake.only_in or titles if id in titles]
        # A mistake that these examples cannot show would only hint at a check that is not visible.
        if explains and (mistake.symptom or any(_shows(index, e) for e in everything)):
            mistakes[index] = KnownMistake(
                mistake.id, mistake.text, explains, mistake.symptom, _needs_no_result(mistake)
            )
    file = assignment.settings.file_of(exercise.name)
    return PublicExercise(file, bool(exercise.script), exercise.driver, checks, mistakes)


def _needs_no_result(mistake: Mistake) -> bool:
    """Whether the grader would name it by its symptom alone."""
    with suppress(Exception):
        return bool(mistake.symptom) and (not mistake.recognise or mistake.recognise([]))
    return False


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
            if default := default_public(exercise, trial, case):
                yield _example(exercise, check, default, case)


def _cases(exercise: Exercise, trial: Trial) -> Iterator[Case]:
    """The seed of a graded case begins with a number, so it is never one of these."""
    for n, size in enumerate(trial.sizes):
        yield trial.cases(Random(f"public/{exercise.name}/{n}/{size}"), size)


def _example(exercise: Exercise, check: Check, public: Public, case: Case) -> Example:
    def once(function: Function, case: Case) -> Iterable[Any]:
        return [run_trusted(function, exercise, case)]

    candidates = public.right(case) if public.right else once(exercise.solution, case)
    lawful = (
        c for c in candidates if accepts(exercise, public.trial, case, exercise.returns(c, case))
    )
    right = _answers(public, case, lawful)
    if not right:
        raise ValueError(f"no result is right for a public case of the check {check.id}")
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
