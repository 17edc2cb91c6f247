from collections import namedtuple
from fractions import Fraction
Model = namedtuple("Model", "T R")


def estimate_model(transitions, n_states, n_actions):
    T, R = {}, {}
    for s, a in {x[:2] for x in transitions}:
        mine = [x for x in transitions if x[:2] == (s, a)]
        nexts = [x[3] for x in mine]
        T.setdefault(s, {})[a] = {t: nexts.count(t) / len(mine) for t in nexts}
        R.setdefault(s, {})[a] = float(sum(Fraction(x[2]) for x in mine) / len(mine))
    return Model(T, R)


def sample_average_values(transitions, V, gamma):
    def value(s):
        ys = [td_update(V, s, r, t, d, 1, gamma) for u, _, r, t, d in transitions if u == s] or [V[s]]
        return sum(ys) / len(ys)
    return tuple(map(value, range(len(V))))


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if not terminated:
        return td_update(V, s, r + gamma * V[s_next], s_next, True, alpha, gamma)
    return V[s] - alpha * (V[s] - r)


def td_prediction(env, policy, episodes, alpha, gamma):
    V = {s: 0.0 for s in range(env.observation_space.n)}
    env.reset(seed=2024)
    for _ in range(episodes):
        here, over = env.reset()[0], False
        while not over:
            there, r, a, b, _ = env.step(policy.item(here))
            V[here], here, over = td_update(V, here, r, there, a, alpha, gamma), there, a | b
    return V
