import numpy as np


def f32(*arrays):
    return [np.asarray(x, dtype=np.float32) for x in arrays]


def dqn_targets(rewards, next_q, terminated, gamma):
    rewards, next_q, terminated, gamma = f32(rewards, next_q, terminated, gamma)
    return rewards + gamma * (1 - terminated) * next_q.max(axis=-1)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    (q,) = f32(q)
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return np.square(q[range(len(q)), actions] - y).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    W, states, next_states = f32(W, states, next_states)
    y = dqn_targets(rewards, next_states.dot(W), terminated, gamma)
    grad = np.zeros_like(W)
    for x, a, target in zip(states, actions, y):
        grad[:, a] += np.float32(2 / len(y)) * (x.dot(W[:, a]) - target) * x
    return grad


def reinforce_gradient(theta, episode, gamma):
    theta, gamma = f32(theta, gamma)
    pi = np.exp(theta) / np.exp(theta).sum(axis=1, keepdims=True)
    returns = np.zeros(len(episode) + 1, dtype=np.float32)
    for t in range(len(episode) - 1, -1, -1):
        returns[t] = episode[t][2] + gamma * returns[t + 1]
    grad = np.zeros_like(theta)
    discount = np.float32(1)
    for (s, a, _), G in zip(episode, returns):
        grad[s] -= discount * G * pi[s]
        grad[s, a] += discount * G
        discount *= gamma
    return grad
