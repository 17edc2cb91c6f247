import numpy as np


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for s, a, r, s_next, done in transitions:
        T[s, a, s_next] += 1
        R[s, a] += r
    for s in range(n_states):
        for a in range(n_actions):
            total = T[s, a].sum()
            if total:
                T[s, a] /= total
                R[s, a] /= total
    return T, R


def sample_average_values(transitions, V, gamma):
    buckets = [[] for _ in V]
    for s, a, r, s_next, done in transitions:
        buckets[s].append(r + gamma * V[s_next] * (1 - done))
    return np.array([np.mean(b) if b else v for b, v in zip(buckets, V)])


def td_update(V, s, r, s_next, done, alpha, gamma):
    td_target = r + gamma * V[s_next] * (1 - done)
    return V[s] + alpha * (td_target - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for ep in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            done = terminated or truncated
            V[s] = td_update(V, s, r, s_next, done, alpha, gamma)
            s = s_next
    return V
