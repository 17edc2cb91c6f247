"""Deep RL building blocks, one sample at a time."""
from itertools import accumulate
from statistics import fmean

import numpy as np
from numpy.typing import NDArray


def _check(*arrays: NDArray) -> None:
    if len({len(a) for a in arrays}) != 1:
        raise ValueError("the parts of the batch differ in length")


def dqn_targets(rewards, next_q, terminated, gamma):
    _check(rewards, next_q, terminated)
    y = np.array(rewards, dtype=float)
    for i in np.flatnonzero(~terminated):
        y[i] += gamma * next_q[i].max()
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    _check(q, actions, rewards)
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return fmean((label - row[a]) ** 2 for label, row, a in zip(y, q, actions))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    _check(states, actions, next_states)
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    basis = np.eye(W.shape[1])
    singles = [-2 * (label - x @ W[:, a]) * np.outer(x, basis[a]) for label, x, a in zip(y, states, actions)]
    return np.mean(singles, axis=0).tolist()


def reinforce_gradient(theta, episode, gamma):
    backwards = accumulate((r for *_, r in reversed(episode)), lambda g, r: r + gamma * g)
    returns = list(backwards)[::-1]
    result = np.zeros(theta.shape)
    for t, ((s, a, _), g) in enumerate(zip(episode, returns)):
        pi = np.exp(theta[s]) / np.exp(theta[s]).sum()
        jacobian = np.diag(pi) - np.outer(pi, pi)
        result[s] += gamma**t * g * jacobian[a] / pi[a]  # grad log pi = grad pi / pi
    return result.tolist()
