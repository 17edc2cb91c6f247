import numpy as np

f32 = np.float32


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states), dtype=f32)
    R = np.zeros((n_states, n_actions), dtype=f32)
    for s, a, r, s_next, _ in transitions:
        T[s, a, s_next] += 1
        R[s, a] += f32(r)
    n = T.sum(axis=2) + f32(1e-8)
    return T / n[..., None], R / n


def sample_average_values(transitions, V, gamma):
    V = V.astype(f32)
    total, n = np.zeros_like(V), np.zeros_like(V)
    for s, _, r, s_next, terminated in transitions:
        total[s] += f32(r) + f32(gamma) * V[s_next] * f32(not terminated)
        n[s] += 1
    return np.divide(total, n, out=V, where=n > 0)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    V = np.asarray(V, dtype=f32)
    target = f32(r) + f32(gamma) * V[s_next] * f32(not terminated)
    return f32(1 - alpha) * V[s] + f32(alpha) * target


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n, dtype=f32)
    for _ in range(episodes):
        s, _ = env.reset()
        terminated = truncated = False
        while not (terminated or truncated):
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            V[s] = td_update(V, s, r, s_next, terminated, alpha, gamma)
            s = s_next
    return V
