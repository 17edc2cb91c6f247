import numpy as np


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    seen = {}
    while transitions:
        s, a, r, s_next, _ = transitions.pop()
        n = seen[s, a] = seen.get((s, a), 0) + 1
        T[s, a] += (np.eye(n_states)[s_next] - T[s, a]) / n
        R[s, a] += (r - R[s, a]) / n
    return T, R


def sample_average_values(transitions, V, gamma):
    old = list(V)
    n = [0] * len(V)
    transitions.sort()
    for s, _, r, s_next, terminated in transitions:
        n[s] += 1
        V[s] += (r + (0 if terminated else gamma * old[s_next]) - V[s]) / n[s]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    delta = r - V[s]
    if not terminated:
        delta += gamma * V[s_next]
    V[s] += alpha * delta
    return V[s]


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for k in range(episodes):
        s, _ = env.reset(seed=k)
        for t in range(100000):
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            td_update(V, s, r, s_next, terminated, alpha, gamma)
            if terminated or truncated:
                break
            s = s_next
    env.close()
    return V
