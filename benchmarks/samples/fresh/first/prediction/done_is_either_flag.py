import numpy as np


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for s, a, r, s2, done in transitions:
        T[s][a][s2] += 1
        R[s][a] += r
    N = np.maximum(T.sum(axis=2), 1)
    return T / N[:, :, np.newaxis], R / N


def sample_average_values(transitions, V, gamma):
    lists = [[] for v in V]
    for s, a, r, s2, done in transitions:
        lists[s].append(r + gamma * V[s2] * (1 - done))
    return [np.mean(x) if x else v for x, v in zip(lists, V)]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (r + gamma * V[s_next] * (1 - terminated) - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for i in range(episodes):
        s, info = env.reset()
        done = False
        while not done:
            s2, r, terminated, truncated, info = env.step(policy[s])
            done = terminated or truncated
            V[s] = td_update(V, s, r, s2, done, alpha, gamma)
            s = s2
    return V
