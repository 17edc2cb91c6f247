"""Softmax REINFORCE: its gradient, and training with it."""

from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import swap
from reference import exact
from reference.cases import deep as cases
from reference.cases.planning import model
from reference.deep import reinforce_gradient, softmax
from reference.policy_search import stochastic_policy_values, train_reinforce
from reference.textbook import QUIT, dice_game
from tests.reference.learning import (
    central_differences,
    corridor,
    discounts,
    mdps,
    randoms,
    seeded_env,
)

NEGLIGIBLE = 1e-12


def one_way(P):
    """A step that leads to no later state ends the episode, so there are few episodes."""
    return {
        s: {a: [(p, to, r, end or to <= s) for p, to, r, end in P[s][a]] for a in P[s]} for s in P
    }


def episodes(P, pi, s=0, chance=1.0, before=()):
    """Every episode from state s with its chance, but for those that are negligible."""
    for a in P[s]:
        for p, s_next, r, terminated in P[s][a]:
            own, steps = chance * pi[s, a] * p, [*before, (s, a, r)]
            if terminated:
                yield own, steps
            elif own > NEGLIGIBLE:
                yield from episodes(P, pi, s_next, own, steps)


def is_unbiased(gradient, P, theta, gamma):
    mean = sum(p * gradient(theta, steps, gamma) for p, steps in episodes(P, softmax(theta)))
    slopes = central_differences(lambda x: stochastic_policy_values(P, softmax(x), gamma)[0], theta)
    return np.allclose(mean, slopes, rtol=0, atol=1e-6)


def preferences(rng, P):
    return np.array([[rng.randint(-4, 4) / 2 for _ in P[s]] for s in P])


@given(mdps(2), randoms, discounts)
def test_expected_gradient_is_that_of_the_exact_value(P, rng, gamma):
    assert is_unbiased(reinforce_gradient, one_way(P), preferences(rng, P), gamma)


def dice_with_two_actions_everywhere():
    P = dice_game()
    P[1][QUIT] = P[1][0]
    return P


@pytest.mark.parametrize("gamma", [0.5, 1.0])
def test_expected_gradient_is_exact_where_a_state_is_revisited(gamma):
    theta = np.array([[1.0, 0.0], [0.0, 0.0]])
    assert is_unbiased(reinforce_gradient, dice_with_two_actions_everywhere(), theta, gamma)


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param(partial(reinforce_gradient, discount_steps=False), id="no gamma ** t"),
        pytest.param(swap(reinforce_gradient, returns_from=lambda r, _: r), id="reward alone"),
    ],
)
def test_wrong_gradients_are_biased(wrong):
    assert not is_unbiased(wrong, dice_with_two_actions_everywhere(), np.zeros((2, 2)), 0.5)


@given(st.sampled_from([cases.episode, cases.looping_episode]), randoms, st.integers(2, 9))
def test_adding_a_large_number_to_theta_changes_nothing(generator, rng, size):
    case = generator(rng, size)
    shifted = reinforce_gradient(**case | {"theta": case["theta"] + 1000})
    assert shifted == pytest.approx(reinforce_gradient(**case))


def test_values_of_a_certain_policy_are_those_of_its_actions():
    P, policy = model(Random(0), 3, ending=0.3), [4, 0, 2, 1]
    values = stochastic_policy_values(P, np.eye(5)[policy], 0.9)
    assert values == pytest.approx(exact.policy_values(P, policy, 0.9))


CORRIDOR, START, GAMMA = corridor(slip=0.1, left_pays=-1, right_pays=1), 3, 0.9


def share_of_optimum(train, seed):
    """The uniform policy, from which training starts, is worth 0."""
    env, rng = seeded_env(CORRIDOR, seed, START, limit=50), np.random.default_rng(seed)
    pi = softmax(train(env, 1_000, 0.3, GAMMA, rng=rng))
    best = exact.optimal_values(CORRIDOR, GAMMA)[START]
    return stochastic_policy_values(CORRIDOR, pi, GAMMA)[START] / best


@pytest.mark.parametrize("seed", range(3))
def test_training_comes_near_the_optimum(seed):
    # Over 20 seeds the smallest share was 0.95.
    assert share_of_optimum(train_reinforce, seed) > 0.9


def test_training_down_the_gradient_makes_the_policy_worse():
    wrong = swap(train_reinforce, reinforce_gradient=lambda *args: -reinforce_gradient(*args))
    assert share_of_optimum(wrong, 0) < 0


def test_training_refuses_a_bad_gamma():
    with pytest.raises(ValueError, match="gamma must be from 0 to 1"):
        train_reinforce(seeded_env(CORRIDOR, 0), 1, 0.1, float("nan"), rng=np.random.default_rng())
