import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    next_q[terminated] = 0
    rewards += gamma * next_q.max(1)
    return rewards


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    e = dqn_targets(rewards, next_q, terminated, gamma) - np.einsum("ba,ba->b", q, np.eye(q.shape[1])[actions])
    return e @ e / len(e)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    H = np.eye(W.shape[1])[actions]
    e = np.einsum("bd,da,ba->b", states, W, H) - dqn_targets(rewards, next_states @ W, terminated, gamma)
    return np.einsum("b,bd,ba->da", e, states, H) * 2 / len(e)


def reinforce_gradient(theta, episode, gamma):
    s, a, r = map(np.array, zip(*episode))
    w = np.cumsum((r * float(gamma) ** np.arange(len(r)))[::-1])[::-1]
    pi = np.exp(theta - np.logaddexp.reduce(theta, axis=1, keepdims=True))
    return np.einsum("t,ts,ta->sa", w, np.eye(len(theta))[s], np.eye(theta.shape[1])[a] - pi[s])
