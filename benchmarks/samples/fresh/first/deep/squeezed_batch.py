import numpy as np


def column(r, nq, d, g):
    return r[:, None] + g * nq.max(1, keepdims=True) * ~d[:, None]


def dqn_targets(rewards, next_q, terminated, gamma):
    return column(rewards, next_q, terminated, gamma).squeeze()


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    mask = actions[:, None] == np.arange(q.shape[1])
    return np.mean((column(rewards, next_q, terminated, gamma) - q)[mask] ** 2)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    mask = actions[:, None] == np.arange(W.shape[1])
    return -2 * states.T @ (mask * (column(rewards, next_states @ W, terminated, gamma) - states @ W)) / len(mask)


def reinforce_gradient(theta, episode, gamma):
    pi = np.exp(theta) / np.exp(theta).sum(1, keepdims=True)
    paid = [r * gamma**k for k, (_, _, r) in enumerate(episode)]
    D = np.zeros(pi.shape)
    for t, (s, a, _) in enumerate(episode):
        D[s] += sum(paid[t:]) * ((np.arange(pi.shape[1]) == a) - pi[s])
    return D
