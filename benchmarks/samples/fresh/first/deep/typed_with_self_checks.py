from itertools import accumulate
import numpy as np
from numpy.typing import NDArray


def dqn_targets(rewards: NDArray, next_q: NDArray, terminated: NDArray, gamma: float) -> NDArray:
    assert terminated.dtype == bool and next_q.ndim == 2
    y = rewards.copy()
    y[~terminated] += gamma * next_q[~terminated].max(axis=1)
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma, /) -> float:
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return np.array(((y - q[range(len(y)), actions]) ** 2).mean())


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma, *, scale=-2.0):
    delta = dqn_targets(rewards, next_states @ W, terminated, gamma) - (states * W.T[actions]).sum(1)
    out = np.zeros(W.shape[::-1])
    np.add.at(out, actions, delta[:, None] * states)
    return (scale * out / len(delta)).T


def reinforce_gradient(theta, episode, gamma):
    returns = list(accumulate((r for *_, r in episode[::-1]), lambda g, r: r + gamma * g))
    pi = np.exp(theta)
    pi /= pi.sum(1)[:, None]
    theta[:] = 0
    for t, (s, a, _) in enumerate(episode):
        w = returns.pop() * gamma**t
        theta[s] -= w * pi[s]
        theta[s, a] += w
    return theta


assert dqn_targets(np.array([1.0]), np.array([[2.0, 6.0]]), np.array([False]), 0.5)[0] == 4
