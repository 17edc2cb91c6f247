"""Derivatives by the complex-step trick: f'(x) = Im f(x + ih) / h, exact to rounding."""
import numpy as np

H = 1e-30


def derivative(f, x):
    out = np.empty(x.shape)
    for index in np.ndindex(x.shape):
        z = x.astype(complex)
        z[index] += H * 1j
        out[index] = f(z).imag / H
    return out


def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + gamma * np.logical_not(terminated) * next_q.max(axis=1)


def mse(q, actions, y):
    gap = y - q[np.arange(y.size), actions]
    return (gap * gap).mean()


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return mse(q, actions, dqn_targets(rewards, next_q, terminated, gamma))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, next_states @ W, terminated, gamma)
    return derivative(lambda w: mse(states @ w, actions, y), W)


def reinforce_gradient(theta, episode, gamma):
    s, a, r = map(np.array, zip(*episode))
    weight = np.cumsum((r * gamma ** np.arange(len(r)))[::-1])[::-1]  # gamma^t G_t
    return derivative(lambda th: weight @ (th[s, a] - np.log(np.exp(th).sum(1))[s]), theta)
