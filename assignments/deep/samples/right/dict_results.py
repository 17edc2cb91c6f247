from collections import defaultdict

import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    y = {}
    for i, r in enumerate(rewards):
        y[i] = r if terminated[i] else r + gamma * next_q[i, np.argmax(next_q[i])]
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return float(np.average([(y[i] - q[i, a]) ** 2 for i, a in enumerate(actions)]))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, np.matmul(next_states, W), terminated, gamma)
    grad = defaultdict(float)
    for i, a in enumerate(actions):
        delta = y[i] - np.dot(states[i], W[:, a])
        for j, feature in enumerate(states[i]):
            grad[j, a] -= 2 * delta * feature / len(actions)
    return grad


def reinforce_gradient(theta, episode, gamma):
    rows = {}
    for t, (s, a, _) in enumerate(episode):
        G = np.polyval([step[2] for step in episode[t:]][::-1], gamma)
        pi = np.exp(theta[s] - np.logaddexp.reduce(theta[s]))
        rows[s] = rows.get(s, 0) + gamma**t * G * ((np.arange(len(pi)) == a) - pi)
    return rows
