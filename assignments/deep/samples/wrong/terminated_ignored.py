import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    best = np.max(next_q, axis=1)
    return rewards + gamma * best


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    chosen = q[np.arange(len(actions)), actions]
    return np.mean((y - chosen) ** 2)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    B = len(actions)
    q = states @ W
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    grad = np.zeros_like(W)
    for i in range(B):
        error = y[i] - q[i, actions[i]]
        grad[:, actions[i]] += -2 * error * states[i]
    return grad / B


def reinforce_gradient(theta, episode, gamma):
    grad = np.zeros_like(theta)
    G = 0
    for t in reversed(range(len(episode))):
        s, a, r = episode[t]
        G = r + gamma * G
        pi = np.exp(theta[s]) / np.sum(np.exp(theta[s]))
        score = -pi
        score[a] += 1
        grad[s] += gamma**t * G * score
    return grad
