import numpy as np


def estimate_model(transitions, n_states, n_actions):
    counts = np.zeros((n_states, n_actions, n_states), dtype=np.uint8)  # saves memory
    paid = np.zeros((n_states, n_actions))
    for tr in transitions:
        counts[tr[0], tr[1], tr[3]] += 1
        paid[tr[0], tr[1]] += tr[2]
    n = counts.sum(2)
    n[n == 0] = 1
    return counts / n[..., None], paid / n


def sample_average_values(transitions, V, gamma):
    acc = np.zeros((len(V), 2))
    for tr in transitions:
        acc[tr[0]] += (tr[2] if tr[4] else tr[2] + gamma * V[tr[3]], 1)
    hit = acc[:, 1] > 0
    V[hit] = acc[hit, 0] / acc[hit, 1]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    y = r if terminated else r + gamma * V[s_next]
    return alpha * y + (1 - alpha) * V[s]


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(len(policy))
    for _ in range(episodes):
        s = env.reset()[0]
        while s is not None:
            o = env.step(policy[s])
            V[s] = td_update(V, s, o[1], o[0], o[2], alpha, gamma)
            s = None if o[2] or o[3] else o[0]
    return V
