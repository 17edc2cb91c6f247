import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    best = np.amax(next_q, axis=1)
    best[terminated] = 0.0
    return rewards + gamma * best


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    taken = np.array([row[a] for row, a in zip(q, actions)])
    return float(np.average((dqn_targets(rewards, next_q, terminated, gamma) - taken) ** 2))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, np.matmul(next_states, W), terminated, gamma)
    I = np.identity(W.shape[1])
    return np.mean([np.outer(x, I[a]) * 2 * ((x @ W)[a] - t) for x, a, t in zip(states, actions, y)], axis=0)


def reinforce_gradient(theta, episode, gamma):
    total = np.zeros(theta.shape)
    for step in episode:
        t = episode.index(step)
        G = sum(later[2] * gamma**i for i, later in enumerate(episode[t:]))
        p = np.exp(theta[step[0]])
        total[step[0]] += gamma**t * G * (np.identity(len(p))[step[1]] - p / p.sum())
    return total
