import numpy as np


def derivative(f, X):
    out = np.zeros(X.shape)
    for i in np.ndindex(X.shape):
        Z = X.astype(complex)
        Z[i] += 1e-20j
        out[i] = f(Z).imag / 1e-20
    return out


def dqn_targets(rewards, next_q, terminated, gamma):
    return np.where(terminated, rewards, rewards + gamma * np.sort(next_q)[:, -1])


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return np.mean((np.diag(q[:, actions]) - dqn_targets(rewards, next_q, terminated, gamma)) ** 2)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    frozen = next_states @ W
    return derivative(lambda Z: dqn_loss(states @ Z, actions, rewards, frozen, terminated, gamma), W)


def reinforce_gradient(theta, episode, gamma):
    S, A, R = zip(*episode)
    w = np.array([sum(gamma**k * R[k] for k in range(t, len(R))) for t in range(len(R))])
    return derivative(lambda Z: w @ (Z[S, A] - np.log(np.exp(Z).sum(1))[list(S)]), theta)
