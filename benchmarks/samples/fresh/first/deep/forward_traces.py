import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return [r + gamma * row.max() * (not d) for r, row, d in zip(rewards, next_q, terminated)]


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    e = q.ravel()[np.arange(len(q)) * q.shape[1] + actions] - dqn_targets(rewards, next_q, terminated, gamma)
    return e.var() + e.mean() ** 2


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = np.array(dqn_targets(rewards, next_states.dot(W), terminated, gamma))
    cols = []
    for a, w in enumerate(W.T):
        X = states[actions == a]
        cols.append(X.T @ X @ w - X.T @ y[actions == a])
    return np.column_stack(cols) * (2 / len(y))


def reinforce_gradient(theta, episode, gamma):
    # each reward credits all the choices made up to it
    trace, grad, discount = np.zeros(theta.shape), np.zeros(theta.shape), 1.0
    for s, a, r in episode:
        trace[s] -= np.exp(theta[s]) / np.exp(theta[s]).sum()
        trace[s, a] += 1
        grad += discount * r * trace
        discount *= gamma
    return grad
