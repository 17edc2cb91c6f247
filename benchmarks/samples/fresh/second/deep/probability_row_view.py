import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    y = rewards.copy()
    go = terminated == False
    y[go] = y[go] + gamma * next_q.max(axis=1)[go]
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    B, m = q.shape
    picked = q.ravel()[np.arange(B) * m + actions]
    d = picked - dqn_targets(rewards, next_q, terminated, gamma)
    return d.dot(d) / B


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    d = (states * W.T[actions]).sum(1) - dqn_targets(rewards, next_states @ W, terminated, gamma)
    out = np.zeros(W.T.shape)
    np.add.at(out, actions, states * d[:, None])
    return out.T * 2 / d.size


def reinforce_gradient(theta, episode, gamma):
    probs = np.exp(theta) / np.exp(theta).sum(1).reshape(-1, 1)   # once, not in every step
    G = [0] * (len(episode) + 1)
    for t in reversed(range(len(episode))):
        G[t] = episode[t][2] + gamma * G[t + 1]
    out = np.zeros(theta.shape)
    for t, (s, a, r) in enumerate(episode):
        # cross-entropy gradient is p - onehot, and we want minus that
        dlogits = probs[s]
        dlogits[a] -= 1
        out[s] -= gamma ** t * G[t] * dlogits
    return out
