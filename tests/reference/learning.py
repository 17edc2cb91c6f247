"""What the tests of the learning algorithms share."""

import gymnasium as gym
import numpy as np
from hypothesis import strategies as st

from reference import exact, planning
from reference.cases.planning import model
from reference.mdp import from_transition_rewards
from reference.mdp_env import MDPEnv

randoms = st.randoms(use_true_random=False)
discounts = st.sampled_from([0.0, 0.5, 0.9, 0.98])


def mdps(largest=5):
    """Some outcomes are terminated, and lead to states that have values of their own."""
    return st.builds(model, randoms, st.integers(1, largest), ending=st.just(0.3))


def corridor(slip, left_pays, right_pays):
    """States 1 to 5 lie between two exits. Action 0 goes left and 1 right, unless it slips."""
    T, R = np.zeros((7, 2, 7)), np.zeros((7, 2, 7))
    for s in range(1, 6):
        T[s, :, s - 1], T[s, :, s + 1] = [1 - slip, slip], [slip, 1 - slip]
    R[:, :, 0], R[:, :, 6] = left_pays, right_pays
    return from_transition_rewards(T, R, terminal=[0, 6])


# Every action has an uncertain outcome. Played with a time limit of 4, many episodes are cut off,
# so a learner finds the right values only if it bootstraps there.
NOISY = {
    0: {
        0: [(0.5, 0, 1.0, False), (0.5, 1, 3.0, False)],
        1: [(0.8, 2, 0.0, False), (0.2, 1, -2.0, True)],
    },
    1: {
        0: [(0.6, 2, 1.0, False), (0.4, 2, -3.0, True)],
        1: [(0.5, 0, 4.0, False), (0.5, 2, 2.0, False)],
    },
    2: {
        0: [(0.7, 1, 5.0, False), (0.3, 1, 2.0, True)],
        1: [(0.5, 2, -1.0, False), (0.5, 0, 1.0, False)],
    },
}


def seeded_env(P, seed, start=None, limit=None):
    env = MDPEnv(P, start)
    env = gym.wrappers.TimeLimit(env, limit) if limit else env
    env.reset(seed=seed)
    return env


def optimal_q(P, gamma):
    return planning.action_values(P, exact.optimal_values(P, gamma), gamma)


def decaying(visit):
    """The steps add up to infinity and their squares do not, as Robbins and Monro ask."""
    return 3 / (visit + 3)


def central_differences(function, x, h=1e-5):
    slopes = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        step = np.zeros(x.shape)
        step[index] = h
        slopes[index] = (function(x + step) - function(x - step)) / (2 * h)
    return slopes


def unmasked(update):
    """The wrong update that ignores `terminated`, which is the third argument from the end."""
    return lambda *args: update(*args[:-3], False, *args[-2:])
