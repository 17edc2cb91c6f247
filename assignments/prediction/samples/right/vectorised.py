import numpy as np


def columns(transitions):
    return [np.array(column) for column in zip(*transitions)]


def estimate_model(transitions, n_states, n_actions):
    s, a, r, s_next, _ = columns(transitions)
    counts = np.zeros((n_states, n_actions, n_states))
    totals = np.zeros((n_states, n_actions))
    np.add.at(counts, (s, a, s_next), 1)
    np.add.at(totals, (s, a), r)
    n = counts.sum(-1)
    return np.nan_to_num(counts / n[:, :, np.newaxis]), np.nan_to_num(totals / n)


def sample_average_values(transitions, V, gamma):
    s, _, r, s_next, terminated = columns(transitions)
    samples = r + gamma * V[s_next] * ~terminated
    n = np.bincount(s, minlength=V.size)
    totals = np.bincount(s, weights=samples, minlength=V.size)
    V[n > 0] = totals[n > 0] / n[n > 0]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (np.where(terminated, r, r + gamma * V[s_next]) - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    log = []
    for _ in range(episodes):
        s, _ = env.reset()
        while s is not None:
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            log.append((s, r, s_next, terminated))
            s = None if terminated or truncated else s_next
    V = np.zeros_like(policy, dtype=float)
    for step in log:
        V[step[0]] = td_update(V, *step, alpha, gamma)
    return V
