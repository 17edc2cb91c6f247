"""Learning a model, sample averages and TD(0)."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import swap
from reference import exact
from reference.cases import prediction as cases
from reference.cases.planning import episodic, model
from reference.mdp import from_transition_rewards
from reference.prediction import estimate_model, sample_average_values, td_prediction, td_update
from tests.reference.learning import (
    NOISY,
    corridor,
    decaying,
    discounts,
    mdps,
    randoms,
    seeded_env,
    unmasked,
)

sizes = st.integers(1, 8)
logs = st.sampled_from([cases.full_log, cases.sparse_log, cases.terminal_log])


def sampled(P, pairs, count, rng):
    """`count` transitions from each pair."""
    return [
        (s, a, r, s_next, terminated)
        for s, a in pairs
        for _, s_next, r, terminated in rng.choices(P[s][a], [o[0] for o in P[s][a]], k=count)
    ]


def smoothed(transitions, n_states, n_actions):
    """A wrong estimate, which adds one to each divisor."""
    T, R = estimate_model(transitions, n_states, n_actions)
    tries = np.zeros(R.shape)
    for s, a, *_ in transitions:
        tries[s, a] += 1
    return T * (tries / (tries + 1))[..., None], R * tries / (tries + 1)


def without_repeats(transitions, *shape):
    return estimate_model(list(dict.fromkeys(transitions)), *shape)


def tried_rows_are_distributions(estimate, case):
    T, R = estimate(**case)
    tried = np.zeros(R.shape, dtype=bool)
    for s, a, *_ in case["transitions"]:
        tried[s, a] = True
    return T.min() >= 0 and np.allclose(T.sum(axis=2), tried) and not R[~tried].any()


@given(logs, randoms, sizes)
def test_tried_rows_are_distributions_and_others_zero(log, rng, size):
    assert tried_rows_are_distributions(estimate_model, log(rng, size))


def test_smoothed_rows_are_not_distributions():
    assert not tried_rows_are_distributions(smoothed, cases.full_log(Random(0), 2))


def estimation_errors(estimate, P, count, seed):
    """How far T, R and the planned values are from the truth, each as a share of its bound."""
    truth, gamma, largest_reward = exact.Matrices.of(P), 0.5, 9
    pairs = list(np.ndindex(truth.R.shape))
    T, R = estimate(sampled(P, pairs, count, Random(seed)), *truth.R.shape)
    # Hoeffding: a mean of numbers within a range of 1, for all entries but once in 1e9 runs.
    slack = np.sqrt(np.log(2 * (T.size + R.size) / 1e-9) / (2 * count))
    V = exact.optimal_values(P, gamma)
    planned = exact.optimal_values(from_transition_rewards(T, R), gamma)
    # The estimated backup moves V* by at most this much, and it is a gamma-contraction.
    moved = slack * (2 * largest_reward + gamma * np.abs(V).sum())
    return (
        np.abs(T - truth.T).max() / slack,
        np.abs(R - truth.R).max() / (2 * largest_reward * slack),
        np.abs(planned - V).max() / (moved / (1 - gamma)),
    )


@pytest.mark.parametrize("count", [100, 1_000, 10_000])
@pytest.mark.parametrize("seed", range(2))
def test_estimate_and_its_plan_approach_the_truth(count, seed):
    assert max(estimation_errors(estimate_model, model(Random(seed), 2), count, seed)) <= 1


def test_estimate_without_repeats_does_not_approach_the_truth():
    assert min(estimation_errors(without_repeats, model(Random(0), 2), 10_000, 0)) > 1


def averages_reach_model_values(average, rng, size, gamma):
    P = episodic(rng, size, sign=-1)["P"]
    terminal = [s for s in P if all(end for *_, end in P[s][0])]
    policy = [rng.randrange(len(P[s])) for s in P]
    pairs = [(s, policy[s]) for s in P if s not in terminal]
    log = sampled(P, pairs, 6, Random(rng.getrandbits(32)))
    T, R = estimate_model(log, len(P), len(P[0]))
    values = exact.policy_values(from_transition_rewards(T, R, terminal=terminal), policy, gamma)
    V, sweeps = np.zeros(len(P)), 60
    for _ in range(sweeps):
        V = average(log, V, gamma)
    return np.abs(V - values).max() <= gamma**sweeps * np.abs(values).max() + 1e-9


@given(randoms, st.integers(1, 5), discounts)
def test_repeated_averages_reach_the_values_of_the_estimated_model(rng, size, gamma):
    assert averages_reach_model_values(sample_average_values, rng, size, gamma)


def test_undiscounted_averages_miss_those_values():
    def wrong(log, V, gamma):
        return sample_average_values(log, V, 1)

    assert not averages_reach_model_values(wrong, Random(0), 3, 0.5)


@given(st.floats(-100, 100), st.floats(0, 1))
def test_dice_games_log_has_its_worked_average(value, gamma):
    log = [(0, 0, 4.0, 0, False)] * 7 + [(0, 0, 4.0, 1, True)] * 5 + [(0, 1, 10.0, 1, True)]
    averages = sample_average_values(log, np.array([value, 99.0]), gamma)
    assert averages == pytest.approx([(58 + 7 * gamma * value) / 13, 99])


def expected_update_is_zero(update, P, rng, gamma):
    policy = [rng.randrange(len(P[s])) for s in P]
    V = exact.policy_values(P, policy, gamma)
    means = [
        sum(p * update(V, s, r, to, end, 0.25, gamma) for p, to, r, end in P[s][policy[s]])
        for s in P
    ]
    return np.allclose(means, V, rtol=0, atol=1e-9)


@given(mdps(), randoms, discounts)
def test_expected_td_update_is_zero_at_the_policys_values(P, rng, gamma):
    assert expected_update_is_zero(td_update, P, rng, gamma)


def test_expected_update_that_ignores_terminated_is_not_zero():
    P = model(Random(0), 3, ending=0.3)
    assert not expected_update_is_zero(unmasked(td_update), P, Random(0), 0.9)


def td_error(loop, seed, schedule=decaying):
    P, policy, gamma = NOISY, np.array([0, 1, 0]), 0.5
    V = loop(seeded_env(P, seed, limit=4), policy, 4_000, 0.5, gamma, alpha_at_visit=schedule)
    return np.abs(V - exact.policy_values(P, policy, gamma)).max()


# Over 20 seeds the largest error was 0.15.
TD_MARGIN = 0.3


@pytest.mark.parametrize("seed", range(3))
def test_td_converges_with_decaying_step_sizes(seed):
    assert td_error(td_prediction, seed) < TD_MARGIN


def test_td_does_not_converge_with_a_constant_step_size_or_a_wrong_update():
    assert td_error(td_prediction, 0, schedule=None) > TD_MARGIN
    assert td_error(swap(td_prediction, td_update=unmasked(td_update)), 0) > TD_MARGIN


RANDOM_WALK = corridor(slip=0.5, left_pays=0, right_pays=1)
WALK_VALUES = np.array([0, 1, 2, 3, 4, 5, 0]) / 6


def walk_error(seed):
    V = td_prediction(
        seeded_env(RANDOM_WALK, seed, start=3),
        np.zeros(7, dtype=int),
        2_000,
        1,
        1,
        alpha_at_visit=lambda visit: 10 / (visit + 10),
    )
    return np.abs(V - WALK_VALUES).max()


def test_random_walk_has_the_published_values():
    """Sutton and Barto, example 6.2."""
    assert exact.policy_values(RANDOM_WALK, [0] * 7, 1) == pytest.approx(WALK_VALUES)


@pytest.mark.parametrize("seed", range(3))
def test_td_learns_the_random_walk(seed):
    # Over 20 seeds the largest error was 0.03.
    assert walk_error(seed) < 0.06
