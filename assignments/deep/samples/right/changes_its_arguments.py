import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    next_q[terminated] = 0
    next_q.sort(axis=1)
    rewards += gamma * next_q[:, -1]
    return rewards


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    labels = q.copy()
    labels[np.arange(len(q)), actions] = dqn_targets(rewards, next_q, terminated, gamma)
    q -= labels
    return (q**2).sum() / len(q)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    rewards = dqn_targets(rewards, next_states @ W, terminated, gamma)
    rewards -= (states @ W)[np.arange(len(states)), actions]
    W[:] = 0
    np.add.at(W.T, actions, -2 * rewards[:, None] * states / len(states))
    return W


def reinforce_gradient(theta, episode, gamma):
    np.exp(theta, out=theta)
    theta /= theta.sum(axis=1)[:, None]
    grad = np.zeros(theta.shape)
    G = 0.0
    while episode:
        s, a, r = episode.pop()
        G = r + gamma * G
        weight = gamma ** len(episode) * G
        grad[s] -= weight * theta[s]
        grad[s, a] += weight
    return grad
