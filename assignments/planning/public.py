"""The self-check's cases for greedy_policy, where any best action is right."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from assignments.harness import observing
from grader import Case, Public
from reference.planning import shape_of

from .checks import EXERCISES

_LARGEST_SIZE = 3


def every_policy(case: Case) -> Iterable[tuple[int, ...]]:
    n_states, n_actions = shape_of(case["P"])
    return product(range(n_actions), repeat=n_states)


PUBLIC = {
    exercise.name: {
        check.id: [
            Public(
                replace(trial, sizes=tuple(size for size in trial.sizes if size <= _LARGEST_SIZE)),
                observing.policy,
                right=every_policy,
            )
            for trial in check.trials
        ]
        for check in exercise.checks
    }
    for exercise in EXERCISES
    if exercise.name == "greedy_policy"
}
