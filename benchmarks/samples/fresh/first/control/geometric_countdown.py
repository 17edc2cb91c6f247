import numpy as np


class Explorer:
    """Draws the wait until the next exploring step, instead of a coin per step."""
    def __init__(self, eps):
        self.eps, self.g = eps, np.random.default_rng()
        self.rewind()
    def rewind(self):
        self.wait = self.g.geometric(self.eps) if self.eps > 0 else np.inf
    def __call__(self, row):
        self.wait -= 1
        if self.wait:
            return np.argmax(row)
        self.rewind()
        return self.g.integers(len(row))


def epsilon_greedy(Q, s, epsilon):
    return Explorer(epsilon)(Q[s])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return np.average([Q[s, a], r + (0 if terminated else gamma * max(Q[s_next]))], weights=[1 - alpha, alpha])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Q[s, a] * (1 - alpha) + alpha * (r + (0 if terminated else gamma * Q[s_next, a_next]))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states + 1, n_actions))
    for _ in range(passes):
        for s, a, r, t, d in transitions:
            Q[s, a] += alpha * (r + gamma * Q[-1 if d else t].max() - Q[s, a])
    return Q[:-1]


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q, pick = np.zeros((env.observation_space.n, env.action_space.n)), Explorer(epsilon)
    for _ in range(episodes):
        s, go = env.reset()[0], True
        while go:
            a = pick(Q[s])
            t, r, d, c, _ = env.step(a)
            Q[s, a] += alpha * (r + gamma * Q[t].max() - Q[s, a])
            s, go = t, not (d or c)
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q, pick = np.zeros((env.observation_space.n, env.action_space.n)), Explorer(epsilon)
    for _ in range(episodes):
        s, go = env.reset()[0], True
        a = pick(Q[s])
        while go:
            t, r, d, c, _ = env.step(a)
            b = pick(Q[t])
            Q[s, a] = sarsa_update(Q, s, a, r, t, b, d, alpha, gamma)
            s, a, go = t, b, not (d or c)
    return Q
