"""Gradients by the complex-step trick: Im f(x + ih) / h, exact to rounding."""
import numpy as np

H = 1e-30


def derivative(f, x):
    out = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        z = x.astype(complex)
        z[index] += H * 1j
        out[index] = f(z).imag / H
    return out


def dqn_targets(rewards, next_q, terminated, gamma):
    next_q[terminated] = 0
    return (rewards[:, None] + gamma * next_q).max(axis=1)


def mse(q, actions, y):
    e = y - q[range(len(y)), actions]
    return (e * e).sum() / len(y)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return mse(q, actions, dqn_targets(rewards, next_q, terminated, gamma))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    return derivative(lambda w: mse(states @ w, actions, y), W)


def reinforce_gradient(theta, episode, gamma):
    s, a, r = map(np.array, zip(*episode))
    weight = np.cumsum((r * gamma ** np.arange(len(r)))[::-1])[::-1]

    def surrogate(z):
        z = z - z.real.max(axis=1, keepdims=True)
        return weight @ (z[s, a] - np.log(np.exp(z).sum(axis=1))[s])

    return derivative(surrogate, theta)
