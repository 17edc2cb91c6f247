"""Building, validating and playing MDPs."""

import math
from collections import Counter

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from reference import exact, mdp, textbook
from reference.cases import planning as cases
from reference.mdp_env import MDPEnv

T = [[[0.25, 0.75], [1, 0]], [[0, 1], [0, 0]]]


def with_outcomes(*outcomes):
    return {0: {0: list(outcomes)}}


@pytest.mark.parametrize("name", ["FrozenLake-v1", "FrozenLake8x8-v1", "CliffWalking-v1"])
def test_gymnasium_models_are_taken_as_they_are(name):
    P = gym.make(name).unwrapped.P
    assert mdp.validate(P) == P


@pytest.mark.parametrize(
    ("P", "message"),
    [
        ({}, "states 0 to n - 1"),
        ([{0: [(1, 0, 0, True)]}], "must be a dict"),
        ({1: {0: [(1, 0, 0, True)]}}, "states 0 to n - 1"),
        ({0: {}}, r"P\[0\] must be a dict with at least one action"),
        ({0: {"up": [(1, 0, 0, True)]}}, "whole numbers from 0"),
        ({0: {-1: [(1, 0, 0, True)]}}, "whole numbers from 0"),
        ({0: {0: (1, 0, 0, True)}}, "must be a list of"),
        (with_outcomes((1, 0, 0)), "must be a list of"),
        (with_outcomes(), "sum to 0,"),
        (with_outcomes((0.5, 0, 0, True), (0.4, 0, 0, True)), r"P\[0\]\[0\] sum to 0.9,"),
        (with_outcomes((-0.5, 0, 0, True), (1.5, 0, 0, True)), "probability -0.5"),
        (with_outcomes((math.nan, 0, 0, True)), "probability nan"),
        (with_outcomes((1, 1, 0, True)), "leads to 1"),
        (with_outcomes((1, -1, 0, True)), "leads to -1"),
        (with_outcomes((1, 0.5, 0, True)), "leads to 0.5"),
        (with_outcomes((1, 0, math.nan, True)), "reward nan"),
        (with_outcomes((1, 0, math.inf, True)), "reward inf"),
        (with_outcomes((1, 0, 0, "no")), "terminated = no"),
    ],
)
def test_a_bad_model_is_refused_with_its_place(P, message):
    with pytest.raises(ValueError, match=message):
        mdp.validate(P)


def test_transition_rewards_with_a_terminal_state_and_a_missing_action():
    R = np.arange(8).reshape(2, 2, 2)
    P = mdp.from_transition_rewards(T, R, terminal=[1], offered=[[True, True], [True, False]])
    assert P == {
        0: {0: [(0.25, 0, 0, False), (0.75, 1, 1, True)], 1: [(1, 0, 2, False)]},
        1: {0: [(1, 1, 0, True)]},
    }


def test_a_row_of_zeros_pays_its_reward_and_ends():
    assert mdp.from_transition_rewards(T, [[1, 2], [3, 4]])[1][1] == [(1, 1, 4, True)]
    assert mdp.from_state_rewards(T, [5, 6])[1] == {0: [(1, 1, 6, False)], 1: [(1, 1, 6, True)]}


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: mdp.from_state_rewards(np.ones((2, 2)), [0, 0]), "T must have shape"),
        (lambda: mdp.from_state_rewards(np.ones((2, 2, 3)), [0, 0]), "T must have shape"),
        (lambda: mdp.from_state_rewards(np.ones((2, 1, 2)), [0, 0]), "sum to 2"),
        (lambda: mdp.from_state_rewards(T, [0]), "r must have shape"),
        (lambda: mdp.from_state_rewards(T, [0, math.nan]), "reward nan"),
        (lambda: mdp.from_state_rewards(T, [0, 0], offered=[True]), "offered must have shape"),
        (lambda: mdp.from_state_rewards(T, [0, 0], offered=False), "at least one action"),
        (lambda: mdp.from_transition_rewards(T, [0, 0]), "R must have shape"),
        (lambda: mdp.from_transition_rewards(T, T, terminal=[2]), "terminal states must be"),
        (lambda: MDPEnv(textbook.dice_game(), start=2), "start must be"),
        (lambda: MDPEnv(with_outcomes((0.5, 0, 0, True))), "sum to 0.5"),
    ],
)
def test_bad_arrays_and_settings_are_refused(build, message):
    with pytest.raises(ValueError, match=message):
        build()


@given(st.randoms(use_true_random=False), st.integers(1, 4), st.sampled_from([0, None]))
def test_any_mdp_passes_check_env(rng, size, start):
    P = cases.model(rng, size, ending=0.3)
    del P[0][rng.choice(list(P[0]))]
    check_env(MDPEnv(P, start), skip_render_check=True)


def test_the_environment_draws_outcomes_with_their_chances():
    outcomes = [(0.2, 0, 1.0, False), (0.0, 0, 2.0, False), (0.3, 0, 3.0, True), (0.5, 0, 4, False)]
    env, draws = MDPEnv(with_outcomes(*outcomes)), 5000
    env.reset(seed=0)
    counts = Counter(env.step(0)[:3] for _ in range(draws))
    slack = math.sqrt(math.log(2 / 1e-9) / (2 * draws))  # Hoeffding's bound on one frequency
    for p, *outcome in outcomes:
        assert counts[tuple(outcome)] / draws == pytest.approx(p, abs=slack * bool(p))


def test_played_returns_average_to_the_value_of_the_policy():
    P, returns = textbook.dice_game(), np.zeros(2000)
    env = MDPEnv(P)
    env.reset(seed=0)
    for episode in range(len(returns)):
        env.reset()
        terminated = False
        while not terminated:
            _, reward, terminated, _, _ = env.step(textbook.STAY)
            returns[episode] += reward
    # The number of rounds is geometric, with the variance (2/3) / (1/3)**2 = 6.
    standard_error = 4 * math.sqrt(6 / len(returns))
    value = exact.policy_values(P, [textbook.STAY] * 2, 1)[0]
    assert returns.mean() == pytest.approx(value, abs=5 * standard_error)


def test_an_action_that_is_not_offered_is_masked_and_plays_the_first():
    env = MDPEnv({0: {1: [(1, 0, 5, False)], 2: [(1, 0, 7, False)]}})
    assert env.reset()[1]["action_mask"].tolist() == [0, 1, 1]
    assert [env.step(a)[1] for a in range(3)] == [5, 5, 7]


def test_without_a_start_state_episodes_begin_anywhere():
    env = MDPEnv(textbook.dice_game(), start=None)
    assert {env.reset(seed=seed)[0] for seed in range(30)} == {0, 1}


def test_a_step_needs_a_reset_and_an_action_of_the_space():
    env = MDPEnv(textbook.dice_game())
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(ValueError, match="The actions are 0 to 1"):
        env.step(2)
