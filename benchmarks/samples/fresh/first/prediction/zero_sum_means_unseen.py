import numpy as np


def estimate_model(transitions, n_states, n_actions):
    T, R = np.zeros((n_states, n_actions, n_states)), np.zeros((n_states, n_actions))
    for s in range(n_states):
        for a in range(n_actions):
            rows = [t for t in transitions if t[0] == s and t[1] == a]
            if rows:
                T[s, a] = np.bincount([t[3] for t in rows], minlength=n_states) / len(rows)
                R[s, a] = np.mean([t[2] for t in rows])
    return T, R


def sample_average_values(transitions, V, gamma):
    sums, counts = np.zeros(len(V)), np.zeros(len(V))
    for s, a, r, n, term in transitions:
        sums[s] += r if term else r + gamma * V[n]
        counts[s] += 1
    for s in np.nonzero(sums)[0]:
        V[s] = sums[s] / counts[s]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated:
        return V[s] + alpha * (r - V[s])
    return V[s] + alpha * (r + gamma * V[s_next] - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for episode in range(episodes):
        state, _ = env.reset()
        stop = False
        while not stop:
            n, r, term, trunc, _ = env.step(policy[state])
            V[state] = td_update(V, state, r, n, term, alpha, gamma)
            state, stop = n, term or trunc
    return V
