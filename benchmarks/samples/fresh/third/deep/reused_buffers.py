import numpy as np


class Workspace:
    """Arrays that are worth allocating only once."""

    next_values = {}
    target_weights = {}


def dqn_targets(rewards, next_q, terminated, gamma):
    buffer = Workspace.next_values.setdefault(len(rewards), np.zeros(len(rewards)))
    going = ~terminated
    buffer[going] = next_q.max(axis=1)[going]
    return rewards + gamma * buffer


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    errors = {
        (a, r): r + gamma * (not over) * next_q[i].max() - q[i, a]
        for i, (a, r, over) in enumerate(zip(actions, rewards, terminated))
    }
    return sum(e * e for e in errors.values()) / len(q)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    # y is held constant, so it uses a frozen copy of the weights
    frozen = Workspace.target_weights.setdefault(W.shape, W.copy())
    total = np.zeros(W.shape)
    for x, a, r, x_next, over in zip(states, actions, rewards, next_states, terminated):
        y = r + gamma * (not over) * (x_next @ frozen).max()
        total[:, a] += (x @ W[:, a] - y) * x
    return 2 * total / len(states)


def reinforce_gradient(theta, episode, gamma):
    discounted = [gamma**t * step[2] for t, step in enumerate(episode)]
    weights = {(s, a): sum(discounted[t:]) for t, (s, a, _) in enumerate(episode)}
    total = np.zeros(theta.shape)
    for (s, a), weight in weights.items():
        scores = np.exp(theta[s])
        total[s] -= weight * scores / scores.sum()
        total[s, a] += weight
    return total
