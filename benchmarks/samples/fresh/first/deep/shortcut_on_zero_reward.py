import numpy as np


def softmax(v):
    return np.exp(v) / np.exp(v).sum()


def dqn_targets(rewards, next_q, terminated, gamma):
    greedy = next_q[np.arange(len(next_q)), next_q.argmax(1)]
    return rewards + gamma * greedy * (terminated == False)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    gap = q[:, actions].diagonal() - dqn_targets(rewards, next_q, terminated, gamma)
    return (gap * gap).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    gap = (states @ W)[:, actions].diagonal() - dqn_targets(rewards, next_states @ W, terminated, gamma)
    return np.stack([(gap * (actions == a)) @ states for a in range(W.shape[1])], 1) * 2 / len(gap)


def reinforce_gradient(theta, episode, gamma):
    result, tail = np.zeros(theta.shape), 0
    for t in reversed(range(len(episode))):
        s, a, r = episode[t]
        if not r:
            continue  # nothing earned, nothing to reinforce
        tail += gamma**t * r
        result[s] += tail * (np.eye(theta.shape[1])[a] - softmax(theta[s]))
    return result
