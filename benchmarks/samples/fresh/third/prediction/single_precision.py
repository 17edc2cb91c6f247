import numpy as np

F = np.float32


def estimate_model(transitions, n_states, n_actions):
    data = np.array(transitions, dtype=np.float64)
    edges = [np.arange(k + 1) - 0.5 for k in (n_states, n_actions, n_states)]
    counts, _ = np.histogramdd(data[:, [0, 1, 3]], bins=edges)
    paid, _ = np.histogramdd(data[:, :2], bins=edges[:2], weights=data[:, 2])
    with np.errstate(invalid="ignore"):
        T = counts / counts.sum(-1, keepdims=True)
        R = paid / counts.sum(-1)
    return np.nan_to_num(T).astype(F), np.nan_to_num(R).astype(F)


def sample_average_values(transitions, V, gamma):
    data = np.array(transitions, dtype=np.float64)
    data = data[np.argsort(data[:, 0])]
    samples = data[:, 2] + np.where(data[:, 4], 0, gamma * V[data[:, 3].astype(int)])
    states, starts, sizes = np.unique(data[:, 0].astype(int), return_index=True, return_counts=True)
    np.put(V, states, np.add.reduceat(samples, starts) / sizes)
    return V.astype(F)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return F(np.average([V[s], r + gamma * V[s_next] * (not terminated)], weights=[1 - alpha, alpha]))


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n, F)
    s, _ = env.reset()
    finished = 0
    while finished < episodes:
        s2, r, terminated, truncated, _ = env.step(policy[s].item())
        V[s] += alpha * (r + gamma * V[s2] - V[s])  # terminal entries stay 0
        s = s2
        if terminated or truncated:
            finished += 1
            s, _ = env.reset()
    return V
