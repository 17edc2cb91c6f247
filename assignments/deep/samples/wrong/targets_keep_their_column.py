import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return np.where(terminated, rewards, rewards + gamma * next_q.max(1, keepdims=True))


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    mask = np.eye(q.shape[1])[actions]
    errors = (q * mask).sum(axis=1) - dqn_targets(rewards, next_q, terminated, gamma)
    return np.mean(errors**2)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    mask = np.eye(W.shape[1])[actions]
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    return 2 / len(y) * states.T @ (mask * (states @ W - y[:, None]))


def reinforce_gradient(theta, episode, gamma):
    states, actions, rewards = map(np.array, zip(*episode))
    n, m = theta.shape
    e = np.exp(theta - theta.max(axis=1, keepdims=True))
    pi = e / e.sum(axis=1, keepdims=True)
    # gamma^t * G_t is the sum of gamma^k * r_k from k = t on
    weights = np.cumsum((gamma ** np.arange(len(rewards)) * rewards)[::-1])[::-1]
    return np.eye(n)[states].T @ (weights[:, None] * (np.eye(m)[actions] - pi[states]))
