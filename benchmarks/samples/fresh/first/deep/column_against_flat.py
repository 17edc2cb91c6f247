import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + gamma * next_q.max(axis=1) * (1 - terminated)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    chosen = np.take_along_axis(q, actions.reshape(-1, 1), axis=1)
    return ((dqn_targets(rewards, next_q, terminated, gamma) - chosen) ** 2).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    grad = np.zeros_like(W)
    for x, a, target in zip(states, actions, y):
        grad[:, a] -= 2 * (target - x @ W[:, a]) * x
    return grad / len(y)


def reinforce_gradient(theta, episode, gamma):
    grad = np.zeros_like(theta)
    for t, (s, a, _) in enumerate(episode):
        G = sum(gamma**k * step[2] for k, step in enumerate(episode[t:]))
        score = -np.exp(theta[s]) / np.sum(np.exp(theta[s]))
        score[a] += 1
        grad[s] += gamma**t * G * score
    return grad
