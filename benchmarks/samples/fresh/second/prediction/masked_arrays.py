import itertools

import numpy as np

RECORD = [("s", "i8"), ("a", "i8"), ("r", "f8"), ("to", "i8"), ("end", "?")]


def estimate_model(transitions, n_states, n_actions):
    log = np.array([tuple(t) for t in transitions], dtype=RECORD)
    shape = (n_states, n_actions, n_states)
    keys, hits = np.unique(np.ravel_multi_index((log["s"], log["a"], log["to"]), shape), return_counts=True)
    N = np.zeros(shape)
    N.flat[keys] = hits
    tries = np.ma.masked_equal(N.sum(-1), 0)
    earned = np.histogram2d(
        log["s"], log["a"], [np.arange(n_states + 1), np.arange(n_actions + 1)], weights=log["r"]
    )[0]
    return (N / tries[:, :, np.newaxis]).filled(0), (earned / tries).filled(0)


def sample_average_values(transitions, V, gamma):
    log = np.array([tuple(t) for t in transitions], dtype=RECORD)
    padded = np.r_[V, 0.0]
    sample = log["r"] + gamma * padded[np.where(log["end"], -1, log["to"])]
    for s in np.unique(log["s"]):
        V[s] = sample[log["s"] == s].mean()
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    target = r + gamma * np.where(terminated, 0.0, V[s_next])
    return np.average([V[s], target], weights=[1 - alpha, alpha])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros_like(policy, dtype=float)
    for k in range(episodes):
        obs, _ = env.reset(seed=2024) if k == 0 else env.reset()
        for _t in itertools.count():
            previous = obs
            obs, reward, terminated, truncated, _ = env.step(policy.item(previous))
            V[previous] = td_update(V, previous, reward, obs, terminated, alpha, gamma)
            if terminated | truncated:
                break
    return V
