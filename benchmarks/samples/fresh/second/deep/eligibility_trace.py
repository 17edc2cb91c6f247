import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    next_q[terminated] = 0          # the arguments are copies
    rewards += gamma * np.sort(next_q)[:, -1]
    return rewards


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    # Keras style: labels equal the predictions except at the action taken
    labels = q.copy()
    np.put_along_axis(labels, actions[:, None], dqn_targets(rewards, next_q, terminated, gamma)[:, None], 1)
    return np.square(labels - q).sum() / len(q)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    q = states.dot(W)
    labels = q.copy()
    y = dqn_targets(rewards, next_states.dot(W), terminated, gamma)
    np.put_along_axis(labels, actions[:, None], y[:, None], 1)
    return states.T.dot(q - labels) * (2 / len(q))


def reinforce_gradient(theta, episode, gamma):
    # swap the two sums: each reward credits all the choices up to it
    pi = np.exp(theta - np.logaddexp.reduce(theta, axis=1, keepdims=True))
    trace, total, discount = np.zeros(theta.shape), np.zeros(theta.shape), 1.0
    for s, a, r in episode:
        trace[s] -= pi[s]
        trace[s, a] += 1
        total += discount * r * trace
        discount *= gamma
    return total
