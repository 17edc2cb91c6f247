import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return np.array([rewards[i] + (0 if terminated[i] else gamma * max(next_q[i])) for i in range(len(rewards))])


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return np.mean([(y[i] - q[i, actions[i]]) ** 2 for i in range(len(y))])


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    def L(M):
        return dqn_loss(states @ M, actions, rewards, next_states @ M, terminated, gamma)
    g = np.zeros(W.shape)
    for j in range(W.shape[0]):
        for a in range(W.shape[1]):
            E = np.zeros(W.shape)
            E[j, a] = 1e-5
            g[j, a] = (L(W + E) - L(W - E)) / 2e-5
    return g


def reinforce_gradient(theta, episode, gamma):
    g, G = np.zeros(theta.shape), 0
    for t in range(len(episode) - 1, -1, -1):
        s, a, r = episode[t]
        G = r + gamma * G
        for b in range(theta.shape[1]):
            g[s, b] += gamma**t * G * (int(a == b) - np.exp(theta[s, b]) / sum(np.exp(theta[s])))
    return g
