import random

import gymnasium as gym
import numpy as np


class Model:
    outcomes = {}

    def observe(self, s, a, r, s_next, terminated):
        self.outcomes.setdefault(s, {}).setdefault(a, []).append((r, s_next))

    def tables(self):
        T, R = {}, {}
        for s, actions in self.outcomes.items():
            T[s], R[s] = {}, {}
            for a, seen in actions.items():
                rewards, states = zip(*seen)
                T[s][a] = {x: states.count(x) / len(seen) for x in states}
                R[s][a] = sum(rewards) / len(seen)
        return T, R


class Learner:
    V = {}

    def __init__(self, alpha, gamma):
        self.alpha, self.gamma = alpha, gamma

    def learn(self, s, r, s_next):
        old = self.V.get(s, 0)
        self.V[s] = old + self.alpha * (r + self.gamma * self.V.get(s_next, 0) - old)


def estimate_model(transitions, n_states, n_actions):
    model = Model()
    for transition in transitions:
        model.observe(*transition)
    return model.tables()


def sample_average_values(transitions, V, gamma):
    out = []
    for i, value in enumerate(V):
        xs = [td_update(V, s, r, s2, end, 1, gamma) for s, _, r, s2, end in transitions if s == i]
        out.append(np.average(xs) if xs else value)
    return np.array(out)


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    error = (r if terminated else r + gamma * V[s_next]) - V[s]
    return float(V[s] + alpha * error)


def td_prediction(env, policy, episodes, alpha, gamma):
    random.seed(0)
    np.random.seed(0)
    learner = Learner(alpha, gamma)
    for episode in range(1, episodes + 1):
        obs, info = env.reset(seed=42)
        stop = False
        while not stop:
            new_obs, reward, terminated, truncated, info = env.step(policy[obs])
            learner.learn(obs, reward, new_obs)
            obs, stop = new_obs, terminated or truncated
        if episode % 50 == 0:
            print("episode", episode, learner.V)
    return learner.V


if __name__ == "__main__":
    lake = gym.make("FrozenLake-v1")
    print(td_prediction(lake, np.ones(16, dtype=int), 50000, 0.1, 0.99))
