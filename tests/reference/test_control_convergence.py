"""What Q-learning and SARSA converge to."""

from random import Random

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import swap
from reference import planning
from reference.cases import control as cases
from reference.cases.planning import model
from reference.control import q_learning, q_learning_update, sarsa, sarsa_update
from reference.policy_search import stochastic_policy_values
from tests.reference.learning import (
    NOISY,
    decaying,
    discounts,
    mdps,
    optimal_q,
    randoms,
    seeded_env,
    unmasked,
)


def with_mean_for_max(Q, s, a, r, s_next, *rest):
    levelled = np.vstack([Q[s], np.full(Q.shape[1], Q[s_next].mean())])
    return q_learning_update(levelled, 0, a, r, 1, *rest)


def sarsa_with_max(Q, s, a, r, s_next, a_next, *rest):
    return q_learning_update(Q, s, a, r, s_next, *rest)


def expected_update_is_zero(update, P, gamma):
    Q = optimal_q(P, gamma)
    means = [
        sum(p * update(Q, s, a, r, to, end, 0.25, gamma) for p, to, r, end in P[s][a])
        for s, a in np.ndindex(Q.shape)
    ]
    return np.allclose(means, Q.ravel(), rtol=0, atol=1e-8)


@given(mdps(), discounts)
def test_expected_q_learning_update_is_zero_at_the_optimum(P, gamma):
    assert expected_update_is_zero(q_learning_update, P, gamma)


@pytest.mark.parametrize("wrong", [unmasked(q_learning_update), with_mean_for_max])
def test_expected_wrong_update_is_not_zero(wrong):
    assert not expected_update_is_zero(wrong, model(Random(0), 3, ending=0.3), 0.9)


def agrees_when_greedy(update, case):
    greedy = case["Q"][case["s_next"]].argmax()
    return update(*case.values()) == pytest.approx(sarsa_update(**case, a_next=greedy))


@given(
    st.sampled_from([cases.update, cases.negative_update, cases.terminal_update]),
    randoms,
    st.integers(1, 8),
)
def test_the_two_updates_agree_when_the_next_action_is_greedy(generator, rng, size):
    assert agrees_when_greedy(q_learning_update, generator(rng, size))


def test_an_update_with_the_mean_does_not_agree():
    assert not agrees_when_greedy(with_mean_for_max, cases.update(Random(0), 2))


GAMMA = 0.5
# Over 20 seeds of each right learner below, the largest error was 0.25.
MARGIN = 0.4

BEHAVIOURS = {
    "random": {"epsilon": 1.0},
    "half greedy": {"epsilon": 0.5},
    "ever greedier": {"epsilon": 0.0, "epsilon_in_episode": lambda k: 2_000 / (k + 2_000)},
}


def learned(loop, seed, **settings):
    env, rng = seeded_env(NOISY, seed, limit=4), np.random.default_rng(seed)
    return loop(env, 6_000, 0.5, GAMMA, rng=rng, **{"alpha_at_visit": decaying} | settings)


def error_from_optimum(Q):
    return np.abs(Q - optimal_q(NOISY, GAMMA)).max()


def error_from_own_values(Q, epsilon):
    n_actions = Q.shape[1]
    pi = epsilon / n_actions + (1 - epsilon) * np.eye(n_actions)[Q.argmax(axis=1)]
    V = stochastic_policy_values(NOISY, pi, GAMMA)
    return np.abs(Q - planning.action_values(NOISY, V, GAMMA)).max()


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_q_learning_converges_to_the_optimum_however_it_explores(behaviour):
    assert error_from_optimum(learned(q_learning, 0, **BEHAVIOURS[behaviour])) < MARGIN


@pytest.mark.parametrize(
    ("loop", "settings"),
    [
        pytest.param(sarsa, {"epsilon": 1.0}, id="on-policy"),
        pytest.param(q_learning, {"epsilon": 0.0}, id="no exploration"),
        pytest.param(q_learning, {"epsilon": 1.0, "alpha_at_visit": None}, id="constant alpha"),
    ],
)
def test_other_learners_miss_the_optimum(loop, settings):
    assert error_from_optimum(learned(loop, 0, **settings)) > MARGIN


@pytest.mark.parametrize("epsilon", [0.6, 1.0])
def test_sarsa_converges_to_the_values_of_its_own_policy(epsilon):
    assert error_from_own_values(learned(sarsa, 0, epsilon=epsilon), epsilon) < MARGIN


def test_sarsa_with_a_maximum_misses_them():
    Q = learned(swap(sarsa, sarsa_update=sarsa_with_max), 0, epsilon=1.0)
    assert error_from_own_values(Q, 1.0) > MARGIN


class CliffLog(gym.Wrapper):
    """For each episode, its return and its number of steps along the edge."""

    EDGE = range(25, 35)

    def __init__(self):
        super().__init__(gym.make("CliffWalking-v1").unwrapped)
        self.episodes = []

    def reset(self, **options):
        self.episodes.append(np.zeros(2))
        return super().reset(**options)

    def step(self, action):
        step = super().step(action)
        self.episodes[-1] += step[1], step[0] in self.EDGE
        return step


def on_the_cliff(loop, seed):
    """Sutton and Barto, example 6.6. Gives Q, and the log's means after 100 episodes."""
    env = CliffLog()
    Q = loop(env, 500, 0.5, 1.0, 0.1, rng=np.random.default_rng(seed))
    return Q, *np.mean(env.episodes[100:], axis=0)


def greedy_return(Q):
    env = CliffLog()
    s, _ = env.reset()
    for _ in range(len(Q)):
        s, _, terminated, _, _ = env.step(Q[s].argmax())
        if terminated:
            break
    return env.episodes[0][0]


@pytest.mark.parametrize("seed", range(2))
def test_q_learning_finds_the_cliffs_edge_and_sarsa_earns_more_away_from_it(seed):
    Q, q_return, q_on_edge = on_the_cliff(q_learning, seed)
    sarsa_Q, sarsa_return, sarsa_on_edge = on_the_cliff(sarsa, seed)
    assert greedy_return(Q) == -13 > greedy_return(sarsa_Q)
    # Over 20 seeds, the ratio was at most 0.15 and the lead at least 13.
    assert sarsa_on_edge < q_on_edge / 4
    assert sarsa_return > q_return + 5
