import numpy as np


def estimate_model(transitions, n_states, n_actions):
    # like in the slides: R(s,a,s') first, then the expectation over s'
    N = np.zeros((n_states, n_actions, n_states))
    Rsas = np.zeros((n_states, n_actions, n_states))
    for (s, a, r, s_, _) in transitions:
        N[s][a][s_] += 1
        Rsas[s][a][s_] = r
    T = N / np.maximum(N.sum(2, keepdims=True), 1)
    return T, (T * Rsas).sum(2)


def sample_average_values(transitions, V, gamma):
    acc = np.zeros((len(V), 2))
    for (s, a, r, s_, term) in transitions:
        acc[s] += (r, 1) if term else (r + gamma * V[s_], 1)
    hit = acc[:, 1] > 0
    V[hit] = acc[hit, 0] / acc[hit, 1]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    δ = r + gamma * V[s_next] * (not terminated) - V[s]
    return V[s] + alpha * δ


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(policy.shape)
    for e in range(1, episodes + 1):
        (s, _), term, trunc = env.reset(), False, False
        while not term and not trunc:
            s_, r, term, trunc, _ = env.step(policy[s])
            V[s], s = td_update(V, s, r, s_, term, alpha, gamma), s_
    return V
