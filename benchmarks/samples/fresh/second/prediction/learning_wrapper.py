import gymnasium as gym
import numpy as np


class TDLearner(gym.Wrapper):
    """Learns state values from whatever passes through it."""

    def __init__(self, env, alpha, gamma):
        super().__init__(env)
        self.alpha, self.gamma = alpha, gamma
        self.table = np.zeros(env.observation_space.n)
        self.here = None

    def reset(self, **kwargs):
        self.here, info = self.env.reset(**kwargs)
        return self.here, info

    def step(self, action):
        result = self.env.step(action)
        there, reward, terminated = result[:3]
        self.table[self.here] = td_update(
            self.table, self.here, reward, there, terminated, self.alpha, self.gamma
        )
        self.here = there
        return result


def estimate_model(transitions, n_states, n_actions):
    counts = np.zeros((n_states, n_actions, n_states), dtype=np.int64)
    totals = np.zeros((n_states, n_actions))
    s, a, r, s_next, _ = zip(*transitions)
    np.add.at(counts, (s, a, s_next), 1)
    np.add.at(totals, (s, a), r)
    with np.errstate(invalid="ignore"):
        T = counts / counts.sum(axis=2, keepdims=True)
        R = totals / counts.sum(axis=2)
    return np.nan_to_num(T), np.nan_to_num(R)


def sample_average_values(transitions, V, gamma):
    starts = [t[0] for t in transitions]
    samples = [td_update(V, s, r, n, done, 1.0, gamma) for s, _, r, n, done in transitions]
    visits = np.bincount(starts, minlength=len(V))
    sums = np.bincount(starts, weights=samples, minlength=len(V))
    return np.where(visits, sums / np.maximum(visits, 1), V)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    error = r - V[s] + (0.0 if terminated else gamma * V[s_next])
    return float(V[s] + alpha * error)


def td_prediction(env, policy, episodes, alpha, gamma):
    learner = TDLearner(env, alpha, gamma)
    for _ in range(episodes):
        learner.reset()
        while not any(learner.step(policy[learner.here])[2:4]):
            pass
    return learner.table
