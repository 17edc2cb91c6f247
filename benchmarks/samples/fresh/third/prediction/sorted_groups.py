from itertools import groupby
from operator import itemgetter
from typing import NamedTuple


class Model(NamedTuple):
    T: dict
    R: dict


def grouped(rows, *fields):
    key = itemgetter(*fields)
    return [(k, list(g)) for k, g in groupby(sorted(rows, key=key), key)]


def estimate_model(transitions, n_states, n_actions):
    model = Model({}, {})
    for (s, a), rows in grouped(transitions, 0, 1):
        model.T.setdefault(s, {})[a] = {t: len(g) / len(rows) for t, g in grouped(rows, 3)}
        model.R.setdefault(s, {})[a] = sum(map(itemgetter(2), rows)) / len(rows)
    return model


def sample_average_values(transitions, V, gamma):
    fresh = V.tolist()
    for s, rows in grouped(transitions, 0):
        rewards = sum(row[2] for row in rows)
        futures = sum(V[row[3]] for row in rows if not row[4])
        fresh[s] = (rewards + gamma * futures) / len(rows)
    return fresh


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    sample = (r + gamma * V[s_next], r)[bool(terminated)]
    return alpha * sample + (1 - alpha) * V[s]


def experience(env, policy, episodes):
    for _ in range(episodes):
        s, _info = env.reset()
        terminated = truncated = False
        while not terminated and not truncated:
            s_next, r, terminated, truncated, _info = env.step(policy[s])
            yield s, r, s_next, terminated
            s = s_next


def td_prediction(env, policy, episodes, alpha, gamma):
    V = [0] * len(policy)
    for s, *rest in experience(env, policy, episodes):
        V[s] = td_update(V, s, *rest, alpha, gamma)
    return V
