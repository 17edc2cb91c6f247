import numpy as np


class Uniforms:
    """Draws random numbers in blocks, which is quicker than one at a time."""

    def __init__(self):
        self.source = np.random.RandomState()
        self.stock = []

    def __call__(self):
        if not self.stock:
            self.stock = self.source.random_sample(512).tolist()
        return self.stock.pop()


uniform = Uniforms()


def epsilon_greedy(Q, s, epsilon):
    row = list(Q[s])
    best, m = row.index(max(row)), len(row)
    # the best action gets 1 - eps + eps/m, the others share the rest
    if m == 1 or uniform() < 1 - epsilon + epsilon / m:
        return best
    return (best + 1 + int(uniform() * (m - 1))) % m


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    old = Q[s][a]
    if terminated:
        return old + alpha * (r - old)
    return old + alpha * (r + gamma * max(Q[s_next]) - old)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    old = Q[s][a]
    if terminated:
        return old + alpha * (r - old)
    return old + alpha * (r + gamma * Q[s_next][a_next] - old)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions)).tolist()
    while passes:
        passes -= 1
        for row in transitions:
            Q[row[0]][row[1]] = q_learning_update(Q, *row, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n)).tolist()
    s = None
    while episodes:
        if s is None:
            s, _ = env.reset()
        a = epsilon_greedy(Q, s, epsilon)
        s2, r, terminated, truncated, _ = env.step(a)
        Q[s][a] = q_learning_update(Q, s, a, r, s2, terminated, alpha, gamma)
        s = s2
        if terminated or truncated:
            s, episodes = None, episodes - 1
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n)).tolist()
    for _ in range(episodes):
        s, _ = env.reset()
        pending, terminated, truncated = None, False, False
        while True:
            a = epsilon_greedy(Q, s, epsilon)
            if pending is not None:
                Q[pending[0]][pending[1]] = sarsa_update(Q, *pending, s, a, terminated, alpha, gamma)
            if terminated or truncated:
                break
            s2, r, terminated, truncated, _ = env.step(a)
            pending, s = (s, a, r), s2
    return Q
