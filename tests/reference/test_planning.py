"""Published and worked values, and input that planning refuses."""

import gymnasium as gym
import numpy as np
import pytest

from reference import exact, mdp, planning, textbook

GRID_VALUES = [0.812, 0.868, 0.918, 1, 0.762, 0.660, -1, 0.705, 0.655, 0.611, 0.388]
ENDLESS = {0: {0: [(1.0, 0, 1.0, False)]}}


def test_the_grid_has_the_values_of_russell_and_norvig():
    T, r = textbook.grid()
    P = mdp.from_state_rewards(T, r)
    swept = planning.value_iteration(P, 1, 1e-9)
    solved = exact.policy_values(P, planning.greedy_policy(P, swept, 1), 1)
    for V in (swept, solved, planning.state_reward_value_iteration(T, r, 1, 200)):
        assert V.tolist() == pytest.approx(GRID_VALUES, abs=5e-4)


def test_the_best_way_through_the_grid_goes_round_the_wall():
    P = mdp.from_state_rewards(*textbook.grid())
    policy = planning.greedy_policy(P, planning.value_iteration(P, 1, 1e-9), 1)
    assert policy[-4:].tolist() == [textbook.UP, *[textbook.LEFT] * 3]


@pytest.mark.parametrize(
    ("name", "gamma", "start", "value"),
    [
        ("FrozenLake-v1", 0.99, 0, 0.542026),
        ("FrozenLake8x8-v1", 0.99, 0, 0.414640),
        ("CliffWalking-v1", 0.9, 36, -7.458134),
    ],
)
def test_gymnasium_start_states(name, gamma, start, value):
    P = gym.make(name).unwrapped.P
    assert planning.value_iteration(P, gamma, 1e-9)[start] == pytest.approx(value, abs=6e-7)
    assert exact.optimal_values(P, gamma)[start] == pytest.approx(value, abs=5e-7)


def test_staying_in_the_dice_game_is_worth_12():
    P = textbook.dice_game()
    V = planning.value_iteration(P, 1, 1e-10)
    assert V.tolist() == pytest.approx([12, 0])  # V = 4 + 2/3 * V
    assert planning.greedy_policy(P, V, 1)[0] == textbook.STAY
    assert planning.policy_evaluation(P, [textbook.QUIT, 0], 1, 1e-10)[0] == 10


def test_an_action_that_is_not_offered_is_worth_minus_infinity():
    Q = planning.q_value_iteration(textbook.dice_game(), 1, 1e-10)
    assert Q.ravel().tolist() == pytest.approx([12, 10, 0, -np.inf])


@pytest.mark.parametrize(
    "plan",
    [
        lambda: planning.value_iteration(ENDLESS, 1, 1e-6),
        lambda: planning.q_value_iteration(ENDLESS, 1, 1e-6, max_sweeps=100),
        lambda: planning.policy_evaluation(ENDLESS, [0], 1, 1e-6, max_sweeps=100),
    ],
)
def test_values_without_a_limit_raise_an_error(plan):
    with pytest.raises(ValueError, match="may have no limit"):
        plan()


@pytest.mark.parametrize("gamma", [-0.1, 1.01, np.nan])
@pytest.mark.parametrize(
    "plan",
    [
        lambda gamma: planning.discounted_return([1], gamma),
        lambda gamma: planning.greedy_policy(ENDLESS, [0], gamma),
        lambda gamma: planning.policy_evaluation(ENDLESS, [0], gamma, 0.1),
        lambda gamma: planning.value_iteration(ENDLESS, gamma, 0.1),
        lambda gamma: planning.q_value_iteration(ENDLESS, gamma, 0.1),
        lambda gamma: planning.state_reward_value_iteration(*textbook.grid(), gamma, 1),
        lambda gamma: exact.policy_values(ENDLESS, [0], gamma),
        lambda gamma: exact.optimal_values(ENDLESS, gamma),
    ],
)
def test_gamma_must_be_from_0_to_1(plan, gamma):
    with pytest.raises(ValueError, match="gamma must be from 0 to 1"):
        plan(gamma)


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (lambda: planning.value_iteration(ENDLESS, 0.5, 0), "tol must be above 0"),
        (lambda: planning.value_iteration({0: {0: [(1, 0, np.nan, True)]}}, 0.5, 1), "NaN"),
        (lambda: exact.policy_values(ENDLESS, [0], 1), "must end the episode"),
        (lambda: exact.policy_values(textbook.dice_game(), [0, 1], 0.5), "an action it offers"),
        (lambda: exact.policy_values(textbook.dice_game(), [0], 0.5), "an action it offers"),
        (lambda: exact.optimal_values(ENDLESS, 1), "needs gamma below 1"),
        (lambda: exact.optimal_values({0: {0: [(0.5, 0, 1, True)]}}, 0.5), "sum to 0.5"),
    ],
)
def test_other_bad_input_is_refused(plan, message):
    with pytest.raises(ValueError, match=message):
        plan()
