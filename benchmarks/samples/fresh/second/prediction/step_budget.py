"""Prediction from samples."""
import numpy as np

MAX_STEPS = 200  # so that a bad policy cannot hang the notebook


def estimate_model(transitions, n_states, n_actions):
    counts = np.zeros((n_states * n_actions, n_states))
    returns = np.zeros(n_states * n_actions)
    for state, action, reward, following, _ in transitions:
        row = state * n_actions + action
        counts[row, following] += 1
        returns[row] += reward
    tried = counts.any(axis=1)
    returns[tried] /= counts[tried].sum(axis=1)
    counts[tried] /= counts[tried].sum(axis=1, keepdims=True)
    return counts.reshape(n_states, n_actions, n_states), returns.reshape(n_states, n_actions)


def _sample(V, reward, following, terminated, gamma):
    return reward if terminated else reward + gamma * V[following]


def sample_average_values(transitions, V, gamma):
    table = np.full((len(transitions), len(V)), np.nan)
    for i, (state, _, *rest) in enumerate(transitions):
        table[i, state] = _sample(V, *rest, gamma)
    visited = ~np.isnan(table).all(axis=0)
    result = V.copy()
    result[visited] = np.nanmean(table[:, visited], axis=0)
    return result


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (_sample(V, r, s_next, terminated, gamma) - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for _ in range(episodes):
        state, _ = env.reset()
        for _ in range(MAX_STEPS):
            following, reward, terminated, truncated, _ = env.step(policy[state])
            V[state] = td_update(V, state, reward, following, terminated, alpha, gamma)
            if terminated or truncated:
                break
            state = following
    return V
