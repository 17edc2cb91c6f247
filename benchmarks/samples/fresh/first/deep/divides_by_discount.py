import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + np.logical_not(terminated) * gamma * np.max(next_q, 1)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    B = q.shape[0]
    return np.sum(np.power(dqn_targets(rewards, next_q, terminated, gamma) - q[np.arange(B), actions], 2)) / B


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    q, at = states @ W, (np.arange(len(states)), actions)
    dq = np.zeros_like(q)
    dq[at] = q[at] - dqn_targets(rewards, next_states @ W, terminated, gamma)
    return 2 / len(q) * states.T @ dq


def reinforce_gradient(theta, episode, gamma):
    disc = gamma ** np.arange(len(episode))
    G = np.flip(np.cumsum(np.flip(disc * [e[2] for e in episode]))) / disc
    pi = np.exp(theta) / np.exp(theta).sum(-1)[:, None]
    out = np.zeros_like(pi)
    for (s, a, _), w in zip(episode, disc * G):
        out[s] -= w * pi[s]
        out[s, a] += w
    return out
