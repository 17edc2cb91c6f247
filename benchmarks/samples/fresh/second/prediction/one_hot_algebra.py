import numpy as np


def _columns(transitions):
    data = np.array(transitions, dtype=np.float64)
    s, a, r, s2, done = data.T
    return s.astype(int), a.astype(int), r, s2.astype(int), done > 0


def estimate_model(transitions, n_states, n_actions):
    s, a, r, s2, _ = _columns(transitions)
    S, A, S2 = np.eye(n_states)[s], np.eye(n_actions)[a], np.eye(n_states)[s2]
    N = np.clip(S.T @ A, 1, None)
    return np.einsum("is,ia,it->sat", S, A, S2) / N[..., None], (S.T * r) @ A / N


def sample_average_values(transitions, V, gamma):
    s, _, r, s2, done = _columns(transitions)
    S = np.eye(V.size)[s]
    N = S.sum(0)
    return np.divide((r + gamma * V[s2] * ~done) @ S, N, out=V, where=N > 0)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    direction = np.zeros(len(V))
    direction[s] -= 1
    direction[s_next] += 0 if terminated else gamma
    return V[s] + alpha * (r + direction @ V)


def td_prediction(env, policy, episodes, alpha, gamma):
    w = np.zeros(env.observation_space.n)
    for _ in range(episodes):
        s, _ = env.reset()
        while True:
            s2, r, term, trunc, _ = env.step(int(policy[s]))
            w[s] = td_update(w, s, r, s2, term, alpha, gamma)
            if term or trunc:
                break
            s = s2
    return w.astype(np.float32)
