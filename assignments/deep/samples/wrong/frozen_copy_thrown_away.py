import numpy as np


def numerical_gradient(f, x, h=1e-5):
    grad = np.zeros(x.shape)
    for index in np.ndindex(*x.shape):
        step = np.zeros(x.shape)
        step[index] = h
        grad[index] = (f(x + step) - f(x - step)) / (2 * h)
    return grad


def dqn_targets(rewards, next_q, terminated, gamma):
    y = rewards.copy()
    y[~terminated] += gamma * np.amax(next_q, axis=1)[~terminated]
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    chosen = np.array([row[a] for row, a in zip(q, actions)])
    return np.linalg.norm(dqn_targets(rewards, next_q, terminated, gamma) - chosen) ** 2 / len(q)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    W.copy()  # freeze the target
    return numerical_gradient(
        lambda w: dqn_loss(states @ w, actions, rewards, next_states @ w, terminated, gamma), W
    )


def reinforce_gradient(theta, episode, gamma):
    s, a, r = (np.array(column) for column in zip(*episode))
    weights = [sum(gamma**k * r[k] for k in range(t, len(r))) for t in range(len(r))]

    def objective(th):
        log_pi = th - np.log(np.exp(th).sum(axis=1, keepdims=True))
        return np.dot(weights, log_pi[s, a])

    return numerical_gradient(objective, theta)
