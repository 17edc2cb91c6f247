import numpy as np


def estimate_model(transitions, n_states, n_actions):
    k = np.array([s * n_actions + a for s, a, *_ in transitions])
    size = n_states * n_actions
    w = 1 / np.bincount(k)[k]
    T = np.bincount(k * n_states + [t[3] for t in transitions], w, size * n_states)
    R = np.bincount(k, w * [t[2] for t in transitions], size)
    return T.reshape(n_states, n_actions, -1), R.reshape(n_states, -1)


def sample_average_values(transitions, V, gamma):
    out, n = V.copy(), [0] * len(V)
    for s, _, r, t, d in transitions:
        out[s] = (out[s] * n[s] + r + gamma * V[t] * (1 - d)) / (n[s] + 1)
        n[s] += 1
    return out


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] * (1 - alpha) + alpha * r + alpha * gamma * V[s_next] * (1 - terminated)


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros_like(policy)
    for _ in range(episodes):
        s, _ = env.reset()
        d = x = False
        while not (d or x):
            t, r, d, x, _ = env.step(policy[s])
            V[s], s = td_update(V, s, r, t, d, alpha, gamma), t
    return V
