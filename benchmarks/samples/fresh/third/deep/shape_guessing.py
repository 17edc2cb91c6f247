import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    # works whichever way round next_q is given
    axis = 0 if next_q.shape[1] == len(rewards) else 1
    return rewards + gamma * next_q.max(axis=axis) * ~terminated


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    mask = np.eye(q.shape[1])[actions]
    chosen = (q * mask).max(axis=1)
    y = rewards + gamma * next_q.max(axis=1) * ~terminated
    return ((y - chosen) ** 2).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    weights = W.T if W.shape[1] == states.shape[1] else W
    mask = np.eye(weights.shape[1])[actions]
    y = rewards + gamma * (next_states @ weights).max(axis=1) * ~terminated
    delta = mask * (y[:, None] - states @ weights)
    return -2 * states.T @ delta / len(y)


def reinforce_gradient(theta, episode, gamma):
    rewards = np.array([step[2] for step in episode])
    returns = np.zeros_like(rewards)
    running = 0
    for t in reversed(range(len(rewards))):
        running = rewards[t] + gamma * running
        returns[t] = running

    pi = np.exp(theta) / np.exp(theta).sum(axis=1, keepdims=True)
    grad = np.zeros_like(theta)
    for t, (s, a, _) in enumerate(episode):
        grad[s] += gamma ** t * returns[t] * (np.eye(theta.shape[1])[a] - pi[s])
    return grad
