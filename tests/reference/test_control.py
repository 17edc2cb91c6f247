"""Hypothesis searches the control solutions for a case that breaks a law."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assignments.control.checks import EXERCISES
from grader.judge.attempts import Attempt, judge, result_of
from reference import control
from reference.laws.exploration import MAX_TESTS, Choices, find_surprise

TRIALS = {
    f"{exercise.name}-{check.id}": (exercise, check.trials)
    for exercise in EXERCISES
    for check in exercise.checks
}


@pytest.mark.parametrize(("exercise", "trials"), TRIALS.values(), ids=TRIALS)
@given(data=st.data(), rng=st.randoms(use_true_random=False), seed=st.integers(0, 2**32 - 1))
def test_the_solution_obeys_the_law(exercise, trials, data, rng, seed):
    trial = data.draw(st.sampled_from(trials))
    case = trial.cases(rng, data.draw(st.sampled_from(trial.sizes)))
    np.random.seed(seed)
    attempt = Attempt(case, 1, "", result_of(exercise.solution, exercise, case))
    assert judge(exercise, trial, attempt).complaint is None


def test_worked_updates():
    Q = np.array([[4.0, 0.0], [2.0, 10.0]])
    # The targets are 3 + 10/2, 3 + 2/2 and 3, and each update goes a quarter of the way from 4.
    assert control.q_learning_update(Q, 0, 0, 3, 1, False, 0.25, 0.5) == 5
    assert control.sarsa_update(Q, 0, 0, 3, 1, 0, False, 0.25, 0.5) == 4
    assert control.sarsa_update(Q, 0, 0, 3, 1, 1, True, 0.25, 0.5) == 3.75


def test_worked_log():
    log = [(0, 0, 2.0, 1, False), (1, 1, 8.0, 2, True)]
    # Pass 1 gives 1 and 4. Pass 2 gives 1 + (2 + 4/2 - 1)/2 and 4 + (8 - 4)/2.
    assert control.offline_q_learning(log, 3, 2, 0.5, 0.5, 2).tolist() == [[2.5, 0], [0, 6], [0, 0]]


def choices(epsilon, seed, draws=1_500):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, 4, (draws, 4)).astype(float)
    explores = rng.random(draws) < epsilon
    return Choices(values, np.where(explores, rng.integers(0, 4, draws), values.argmax(axis=1)))


@pytest.mark.parametrize(("epsilon", "caught"), [(0.7, 0), (0.7**2, 200), (0.92, 200)])
def test_counts_tell_epsilons_apart(epsilon, caught):
    assert sum(bool(find_surprise(choices(epsilon, n), 0.7 / 4)) for n in range(200)) == caught


def test_the_false_alarm_budget_covers_every_test():
    """Each call that may explore has 5 groups of steps and up to 7 of actions, at 16 tilts."""
    tests = 0
    for exercise in EXERCISES:
        for check in (c for c in exercise.checks if c.id in ("explores", "exploration")):
            tests += sum(16 * (5 + 7) * len(trial.sizes) for trial in check.trials)
    assert 0 < tests <= MAX_TESTS
