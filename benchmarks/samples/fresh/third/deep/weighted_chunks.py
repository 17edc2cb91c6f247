from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

CHUNK = 16


def _chunks(*arrays: NDArray) -> Iterator[tuple[NDArray, ...]]:
    if len({len(array) for array in arrays}) != 1:
        raise ValueError("all parts of a batch must have the same number of rows")
    for start in range(0, len(arrays[0]), CHUNK):
        yield tuple(array[start : start + CHUNK] for array in arrays)


def dqn_targets(rewards, next_q, terminated, gamma: float) -> NDArray:
    return np.concatenate(
        [np.where(done, r, r + gamma * nq.max(axis=1)) for r, nq, done in _chunks(rewards, next_q, terminated)]
    )


def dqn_loss(q, actions, rewards, next_q, terminated, gamma: float) -> float:
    y = dqn_targets(rewards, next_q, terminated, gamma)
    losses, sizes = [], []
    for values, taken, labels in _chunks(q, actions, y):
        picked = values.ravel()[np.arange(len(taken)) * values.shape[1] + taken]
        losses.append(np.mean((labels - picked) ** 2))
        sizes.append(len(taken))
    return float(np.average(losses, weights=sizes))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma: float) -> NDArray:
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    transposed = np.zeros(W.shape[::-1])
    for x, taken, labels in _chunks(states, actions, y):
        residual = labels - (x * W.T[taken]).sum(axis=1)
        np.subtract.at(transposed, taken, residual[:, None] * x)
    return transposed.T / (len(y) / 2)


def reinforce_gradient(theta, episode, gamma: float) -> dict[int, dict[int, float]]:
    returns = list(accumulate((r for *_, r in episode[::-1]), lambda later, r: r + gamma * later))[::-1]
    credit = np.zeros(theta.shape)
    for t, ((s, a, _), G) in enumerate(zip(episode, returns)):
        credit[s, a] += gamma**t * G
    result = {}
    for s in {step[0] for step in episode}:
        odds = np.exp(theta[s] - theta[s].max())
        result[s] = dict(enumerate(credit[s] - credit[s].sum() * odds / odds.sum()))
    return result
