import numpy as np


def dqn_targets(rewards, next_q, terminated, gamma):
    best = np.ma.array(np.max(next_q, axis=1), mask=terminated)
    return list(rewards + (gamma * best).filled(0.0))


def label_matrix(q, actions, y):
    # The Keras way: labels equal the predictions except where the action was taken.
    labels = np.copy(q)
    for row, action, target in zip(labels, actions, y):
        row[action] = target
    return labels


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    labels = label_matrix(q, actions, dqn_targets(rewards, next_q, terminated, gamma))
    # The mean runs over B*m cells, so multiply m back in.
    return np.mean((labels - q) ** 2) * q.shape[1]


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    q, next_q = np.split(np.vstack([states, next_states]) @ W, 2)
    labels = label_matrix(q, actions, dqn_targets(rewards, next_q, terminated, gamma))
    per_row = [np.outer(x, 2 * gap) for x, gap in zip(states, q - labels)]
    return np.mean(per_row, axis=0).tolist()


def reinforce_gradient(theta, episode, gamma):
    # Horner's rule from the back also supplies the gamma^t.
    grad = np.zeros(np.shape(theta))
    G = 0.0
    while episode:
        s, a, r = episode.pop()
        G = r + gamma * G
        grad *= gamma
        pi = 1 / np.exp(theta[s][None, :] - theta[s][:, None]).sum(axis=1)
        grad[s] += G * (np.identity(len(pi))[a] - pi)
    return grad.tolist()


if __name__ == "__main__":
    print(reinforce_gradient(np.zeros((2, 2)), [(0, 1, 2), (1, 0, 8)], 0.5))
