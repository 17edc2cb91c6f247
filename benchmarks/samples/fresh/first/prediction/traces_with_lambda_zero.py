import logging
import numpy as np
logging.basicConfig(level=logging.INFO)
LAMBDA = 0.0


def estimate_model(transitions, n_states, n_actions):
    C, S = np.zeros((n_states, n_actions, n_states), int), np.zeros((n_states, n_actions))
    while transitions:
        s, a, r, t, _ = transitions.pop()
        C[s, a, t] += 1
        S[s, a] += r
    N = np.ma.masked_equal(C.sum(2), 0)
    return (C / N[:, :, None]).filled(0), (S / N).filled(0)


def sample_average_values(transitions, V, gamma):
    n = len(V)
    T, R = estimate_model([(s, 0, r, n if d else t, d) for s, _, r, t, d in transitions], n + 1, 1)
    return np.where(T[:n, 0].any(1), R[:n, 0] + gamma * T[:n, 0, :n] @ V, V)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    delta = r - V[s]
    if not terminated:
        delta += gamma * V[s_next]
    return V[s] + alpha * delta


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.unwrapped.observation_space.n)
    for e in range(episodes):
        logging.info("episode %d", e)
        z, (s, _) = np.zeros_like(V), env.reset()
        term = trunc = False
        while not (term or trunc):
            t, r, term, trunc, _ = env.step(policy[s])
            z *= gamma * LAMBDA
            z[s] += 1
            V += alpha * (r + gamma * V[t] * (not term) - V[s]) * z
            s = t
    return V
