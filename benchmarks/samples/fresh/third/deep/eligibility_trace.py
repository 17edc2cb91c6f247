import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    alive = np.flatnonzero(~terminated)
    rewards[alive] += gamma * np.sort(next_q, axis=1)[alive, -1]
    return rewards


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    # mean square = variance + squared mean
    err = dqn_targets(rewards, next_q, terminated, gamma) - np.diag(q[:, actions])
    return err.var() + err.mean() ** 2


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, next_states.dot(W), terminated, gamma)
    # each action is its own least-squares problem
    cols = []
    for a, w in enumerate(W.T):
        X = states[actions == a]
        cols.append(X.T @ (X @ w - y[actions == a]))
    return np.column_stack(cols) * (2 / y.size)


def reinforce_gradient(theta, episode, gamma):
    # swap the two sums: every reward multiplies all the scores up to its step
    pi = np.exp(theta - np.logaddexp.reduce(theta, axis=1)[:, None])
    trace, total = np.zeros(theta.shape), np.zeros(theta.shape)
    discount = 1
    for s, a, r in episode:
        trace[s] -= pi[s]
        trace[s, a] += 1
        total += discount * r * trace
        discount *= gamma
    return total
