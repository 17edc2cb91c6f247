import numpy as np


def to_categorical(labels):
    encoded = np.zeros((labels.size, labels.max() + 1))
    encoded[np.arange(labels.size), labels] = 1
    return encoded


def dqn_targets(rewards, next_q, terminated, gamma):
    """Bellman targets."""
    return np.fromiter(
        (r + (0 if done else gamma * max(nq)) for r, nq, done in zip(rewards, next_q, terminated)), float
    )


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    """Mean squared Bellman error."""
    predicted = np.array([values[a] for values, a in zip(q, actions)])
    return np.average(np.square(dqn_targets(rewards, next_q, terminated, gamma) - predicted))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    """Semi-gradient of the loss."""
    predicted = np.array([values[a] for values, a in zip(states @ W, actions)])
    errors = dqn_targets(rewards, next_states @ W, terminated, gamma) - predicted
    return -2 * (states.T * errors) @ to_categorical(actions) / errors.size


def reinforce_gradient(theta, episode, gamma):
    """Monte Carlo policy gradient."""
    rewards = np.array([r for _, _, r in episode])
    discounts = np.array([gamma**t for t in range(len(episode))])
    estimate = np.zeros_like(theta)
    for t, (s, a, _) in enumerate(episode):
        weight = discounts[t:] @ rewards[t:]
        preferences = np.exp(theta[s] - theta[s].max())
        estimate[s] -= weight * preferences / preferences.sum()
        estimate[s, a] += weight
    return estimate
