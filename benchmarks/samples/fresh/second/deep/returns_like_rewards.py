import numpy as np

def dqn_targets(rewards, next_q, terminated, gamma):
    return rewards + ~terminated * gamma * np.max(next_q, 1)

def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    ys = dqn_targets(rewards, next_q, terminated, gamma)
    losses = [(ys[k] - q[k, actions[k]]) ** 2 for k in range(q.shape[0])]
    return sum(losses) / len(losses)

def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    ys = dqn_targets(rewards, next_states @ W, terminated, gamma)
    qs = states @ W
    grad = np.zeros_like(W)
    for a in np.unique(actions):
        sel = actions == a
        grad[:, a] = -2 * np.mean((ys[sel] - qs[sel, a])[:, None] * states[sel], axis=0)
    return grad

def discount(r, gamma):
    discounted_r = np.zeros_like(r)
    running_add = 0
    for t in reversed(range(len(r))):
        running_add = running_add * gamma + r[t]
        discounted_r[t] = running_add
    return discounted_r

def reinforce_gradient(theta, episode, gamma):
    Gs = discount([x[2] for x in episode], gamma)
    grad = np.zeros_like(theta)
    I = 1
    for (s, a, _), G in zip(episode, Gs):
        p = np.exp(theta[s]); p = p / p.sum()
        onehot = np.arange(p.size) == a
        grad[s] = grad[s] + I * G * (onehot - p)
        I = I * gamma
    return grad
