import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    """y = r + gamma * sum_a greedy(a|s') q'(a)"""
    greedy = next_q == next_q.max(1, keepdims=True)
    return rewards + gamma * np.logical_not(terminated) * (greedy * next_q).sum(1)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    """L = |y - q_a|^2 / B"""
    taken = np.arange(q.shape[1])[:, None] == actions
    y = rewards + gamma * np.logical_not(terminated) * next_q.max(1)
    return np.linalg.norm(y - q.T[taken]) ** 2 / q.shape[0]


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    """dL/dW = 2/B X^T (q - y), on the taken actions"""
    absorbed = terminated | (states == next_states).all(1)
    y = rewards + gamma * np.logical_not(absorbed) * (next_states @ W).max(1)
    taken = actions[:, None] == np.arange(W.shape[1])
    return 2 / states.shape[0] * states.T @ np.where(taken, states @ W - y[:, None], 0)


def reinforce_gradient(theta, episode, gamma):
    """sum_t gamma^t G_t (onehot - pi)"""
    s, a, r = (np.array(x) for x in zip(*episode))
    powers = gamma ** np.arange(r.size)
    G = np.flip(np.flip(powers * r).cumsum()) / powers
    e = np.exp(theta[s])
    score = (a[:, None] == np.arange(theta.shape[1])) - e / e.sum(1, keepdims=True)
    grad = np.zeros(theta.shape)
    np.add.at(grad, s, (powers * G)[:, None] * score)
    return grad
