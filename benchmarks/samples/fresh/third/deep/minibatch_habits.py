"""DQN and REINFORCE pieces, written to work on large inputs."""

import numpy as np

EVAL_BLOCK = 64
TRAIN_BLOCK = 32
HORIZON = 100


def _bootstrap(rewards, next_q, terminated, gamma):
    return rewards + np.where(terminated, 0.0, gamma) * next_q.max(axis=1)


def dqn_targets(rewards, next_q, terminated, gamma):
    values = np.atleast_1d(np.squeeze(next_q))  # a single row may come without its batch axis
    return rewards + np.where(terminated, 0.0, gamma) * values.max(axis=-1)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    squared = (_bootstrap(rewards, next_q, terminated, gamma) - q[np.arange(len(q)), actions]) ** 2
    block_losses = [squared[i : i + EVAL_BLOCK].mean() for i in range(0, len(q), EVAL_BLOCK)]
    return float(np.mean(block_losses))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    size = len(states)
    y = _bootstrap(rewards, next_states @ W, terminated, gamma)
    upstream = np.zeros((size, W.shape[1]))
    upstream[np.arange(size), actions] = 2.0 * ((states @ W)[np.arange(size), actions] - y) / size
    gradient = np.zeros(W.shape)
    for block in range(max(1, size // TRAIN_BLOCK)):
        rows = slice(block * TRAIN_BLOCK, (block + 1) * TRAIN_BLOCK)
        gradient += states[rows].T @ upstream[rows]
    return gradient


def reinforce_gradient(theta, episode, gamma):
    discounts = gamma ** np.arange(HORIZON)
    rewards = np.array([r for _, _, r in episode], dtype=float)
    policy = np.exp(theta - theta.max(axis=1, keepdims=True))
    policy /= policy.sum(axis=1, keepdims=True)
    gradient = np.zeros(theta.shape)
    for t, (s, a, _) in enumerate(episode):
        window = rewards[t : t + HORIZON]
        weight = gamma**t * (window @ discounts[: len(window)])
        gradient[s] -= weight * policy[s]
        gradient[s, a] += weight
    return gradient
