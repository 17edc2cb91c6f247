"""Trains a softmax policy with REINFORCE (Sutton and Barto, 13.3), and gives its exact values."""

from typing import Any

import numpy as np

from reference import exact
from reference.deep import reinforce_gradient, softmax
from reference.mdp import Model, Table
from reference.planning import check_discount


def train_reinforce(
    env: Any, episodes: int, alpha: float, gamma: float, *, rng: np.random.Generator
) -> Table:
    """Theta, from zeros, after one step up the gradient for each episode."""
    check_discount(gamma)
    theta = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        theta += alpha * reinforce_gradient(theta, play(env, softmax(theta), rng), gamma)
    return theta


def play(env: Any, pi: Table, rng: np.random.Generator) -> list[tuple[int, int, float]]:
    """One episode, as steps (s, a, r), in which action a has the chance pi[s, a]."""
    episode = []
    s, _ = env.reset()
    done = False
    while not done:
        a = int(rng.choice(len(pi[s]), p=pi[s]))
        s_next, r, terminated, truncated, _ = env.step(a)
        episode.append((s, a, r))
        s, done = s_next, terminated or truncated
    return episode


def stochastic_policy_values(P: Model, pi: Table, gamma: float) -> Table:
    """V of that policy. Its draw is folded into the outcomes, which leaves a single action."""
    folded = {
        s: {0: [(pi[s, a] * p, to, r, end) for a in P[s] for p, to, r, end in P[s][a]]} for s in P
    }
    return exact.policy_values(folded, [0] * len(P), gamma)
