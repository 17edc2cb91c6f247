"""Everything as linear algebra on one-hot vectors (a table is a linear approximator)."""
import numpy as np


def columns(transitions):
    s, a, r, t, d = zip(*transitions)
    return list(s), list(a), np.array(r, float), list(t), np.array(d, float)


def estimate_model(transitions, n_states, n_actions):
    s, a, r, t, _ = columns(transitions)
    S, A, S2 = np.eye(n_states)[s], np.eye(n_actions)[a], np.eye(n_states)[t]
    N = np.clip(S.T @ A, 1, None)
    return np.einsum("is,ia,it->sat", S, A, S2) / N[..., None], (S.T * r) @ A / N


def sample_average_values(transitions, V, gamma):
    s, _, r, t, d = columns(transitions)
    X = np.eye(len(V))[s]
    y = r + gamma * (1 - d) * V[t]
    seen = X.any(axis=0)
    V[seen] = np.linalg.solve(X[:, seen].T @ X[:, seen], X[:, seen].T @ y)
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    phi = np.eye(len(V))
    direction = gamma * (1 - terminated) * phi[s_next] - phi[s]
    return phi[s] @ V + alpha * (r + direction @ V)


def td_prediction(env, policy, episodes, alpha, gamma):
    phi = np.eye(env.observation_space.n)
    w = np.zeros(len(phi))
    for _ in range(episodes):
        x = phi[env.reset()[0]]
        while x is not None:
            obs, r, term, trunc, _ = env.step(int(x @ policy))
            x2 = phi[obs] * (not term)
            w = w + alpha * (r + gamma * w @ x2 - w @ x) * x
            x = None if term or trunc else x2
    return w
