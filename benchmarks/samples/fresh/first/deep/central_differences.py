import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + gamma * np.ma.array(next_q.max(axis=1), mask=terminated).filled(0)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return np.linalg.norm(np.take_along_axis(q, actions[:, None], 1) - y[:, None]) ** 2 / y.size


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    # the loss is quadratic, so a central difference is exact for any step
    rest = actions, rewards, next_states @ W, terminated, gamma
    bumps = np.eye(W.size).reshape(-1, *W.shape)
    return np.reshape([(dqn_loss(states @ (W + h), *rest) - dqn_loss(states @ (W - h), *rest)) / 2 for h in bumps], W.shape)


def reinforce_gradient(theta, episode, gamma):
    n = len(episode)
    G = np.linalg.solve(np.eye(n) - gamma * np.eye(n, k=1), [x[2] for x in episode])
    out = 0 * theta
    for t, (s, a, _) in enumerate(episode):
        p = 1 / np.exp(theta[s][None, :] - theta[s][:, None]).sum(1)
        out[s] += gamma**t * G[t] * (np.eye(len(p))[a] - p)
    return out.tolist()
