import math

import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    targets = []
    for row in range(len(rewards)):
        if terminated[row]:
            targets.append(rewards[row])
        else:
            targets.append(rewards[row] + gamma * max(next_q[row]))
    return np.array(targets)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    targets = dqn_targets(rewards, next_q, terminated, gamma)
    total_error = 0
    for row in range(len(targets)):
        total_error += math.pow(targets[row] - q[row][actions[row]], 2)
    return total_error / len(targets)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    q = np.dot(states, W)
    targets = dqn_targets(rewards, np.dot(next_states, W), terminated, gamma)
    gradient = np.zeros((len(W), len(W[0])))
    for row in range(len(targets)):
        action = actions[row]
        for feature in range(len(W)):
            gradient[feature][action] -= 2 * (targets[row] - q[row][action]) * states[row][feature]
    return gradient / len(targets)


def return_from(episode, start, gamma):
    total = 0
    for step in reversed(episode[start:]):
        total = step[2] + gamma * total
    return total


def reinforce_gradient(theta, episode, gamma):
    gradient = np.zeros((len(theta), len(theta[0])))
    for step in episode:
        time = episode.index(step)
        state = step[0]
        scale = gamma ** time * return_from(episode, time, gamma)
        exponentials = np.exp(theta[state])
        gradient[state] -= scale * exponentials / np.sum(exponentials)
        gradient[state][step[1]] += scale
    return gradient
