"""The learners refuse a discount or a reward that would spoil their results in silence."""

import gymnasium as gym
import numpy as np
import pytest

from reference import control, deep, prediction


def cliff(r):
    env = gym.make("CliffWalking-v1", max_episode_steps=3)
    return gym.wrappers.TransformReward(env, lambda _: r)


def log(r):
    return [(0, 0, r, 0, False)]


LEARNERS = {
    "q_learning": lambda r, gamma: control.q_learning(cliff(r), 1, 0.5, gamma, 0.1),
    "sarsa": lambda r, gamma: control.sarsa(cliff(r), 1, 0.5, gamma, 0.1),
    "offline": lambda r, gamma: control.offline_q_learning(log(r), 1, 1, 0.5, gamma, 1),
    "td": lambda r, gamma: prediction.td_prediction(cliff(r), np.zeros(48, int), 1, 0.5, gamma),
    "averages": lambda r, gamma: prediction.sample_average_values(log(r), np.zeros(1), gamma),
    "dqn": lambda r, gamma: deep.dqn_targets(np.array([r]), np.ones((1, 2)), [False], gamma),
    "reinforce": lambda r, gamma: deep.reinforce_gradient(np.ones((1, 2)), [(0, 0, r)], gamma),
}


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("gamma", [-0.1, 1.1, np.nan])
def test_a_bad_discount_is_refused(learner, gamma):
    with pytest.raises(ValueError, match="gamma must be from 0 to 1"):
        LEARNERS[learner](1.0, gamma)


@pytest.mark.parametrize("learner", [*LEARNERS, "model"])
@pytest.mark.parametrize("r", [np.nan, -np.inf])
def test_a_reward_that_is_not_finite_is_refused(learner, r):
    learners = LEARNERS | {"model": lambda r, _: prediction.estimate_model(log(r), 1, 1)}
    with pytest.raises(ValueError, match="reward must be a finite number"):
        learners[learner](r, 0.5)
