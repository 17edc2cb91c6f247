import numpy as np


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    N = np.zeros((n_states, n_actions))
    for s, a, r, s_next, terminated in transitions:
        N[s, a] += 1
        T[s, a, s_next] += 1
        R[s, a] += r
    for s in range(n_states):
        for a in range(n_actions):
            if N[s, a] > 0:
                T[s, a] /= N[s, a]
                R[s, a] /= N[s, a]
    return T, R


def sample_average_values(transitions, V, gamma):
    new_V = V.copy()
    for state in range(len(V)):
        samples = []
        for s, a, r, s_next, terminated in transitions:
            if s == state:
                samples.append(0 if terminated else gamma * V[s_next])
        if samples:
            new_V[state] = np.mean(samples)
    return new_V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    future = 0 if terminated else V[s_next]
    return V[s] + alpha * (r + gamma * future - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for episode in range(episodes):
        s, info = env.reset()
        done = False
        while not done:
            s_next, r, terminated, truncated, info = env.step(policy[s])
            td_update(V, s, r, s_next, terminated, alpha, gamma)
            s = s_next
            done = terminated or truncated
    return V
