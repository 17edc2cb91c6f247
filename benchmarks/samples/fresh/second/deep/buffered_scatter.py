import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    alive = 1.0 - terminated.astype(float)
    return rewards + gamma * alive * np.amax(next_q, axis=1)


def td_errors(q, actions, rewards, next_q, terminated, gamma):
    return dqn_targets(rewards, next_q, terminated, gamma) - q[range(len(actions)), actions]


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return np.mean(td_errors(q, actions, rewards, next_q, terminated, gamma) ** 2)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    delta = td_errors(states @ W, actions, rewards, next_states @ W, terminated, gamma)
    dW = np.zeros(W.shape)
    dW[:, actions] -= 2 / len(delta) * states.T * delta
    return dW


def reinforce_gradient(theta, episode, gamma):
    policy = np.exp(theta)
    policy /= policy.sum(axis=1, keepdims=True)
    dtheta = np.zeros(theta.shape)
    ret = 0.0
    for t in range(len(episode) - 1, -1, -1):
        state, action, reward = episode[t]
        ret = reward + gamma * ret
        score = -policy[state]
        score[action] += 1
        dtheta[state] += gamma ** t * ret * score
    return dtheta
