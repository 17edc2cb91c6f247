import random


class Table:
    """Only stores the entries that have been touched."""

    def __init__(self):
        self.rows = {}

    def get(self, s, a):
        return self.rows.get(s, {}).get(a, 0.0)

    def best_value(self, s):
        return max(self.rows.get(s, {}).values(), default=0.0)

    def nudge(self, s, a, target, alpha):
        old = self.get(s, a)
        self.rows.setdefault(s, {})[a] = old + alpha * (target - old)

    def choose(self, s, m, epsilon):
        return epsilon_greedy([[self.get(s, a) for a in range(m)]], 0, epsilon)


def epsilon_greedy(Q, s, epsilon):
    actions = range(len(Q[s]))
    if random.uniform(0, 1) < epsilon:
        return random.choice(actions)
    return max(actions, key=Q[s].__getitem__)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    rest = 0 if terminated else gamma * max(Q[s_next])
    return (1 - alpha) * Q[s][a] + alpha * (r + rest)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    rest = 0 if terminated else gamma * Q[s_next][a_next]
    return (1 - alpha) * Q[s][a] + alpha * (r + rest)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    table = Table()
    for _ in range(passes):
        for s, a, r, t, _end in transitions:
            table.nudge(s, a, r + gamma * table.best_value(t), alpha)
    return table.rows


def q_learning(env, episodes, alpha, gamma, epsilon):
    table, m = Table(), env.action_space.n
    for _ in range(episodes):
        s, _ = env.reset()
        end = cut = False
        while not (end or cut):
            a = table.choose(s, m, epsilon)
            t, r, end, cut, _ = env.step(a)
            table.nudge(s, a, r + gamma * table.best_value(t), alpha)
            s = t
    return table.rows


def sarsa(env, episodes, alpha, gamma, epsilon):
    table, m = Table(), env.action_space.n
    for _ in range(episodes):
        s, _ = env.reset()
        a = table.choose(s, m, epsilon)
        end = cut = False
        while not (end or cut):
            t, r, end, cut, _ = env.step(a)
            b = table.choose(t, m, epsilon)
            table.nudge(s, a, r + gamma * table.get(t, b), alpha)
            s, a = t, b
    return table.rows
