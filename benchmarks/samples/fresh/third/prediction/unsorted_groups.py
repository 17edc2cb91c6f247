import itertools


def mean(xs):
    xs = list(xs)
    return sum(xs) / len(xs)


def estimate_model(transitions, n_states, n_actions):
    T = {s: {a: [0.0] * n_states for a in range(n_actions)} for s in range(n_states)}
    R = {s: [0.0] * n_actions for s in range(n_states)}
    for (s, a), group in itertools.groupby(transitions, lambda t: t[:2]):
        group = list(group)
        T[s][a] = [mean(t[3] == j for t in group) for j in range(n_states)]
        R[s][a] = mean(t[2] for t in group)
    return T, R


def sample_average_values(transitions, V, gamma):
    tree = [{} for _ in V]
    for s, a, r, j, end in transitions:
        tree[s].setdefault(a, []).append(r + gamma * V[j] * (not end))
    return [mean(map(mean, node.values())) if node else v for node, v in zip(tree, V)]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    target = terminated and r or r + gamma * V[s_next]
    return V[s] + alpha * (target - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = [0.0] * env.observation_space.n
    for _ in range(episodes):
        i = env.reset()[0]
        for _ in itertools.count():
            j, r, end, cut, _ = env.step(policy[i])
            V[i] += alpha * (r + gamma * V[j] * (not end) - V[i])
            i = j
            if end or cut:
                break
    return V
