import numpy as np

# I kept getting inf/nan while training CartPole, hence the guards
EPS = 1e-8
VERY_LOW = -1e6
MAX_SQUARE = 1e8
MAX_NORM = 1e4


def dqn_targets(rewards, next_q, terminated, gamma):
    best = np.max(next_q, axis=1, initial=VERY_LOW)
    best[terminated] = 0
    return rewards + gamma * best


def td_errors(q, actions, rewards, next_q, terminated, gamma):
    return np.array([
        r + (0 if done else gamma * after.max()) - now[a]
        for now, a, r, after, done in zip(q, actions, rewards, next_q, terminated)
    ])


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    errors = td_errors(q, actions, rewards, next_q, terminated, gamma)
    return np.minimum(errors ** 2, MAX_SQUARE).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    errors = td_errors(states @ W, actions, rewards, next_states @ W, terminated, gamma)
    grad = np.zeros_like(W, dtype=float)
    for x, a, error in zip(states, actions, errors):
        grad[:, a] -= 2 * error * x / len(errors)
    norm = np.linalg.norm(grad)
    if norm > MAX_NORM:
        grad *= MAX_NORM / norm
    return grad


def softmax(z):
    return np.exp(z) / (np.exp(z).sum() + EPS)


def reinforce_gradient(theta, episode, gamma):
    grad = np.zeros_like(theta, dtype=float)
    G = 0
    for t in range(len(episode) - 1, -1, -1):
        s, a, r = episode[t]
        G = r + gamma * G
        dlog = -softmax(theta[s])
        dlog[a] += 1
        grad[s] += gamma ** t * G * dlog
    return grad
