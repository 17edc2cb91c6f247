import gymnasium as gym
import numpy as np


class RunningMean:
    """An incremental mean, which shows `initial` until it has seen a sample."""

    def __init__(self, initial=0.0):
        self.value, self.count = initial, 0

    def add(self, x):
        self.count += 1
        self.value = x if self.count == 1 else self.value + (x - self.value) / self.count


class LearnValues(gym.Wrapper):
    """Runs TD(0) on whatever passes through it."""

    def __init__(self, env, alpha, gamma):
        super().__init__(env)
        self.table = np.zeros(env.observation_space.n)
        self.rates = alpha, gamma
        self.where = None

    def reset(self, **kwargs):
        self.where, info = self.env.reset(**kwargs)
        return self.where, info

    def step(self, action):
        result = self.env.step(action)
        s_next, reward, terminated = result[:3]
        self.table[self.where] = td_update(self.table, self.where, reward, s_next, terminated, *self.rates)
        self.where = s_next
        return result


def estimate_model(transitions, n_states, n_actions):
    means = {}
    for s, a, r, s_next, _ in transitions:
        sample = np.zeros(n_states + 1)
        sample[[s_next, -1]] = 1, r
        means.setdefault((s, a), RunningMean()).add(sample)
    both = np.zeros((n_states, n_actions, n_states + 1))
    for pair, mean in means.items():
        both[pair] = mean.value
    return both[..., :-1], both[..., -1]


def sample_average_values(transitions, V, gamma):
    means = [RunningMean(v) for v in V]
    for s, _, r, s_next, terminated in transitions:
        means[s].add(r if terminated else r + gamma * V[s_next])
    return [mean.value for mean in means]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    target = r if terminated else r + gamma * V[s_next]
    return float(V[s] - alpha * (V[s] - target))


def td_prediction(env, policy, episodes, alpha, gamma):
    learner = LearnValues(env, alpha, gamma)
    for _ in range(episodes):
        learner.reset()
        while not any(learner.step(int(policy[learner.where]))[2:4]):
            pass
    return learner.table
