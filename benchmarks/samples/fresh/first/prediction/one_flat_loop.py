import numpy as np


def estimate_model(transitions, n_states, n_actions):
    X = np.array(transitions, dtype=float)
    S, A, S2 = np.eye(n_states)[X[:, 0].astype(int)], np.eye(n_actions)[X[:, 1].astype(int)], np.eye(n_states)[X[:, 3].astype(int)]
    N = S.T @ A
    T = np.einsum("is,ia,it->sat", S, A, S2) / N[:, :, None]
    return np.nan_to_num(T), np.nan_to_num((S.T * X[:, 2]) @ A / N)


def sample_average_values(transitions, V, gamma):
    means = np.array([np.mean([r + gamma * V[t] * (not d) for u, _, r, t, d in transitions if u == s]) for s in range(len(V))])
    return np.where(np.isnan(means), V, means)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return float(np.interp(alpha, [0, 1], [V[s], r + gamma * V[s_next] * (not terminated)]))


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(policy.shape)
    s, _ = env.reset()
    while episodes:
        t, r, term, trunc, _ = env.step(policy[s])
        V[s] += alpha * (r + gamma * V[t] - V[s])
        if term or trunc:
            episodes -= 1
            t, _ = env.reset()
        s = t
    return V
