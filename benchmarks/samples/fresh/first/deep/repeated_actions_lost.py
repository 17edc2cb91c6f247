import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + np.where(terminated, 0, gamma) * next_q.max(-1)


def td_error(q, actions, *batch):
    return dqn_targets(*batch) - q[np.arange(actions.size), actions]


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return np.square(td_error(q, actions, rewards, next_q, terminated, gamma)).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    err = td_error(states @ W, actions, rewards, next_states @ W, terminated, gamma)
    dW = np.zeros(W.shape)
    dW[:, actions] += -2 * err * states.T / err.size
    return dW


def reinforce_gradient(theta, episode, gamma):
    d, ret = np.zeros(theta.shape), 0.0
    for s, a, r in reversed(episode):
        ret = gamma * ret + r
        z = np.exp(theta[s] - theta[s].max())
        d[s] -= ret * z / z.sum()
        d[s, a] += ret
    return d
