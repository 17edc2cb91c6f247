import gymnasium as gym
import numpy as np


class Learner(gym.Wrapper):
    def __init__(self, env, alpha, gamma):
        super().__init__(env)
        self.V, self.rates = np.zeros(env.observation_space.n), (alpha, gamma)
    def reset(self, **kw):
        self.s, info = super().reset(**kw)
        return self.s, info
    def step(self, a):
        out = super().step(a)
        self.V[self.s] = td_update(self.V, self.s, out[1], out[0], out[2], *self.rates)
        self.s = out[0]
        return out


def estimate_model(transitions, n_states, n_actions):
    T = np.zeros((n_states, n_actions, n_states))
    R, N = np.zeros((2, n_states, n_actions))
    for s, a, r, t, _ in transitions:
        N[s, a] += 1
        R[s, a] += (r - R[s, a]) / N[s, a]
        T[s, a] += ((np.arange(n_states) == t) - T[s, a]) / N[s, a]
    return T, R


def sample_average_values(transitions, V, gamma):
    new, N = V.copy(), np.zeros(len(V))
    for s, _, r, t, d in transitions:
        N[s] += 1
        new[s] += (r + gamma * V[t] * (1 - d) - new[s]) / N[s]
    return new


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (np.where(terminated, r, r + gamma * V[s_next]) - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    env = Learner(env, alpha, gamma)
    for _ in range(episodes):
        env.reset()
        while not any(env.step(policy[env.s])[2:4]):
            pass
    return env.V
