import numpy as np


def columns(transitions):
    return [np.array(c) for c in zip(*transitions)]


def estimate_model(transitions, n_states, n_actions):
    s, a, r, t, _ = columns(transitions)
    T = np.zeros((n_states, n_actions, n_states), np.float32)
    R = np.zeros((n_states, n_actions), np.float32)
    np.add.at(T, (s, a, t), 1)
    np.add.at(R, (s, a), r)
    N = T.sum(-1).clip(1)
    return T / N[..., None], R / N


def sample_average_values(transitions, V, gamma):
    s, _, r, t, d = columns(transitions)
    N = np.bincount(s, minlength=len(V))
    total = np.bincount(s, r + gamma * V[t] * ~d, len(V))
    return np.divide(total, N, out=V, where=N > 0).astype("float32")


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    V = V.astype(np.float32)
    return V[s] + np.float32(alpha) * (np.float32(r) + np.float32(gamma) * V[s_next] * (not terminated) - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n, np.float32)
    for ep in range(episodes):
        s, _ = env.reset(seed=ep)
        while True:
            t, r, d, cut, _ = env.step(int(policy[s]))
            V[s] = td_update(V, s, r, t, d, alpha, gamma)
            s = t
            if d or cut:
                break
    return V
