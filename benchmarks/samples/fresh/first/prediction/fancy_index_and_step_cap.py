import numpy as np
MAX_STEPS = 200


def estimate_model(transitions, n_states, n_actions):
    s, a, r, s2, _ = map(np.array, zip(*transitions))
    T, R = np.zeros((n_states, n_actions, n_states)), np.zeros((n_states, n_actions))
    T[s, a, s2] += 1
    R[s, a] += r
    N = np.fmax(T.sum(2), 1)
    return T / N[..., None], R / N


def sample_average_values(transitions, V, gamma):
    s, a, r, s2, d = map(np.array, zip(*transitions))
    y = np.where(d, r, r + gamma * V[s2])
    for u in np.unique(s):
        V[u] = y[s == u].mean()
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (r - V[s] + (0.0 if terminated else gamma) * V[s_next])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(policy.size)
    for _ in range(episodes):
        s, _ = env.reset()
        for _ in range(MAX_STEPS):
            s2, r, d, tr, _ = env.step(policy[s])
            V[s] = td_update(V, s, r, s2, d, alpha, gamma)
            s = s2
            if d or tr:
                break
    return V
