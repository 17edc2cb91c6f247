from itertools import groupby


def estimate_model(transitions, n_states, n_actions):
    T = [[[0] * n_states for _ in range(n_actions)] for _ in range(n_states)]
    R = [[0] * n_actions for _ in range(n_states)]
    transitions.sort()
    for (s, a), group in groupby(transitions, lambda x: x[:2]):
        group = list(group)
        for x in group:
            T[s][a][x[3]] += 1 / len(group)
            R[s][a] += x[2] / len(group)
    return [T, R]


def sample_average_values(transitions, V, gamma):
    out = list(V)
    for s, group in groupby(sorted(transitions), lambda x: x[0]):
        ys = [x[2] + (0 if x[4] else gamma * V[x[3]]) for x in group]
        out[s] = sum(ys) / len(ys)
    return out


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    V[s] += alpha * (r + (0 if terminated else gamma * V[s_next]) - V[s])
    return V[s]


def steps(env, policy):
    s, _ = env.reset()
    while True:
        t, r, term, trunc, _ = env.step(policy[s])
        yield s, r, t, term
        if term or trunc:
            return
        s = t


def td_prediction(env, policy, episodes, alpha, gamma):
    log = [x for _ in range(episodes) for x in steps(env, policy)]
    env.close()
    V = [0] * len(policy)
    for x in log:
        td_update(V, *x, alpha, gamma)
    return V
